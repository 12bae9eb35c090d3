"""Calculated items, against fhirpathpy run on the whole response and against what the FHIRPath specification says."""

from random import Random

import pytest
from forms import (
    FHIR,
    ORDINAL,
    answer_of,
    answers,
    calculated,
    choice,
    expression,
    imported,
    interview,
    points,
    question,
    response,
    walk,
)

import ontovox
from ontovox.authoring.importing import import_questionnaire

pytest.importorskip("fhirpathpy")
OFTEN = ("Never", "Some days", "Most days", "Every day")
REFUSAL = "Prefer not to answer"
SCORES = f".answer.valueCoding.extension('{ORDINAL}').valueDecimal"
ADDED = ".aggregate($total + $this, 0)"


def code(link_id):
    return f"{answer_of(link_id)}.valueCoding.code"


def inside(group):
    return f"%resource.item.where(linkId='{group}').item"


def enabled_by(text):
    return [expression("enableWhenExpression", text)]


def grouped():
    work = f"{inside('work')}.where(linkId='w1'){SCORES} + 3 - {inside('work')}.where(linkId='w2'){SCORES}"
    return [
        calculated("first", f"{inside('results')}.where(linkId.startsWith('part')).answer.valueDecimal{ADDED}"),
        question("home", "group", item=[choice(link, *OFTEN) for link in ("h1", "h2", "h3")]),
        question("work", "group", item=[choice(link, *OFTEN) for link in ("w1", "w2")]),
        calculated("total", f"{inside('home')}{SCORES}{ADDED} + {work}"),
        calculated("rare", f"iif({inside('home')}{SCORES}{ADDED} = 4, {inside('work')}{SCORES}{ADDED}, 0)"),
        calculated("capped", f"iif(%resource.repeat(item){SCORES}.where($this = 1).count() = 2, 1, 0)"),
        question(
            "results",
            "group",
            item=[calculated(f"part-{own}", f"{inside(own)}{SCORES}{ADDED} * 2") for own in ("home", "work")],
        ),
    ]


def branching():
    follow_ups = enabled_by(f"{code('use-0')} != 'c0'")
    named = "%resource.item.where(linkId.startsWith('use-') and answer.valueCoding.code != 'c0')"
    return [
        choice("use-0", *OFTEN),
        *(choice(link, *OFTEN, extension=follow_ups) for link in ("use-1", "use-2")),
        calculated("screen", " + ".join(map(points, ("use-0", "use-1", "use-2")))),
        choice("more", *OFTEN, extension=enabled_by(f"{answer_of('screen')}.valueDecimal.toInteger() >= 4")),
        calculated("whole", f"{answer_of('screen')}.valueDecimal.toInteger() + {points('more')}"),
        calculated("which", f"{named}.linkId.join(', ')", "string"),
        calculated("band", f"iif({answer_of('whole')}.valueDecimal > 5, 'High', null)", "string"),
        calculated("by-code", f"{code('use-0')}.replace('c', '').toInteger()"),
    ]


def ticked():
    return [
        choice("where", "Shelter", "Car", "With friends", "Own flat", repeats=True),
        choice("car", *OFTEN, extension=enabled_by(f"{code('where')} contains 'c1'")),
        choice("other", *OFTEN, extension=enabled_by(f"{code('where')}.where($this != 'c3').exists()")),
        calculated("places", f"{answer_of('where')}.valueCoding.display.join('; ')", "string"),
        calculated("how-many", "%resource.item.answer.valueCoding.count()", "integer"),
        calculated("total", f"%resource.descendants().where(linkId != 'where'){SCORES}{ADDED}"),
        calculated("flag", f"{code('car')}.exists() or {code('other')} = 'c3'", "boolean"),
    ]


def worked_out_on_the_whole(items, chosen):
    """Every expression is run again on the whole response until nothing changes, as a form filler does."""
    from fhirpathpy import evaluate
    from fhirpathpy.models import models

    def built(own):
        found = [
            {"linkId": each["linkId"], "item": built(each.get("item", ())), "answer": given.get(each["linkId"], [])}
            for each in own
        ]
        return [each for each in found if each["item"] or each["answer"]]

    given, before = dict(chosen), None
    while given != before:
        before = dict(given)
        for item in walk({"item": items}):
            for each in item.get("extension", ()):
                whole = {"resourceType": "QuestionnaireResponse", "item": built(items)}
                values = evaluate(whole, each["valueExpression"]["expression"], {"resource": whole}, models["r4"])
                if each["url"].endswith("calculatedExpression"):
                    given[item["linkId"]] = [{f"value{item['type'].title()}": value} for value in values]
                else:
                    given[item["linkId"]] = chosen[item["linkId"]] * (values == [True])
    return answers({"item": built(items)})


@pytest.mark.parametrize("form", [grouped, branching, ticked])
def test_random_interviews_give_what_the_whole_response_gives(tmp_path, form):
    items, random = form(), Random(0)
    domain, notes = imported(tmp_path, *items)
    assert not notes
    for _ in range(15):
        chosen, replies = {}, {}
        for item in (item for item in walk({"item": items}) if "answerOption" in item):
            picked = random.sample(item["answerOption"], random.randint(1, 3) if item.get("repeats") else 1)
            picked.sort(key=item["answerOption"].index)
            chosen[item["linkId"]] = [{"valueCoding": o["valueCoding"] | {"extension": o["extension"]}} for o in picked]
            typed = random.choice([str, str.lower])
            replies[item["linkId"]] = typed(", ".join(option["valueCoding"]["display"] for option in picked))
        assert answers(response(interview(domain, replies)[0])) == worked_out_on_the_whole(items, chosen)


@pytest.mark.parametrize("skipped", ["h1", "h3", "w1", "w2"])
def test_no_number_is_given_while_an_answer_that_it_may_read_is_missing(tmp_path, skipped):
    domain, _ = imported(tmp_path, *grouped())
    replies = dict.fromkeys(("h1", "h2", "h3", "w1", "w2"), "Every day") | {skipped: "skip"}
    other_part = "part-work" if skipped.startswith("h") else "part-home"
    assert answers(response(interview(domain, replies)[0])).keys() - replies.keys() == {other_part}


@pytest.mark.parametrize(("reply", "mean"), [("Most days", 2), ("Never", 0)])
def test_a_refusal_leaves_a_score_only_where_the_form_allows_for_it(tmp_path, reply, mean):
    every = f"%resource.item{SCORES}"
    domain, _ = imported(
        tmp_path,
        *(choice(link, *OFTEN, f"?{REFUSAL}") for link in "abc"),
        calculated("counted", f"{every}.count()"),
        calculated("mean", f"{every}.sum() / {answer_of('counted')}.value"),
        calculated("plain", f"{every}.sum()"),
        calculated("third", f"{every}.sum() / 3"),
        calculated("own", f"{answer_of('c')}.weight() * 2"),
        calculated("through-own", f"{points('a')} + {answer_of('own')}.value.sum()"),
        calculated("strict", " + ".join(map(points, "abc"))),
        calculated("label", f"iif({answer_of('strict')}.empty(), 'Incomplete', 'Complete')", "string"),
    )
    found = answers(response(interview(domain, {"a": reply, "b": reply, "c": REFUSAL})[0]))
    expected = {"counted": [2], "mean": [mean], "label": ["Incomplete"]}
    assert {link: own for link, own in found.items() if link not in "abc"} == expected
    assert answers(response(interview(domain, {"a": reply, "b": reply})[0])).keys() == {"a", "b"}


def test_functions_follow_the_specification(tmp_path):
    yes, no, tenth = (f"{answer_of(link)}.value" for link in ("yes", "no", "tenth"))
    cases = {
        f"{yes}.toBoolean()": "true",
        f"{no}.toBoolean().toString() & '!'": "false!",
        f"({tenth} * 20).toInteger().toString() + ({tenth} * 1000).toString()": "2100",
        f"{tenth} = 0.1 and {tenth} in (0.1 | 7)": "true",
        f"{yes} = 1": "false",
        "(1 | 2) = (1 | 3)": "false",
        "2.5.round()": "3",
        "(-0.125).round(2)": "-0.13",
        "(1 / 3 * 3).floor()": "1",
        f"-{tenth} + 1": "0.9",
        "6.25.power(0.5)": "2.5",
        f"{tenth}.combine(2).sum() + {tenth}.combine(2).max() + {tenth}.avg()": "4.2",
        "item.where(answer.valueBoolean).linkId": "yes",
        "item.where(linkId='yes').answer.combine(item.where(linkId='no').answer).count()": "2",
        f"{tenth} and true": "true",
        "iif(null, 'a', 'b') & null & ''.replace('a', 'b')": "b",
        f"'{'word, ' * 50}'.replaceMatches(', $', '').length()": "298",
    }
    items = [calculated(f"case {number}", text, "string") for number, text in enumerate(cases)]
    asked = question("yes", "boolean"), question("no", "boolean"), question("tenth", "decimal")
    domain, _ = imported(tmp_path, *asked, *items)
    found = answers(response(interview(domain, {"yes": "yes", "no": "no", "tenth": "0.1"})[0]))
    assert {text: found.get(f"case {number}", [None])[0] for number, text in enumerate(cases)} == cases


def test_a_total_does_not_wait_for_a_question_that_waits_for_it(tmp_path):
    domain, notes = imported(
        tmp_path,
        choice("a", "No", "Yes"),
        calculated("total", "%resource.item.answer.valueCoding.where(display='Yes').count()"),
        calculated("flag", f"{answer_of('total')}.value > 0", "boolean"),
        choice("z", "Hard", "Easy", enableWhen=[{"question": "flag", "operator": "=", "answerBoolean": True}]),
    )
    assert (notes, interview(domain, {"a": "Yes"})[1], interview(domain, {"a": "No"})[1]) == ("", ["a", "z"], ["a"])


def test_an_edited_plan_cannot_name_an_item_that_it_does_not_read(tmp_path):
    items = choice("left", *OFTEN), choice("right", *OFTEN), calculated("total", f"{points('left')} * 2")
    imported(tmp_path, *items)
    plan = tmp_path / "form.yaml"
    plan.write_text(plan.read_text().replace("linkId='left'", "linkId='right'"))
    with pytest.raises(ontovox.OntovoxError, match=r"form.yaml:\d+: .* so `reads` needs 'right'"):
        ontovox.load(plan)


def test_an_enabling_expression_may_name_its_own_question(tmp_path):
    rule = enabled_by(f"{answer_of('a')}.value > 2 or {answer_of('b')}.exists()")
    domain, _ = imported(tmp_path, question("a", "integer"), choice("b", *OFTEN, extension=rule))
    assert [interview(domain, {"a": reply})[1] for reply in "13"] == [["a"], ["a", "b"]]


def test_the_same_words_again_end_a_question_that_repeats(tmp_path):
    domain, _ = imported(tmp_path, question("pets", "string", repeats=True), question("age", "integer"))
    dialogue, _ = interview(domain, {"pets": ["Rex", "Tom", "rex"], "age": "40"})
    assert answers(response(dialogue)) == {"pets": ["Rex", "Tom"], "age": [40]}


def test_an_exclusive_option_is_queried_beside_another(tmp_path):
    item = choice("a", "Cough", "Rash", "Feeling fine", repeats=True)
    item["answerOption"][-1]["extension"].append({"url": FHIR + "questionnaire-optionExclusive", "valueBoolean": True})
    domain, notes = imported(tmp_path, item, question("b", "boolean"))
    turn = domain.start().reply("Rash; Feeling fine")
    assert (notes, turn.move, turn.facts) == ("", "confirm", {})
    assert '"Feeling fine" does not go with another answer.' in turn.say
    assert [domain.start().reply(said).move for said in ("Feeling fine", "Cough; Rash")] == ["ask", "ask"]


def test_many_options_are_offered_in_plain_words(tmp_path):
    domain, _ = imported(tmp_path, choice("a", *(f"Ward {number}" for number in range(18)), repeats=True))
    assert 'You can say one or more of 18 options, such as "Ward 0"' in domain.start().turn.say


def test_a_comma_in_a_listed_value_is_part_of_it(tmp_path):
    (tmp_path / "plan.yaml").write_text("""
data:
  a: {type: choice, values: ["Yes, daily", "No"]}
  b: {type: choice, open: true, values: ["Yes, daily"]}
  c: {type: choice, values: "red, green"}
tasks: [{enquiry: all, ask: [a, b, c]}]
""")
    values = [item.values for item in ontovox.load(tmp_path / "plan.yaml").model.items.values()]
    assert values == [("Yes, daily", "No"), ("Yes, daily",), ("red", "green")]


def test_a_missing_folder_is_made(tmp_path):
    imported(tmp_path, question("a", "boolean"))
    assert import_questionnaire(tmp_path / "form.json", tmp_path / "new" / "plans" / "a.yaml").script.is_file()
