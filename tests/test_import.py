"""Importing FHIR Questionnaires, and answering them."""

import json
import subprocess
import sys
import time

import pytest
from forms import (
    FHIR,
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
from ontovox.authoring.check import check_domain
from ontovox.authoring.importing import import_questionnaire
from ontovox.interchange import questionnaire

pytest.importorskip("fhirpathpy")
OFTEN = ("Never", "Some days", "Every day")


def when(link_id, operator, **answer):
    return {"question": link_id, "operator": operator, **answer}


def enabled_by(text):
    return [expression("enableWhenExpression", text)]


def limit(name, **value):
    return {"url": FHIR + name, **value}


def test_a_sum_becomes_one_line_over_a_shared_scale(tmp_path):
    total = calculated("total", f"{points('1')} + {points('2')}")
    items = choice("1", *OFTEN, text="Do you wake early?"), choice("2", *OFTEN, text="Do you snore?")
    domain, notes = imported(tmp_path, *items, total, version="3")
    text = (tmp_path / "form.yaml").read_text()
    assert (notes, text.count("Some days")) == ("", 1)
    assert "score(wake_early, snore)" in text
    resource = response(interview(domain, {"1": "Every day", "2": "Some days"})[0])
    assert (resource["questionnaire"], resource["status"]) == ("urn:example:form|3", "completed")
    assert answers(resource) == {"1": ["c2"], "2": ["c1"], "total": [3]}
    dialogue, _ = interview(domain, {"1": "Every day", "2": "I don't know"})
    assert dialogue.result.facts["total"] == [2, 4]
    assert answers(response(dialogue)) == {"1": ["c2"]}
    assert "total: 2 to 4" in response(dialogue)["text"]["div"]


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ({"a": "Never"}, {"total": [0], "band": ["low"], "flag": [False]}),
        ({"a": "Every day", "b": "Some days"}, {"total": [6], "band": ["high"], "flag": [True]}),
        ({"a": "Every day", "b": "skip"}, {}),
        ({"a": "Every day", "b": "Prefer not to say"}, {}),
        ({"a": "I don't know", "b": "Never"}, {}),
    ],
)
def test_a_skipped_item_counts_for_nothing_but_an_unknown_one_leaves_no_total(tmp_path, replies, expected):
    domain, _ = imported(
        tmp_path,
        calculated("band", f"iif({answer_of('total')}.value > 3, 'high', 'low')", "string"),
        choice("a", *OFTEN),
        choice("b", *OFTEN, "?Prefer not to say", extension=enabled_by(f"{answer_of('a')}.valueCoding.code != 'c0'")),
        calculated("total", f"2 * ({points('a')} + {answer_of('b')}.weight().sum())"),
        calculated("flag", f"{answer_of('total')}.value > 3", "boolean"),
    )
    dialogue, asked = interview(domain, replies)
    assert asked == list(replies)
    assert {link: own for link, own in answers(response(dialogue)).items() if link not in "ab"} == expected


def test_an_answer_that_no_longer_applies_leaves_the_total_and_the_response(tmp_path):
    gated = choice("b", *OFTEN, enableWhen=[when("a", "=", answerBoolean=True)])
    domain, _ = imported(tmp_path, question("a", "boolean"), gated, calculated("total", points("b")))
    a, b, _ = domain.model.items
    resource = response(interview(domain, {}, {a: False, b: "Every day"})[0])
    assert answers(resource) == {"a": [False], "total": [0]}
    assert "Every day" in resource["text"]["div"]


def test_a_total_over_all_items_does_not_wait_for_those_with_no_score(tmp_path):
    variable = expression("variable", "%resource.repeat(item).answer.weight()", name="weights")
    group = question("g", "group", item=[choice("a", *OFTEN), choice("b", *OFTEN), question("note", "text")])
    last = choice("c", "?Easy", "?Hard", enableWhen=[when("total", ">", answerDecimal=0)])
    domain, _ = imported(tmp_path, group, calculated("total", "%weights.sum()"), last, extension=[variable])
    dialogue, asked = interview(domain, {"a": "Every day", "b": "Some days"})
    assert (answers(response(dialogue))["total"], asked[-1]) == ([3], "c")
    assert "c" not in interview(domain, {"a": "Never", "b": "Never"})[1]


@pytest.mark.parametrize(("gender", "points", "band"), [("male", 1, "low"), (None, 1, None), (None, 2, "high")])
def test_what_depends_on_a_gender_that_is_not_given_is_unknown(tmp_path, gender, points, band):
    score = f"{answer_of('a')}.weight()"
    text = f"iif(%patient.gender = 'male' and {score} > 1 or %patient.gender != 'male' and {score} > 0, 'high', 'low')"
    domain, _ = imported(tmp_path, choice("a", *OFTEN), calculated("band", text, "string"))
    dialogue, _ = interview(domain, {"a": OFTEN[points]}, {"patient_gender": gender} if gender else {})
    assert dialogue.result.facts.get("band") == band


@pytest.mark.parametrize(
    ("rules", "behaviour", "is_asked"),
    [
        ([when("n", ">", answerInteger=4)], "all", True),
        ([when("n", "<", answerInteger=5)], "all", False),
        ([when("n", "<=", answerInteger=5), when("n", ">=", answerDecimal=5.5)], "all", False),
        ([when("n", "<=", answerInteger=5), when("n", ">=", answerDecimal=5.5)], "any", True),
        ([when("c", "=", answerCoding={"code": "c1"})], "all", True),
        ([when("c", "!=", answerCoding={"code": "c1"})], "all", False),
        ([when("c", ">", answerCoding={"code": "c1"})], "all", False),
        ([when("m", "=", answerCoding={"code": "c0"})], "all", True),
        ([when("m", "exists", answerBoolean=False)], "all", False),
        ([when("off", "exists", answerBoolean=False)], "all", True),
        ([when("off", "=", answerBoolean=True)], "all", False),
        ([when("off", "!=", answerBoolean=True)], "all", True),
        ([when("d", "<", answerDate="2020-01-01")], "all", True),
    ],
)
def test_enable_when_holds_for_a_group_and_all_in_it(tmp_path, rules, behaviour, is_asked):
    inner = question("x", "boolean", item=[question("y", "boolean")])
    domain, notes = imported(
        tmp_path,
        question("n", "integer"),
        choice("c", *OFTEN),
        choice("m", "Tea", "Coffee", repeats=True),
        question("d", "date"),
        question("off", "boolean", enableWhen=[when("n", "=", answerInteger=0)]),
        question("g", "group", enableWhen=rules, enableBehavior=behaviour, item=[inner]),
    )
    replies = {"n": "5", "c": "Some days", "m": "Tea and Coffee", "d": "2001-02-23", "x": "yes", "y": "no"}
    assert (notes, interview(domain, replies)[1]) == ("", ["n", "c", "m", "d", *["x", "y"] * is_asked])
    again, _ = imported(tmp_path, *json.loads(questionnaire(domain).text)["item"], name="again")
    assert response(interview(again, replies)[0])["item"] == response(interview(domain, replies)[0])["item"]


def test_each_type_of_answer_goes_back_in_its_own_form(tmp_path):
    kilograms = limit("questionnaire-unitOption", valueCoding={"code": "kg"})
    colours = {"system": "urn:colour", "concept": [{"code": "r", "display": "Red"}, {"code": "g", "display": "Green"}]}
    cases = [
        (question("1", "decimal", extension=[limit("maxValue", valueDecimal=9)]), ["12", "2.5"], {"valueDecimal": 2.5}),
        (question("2", "dateTime"), "2001-02-23", {"valueDateTime": "2001-02-23"}),
        (question("3", "time"), "2:30 pm", {"valueTime": "14:30:00"}),
        (question("4", "url"), "https://example.org/a", {"valueUri": "https://example.org/a"}),
        (question("5", "quantity"), "three weeks", {"valueQuantity": {"value": 3, "unit": "weeks"}}),
        (
            question("6", "quantity", extension=[kilograms]),
            "2500 grams",
            {"valueQuantity": {"value": 2.5, "unit": "kg", "system": "http://unitsofmeasure.org", "code": "kg"}},
        ),
        (question("7", "choice", answerOption=[{"valueInteger": n} for n in (5, 10)]), "10", {"valueInteger": 10}),
        (
            question("8", "choice", answerOption=[{"valueString": s} for s in ("Bus", "Car")]),
            "car",
            {"valueString": "Car"},
        ),
        (choice("9", "Cat", "Dog", type="open-choice"), "tortoise", {"valueString": "tortoise"}),
        (
            question("10", "choice", answerValueSet="#colours"),
            "green",
            {"valueCoding": {"system": "urn:colour", "code": "g", "display": "Green"}},
        ),
        (
            question("11", "choice", answerOption=[{"valueCoding": {"code": c, "display": "Other"}} for c in "ab"]),
            "Other (2)",
            {"valueCoding": {"code": "b", "display": "Other"}},
        ),
        (
            question("12", "choice", answerOption=[{"valueCoding": {"code": "AGREE"}}]),
            "agree",
            {"valueCoding": {"code": "AGREE"}},
        ),
    ]
    contained = [{"resourceType": "ValueSet", "id": "colours", "compose": {"include": [colours]}}]
    domain, _ = imported(tmp_path, *(item for item, _, _ in cases), contained=contained)
    dialogue, _ = interview(domain, {item["linkId"]: reply for item, reply, _ in cases})
    assert [item.get("answer") for item in response(dialogue)["item"]] == [[answer] for _, _, answer in cases]


def test_repeats_keep_their_nesting(tmp_path):
    nights = question("nights", "integer", "How many nights?", enableWhen=[when("stay", "=", answerBoolean=True)])
    cost = calculated("cost", "%resource.repeat(item | answer.item).where(linkId='nights').answer.value * 10")
    inside = [choice("place", "Coast", "Hills"), question("stay", "boolean", "Did you stay?", item=[nights]), cost]
    domain, notes = imported(
        tmp_path,
        question("trips", "group", "Trips", repeats=True, item=inside),
        question("pets", "string", "What is your pet called?", repeats=True),
        calculated("count", "%resource.item.where(linkId='trips').count()", "integer"),
    )
    dialogue = domain.start()
    for reply in ("yes", "Coast", "yes", "3", "yes", "Hills", "no", "no", "Rex", "Tom", "no", "yes"):
        dialogue.reply(reply)
        if dialogue.turn.move == "confirm":
            dialogue.reply("yes")
    first, second, pets, count = response(dialogue)["item"]
    assert (notes, dialogue.turn.done) == ("", True)
    assert answers(first) == {"place": ["c0"], "stay": [True], "nights": [3], "cost": [30]}
    assert first["item"][1]["answer"][0]["item"][0]["linkId"] == "nights"
    assert answers(second) == {"place": ["c1"], "stay": [False]}
    assert answers({"item": [pets, count]}) == {"pets": ["Rex", "Tom"], "count": [2]}


def test_only_what_is_not_asked_takes_its_initial_value(tmp_path):
    hidden = [limit("questionnaire-hidden", valueBoolean=True)]
    domain, notes = imported(
        tmp_path,
        question("asked", "integer", initial=[{"valueInteger": 7}], required=True),
        question("edition", "string", initial=[{"valueString": "B"}], extension=hidden),
        question("clinic", "string", readOnly=True),
    )
    dialogue, asked = interview(domain, {})
    assert (asked, dialogue.result.facts) == (["asked"], {"asked": None})
    assert (answers(response(dialogue)), response(dialogue)["status"]) == ({"edition": ["B"]}, "in-progress")
    assert "asked: its initial value is not used" in notes


def test_what_cannot_be_carried_over_is_named_in_the_plan(tmp_path):
    lost = [
        question("scan", "attachment"),
        question("drug", "choice", answerValueSet="https://example.org/drugs"),
        question("ghost", "boolean", enableWhen=[when("nobody", "=", answerBoolean=True)]),
        question("loop", "boolean", extension=enabled_by(f"{answer_of('circle')}.value > 0")),
        calculated("circle", f"{answer_of('loop')}.count()"),
        calculated("cut", "1 + "),
        calculated("trailing", "1 2"),
        calculated("name", "%patient.name.given", "string"),
        calculated("unheard", "%resource.nonsense()"),
        question("long", "string", maxLength=5),
    ]
    domain, notes = imported(tmp_path, *lost)
    comments = " ".join(line for line in (tmp_path / "form.yaml").read_text().splitlines() if line.startswith("#"))
    for link in {item["linkId"] for item in lost} - {"circle"}:
        assert link in notes
        assert link in comments
    assert not check_domain(tmp_path / "form.yaml").errors
    assert interview(domain, {})[1] == ["drug", "ghost", "loop", "long"]


@pytest.mark.parametrize(
    "text",
    [
        "1.repeat($this + 1).count()",
        "'ab'" + ".select($this & $this)" * 40,
        "(1|2)" + ".select($this.combine($this))" * 40,
        "9.power(999999999)",
        "9" + ".select($this * $this)" * 40,
        f"'{'a' * 60}'.matches('(a+)+b')",
        "(" * 3000 + "1" + ")" * 3000,
    ],
    ids=range(7),
)
def test_an_expression_cannot_run_away(tmp_path, text):
    started = time.process_time()
    _, notes = imported(tmp_path, question("a", "boolean"), calculated("wild", text, "string"))
    assert "wild: not calculated" in notes
    assert time.process_time() - started < 5


def test_text_stays_text(tmp_path):
    odd = 'Is {total} "a: b" # {{x}} <5 & *more*?'
    markup = {"extension": [limit("rendering-xhtml", valueString="<div>Be <b>fr</b>ank.<script>x()</script></div>")]}
    domain, _ = imported(
        tmp_path,
        {"linkId": "h", "type": "display", "_text": markup},
        choice("a\nname: b  c", "null", "yes: {no}", "- ~", text=odd),
        question("x\ntasks: []", "attachment"),
        {"linkId": "end", "type": "display", "text": "Thanks, {crisis_line}."},
    )
    assert domain.start().turn.say.startswith(f"Be frank. {odd}")
    dialogue, _ = interview(domain, {"a\nname: b  c": "null"})
    assert dialogue.turn.say == "Thanks, {crisis_line}."
    assert [(item["linkId"], item["text"]) for item in walk(response(dialogue))] == [("a\nname: b  c", odd)]


def test_a_display_item_is_said_only_when_it_applies(tmp_path):
    tip = question("tip", "display", "Ask us about quitting.", enableWhen=[when("a", "=", answerBoolean=True)])
    domain, _ = imported(tmp_path, question("a", "boolean"), tip, question("b", "boolean"))
    assert "Ask us about quitting." in domain.start().reply("yes").say
    assert "quitting" not in domain.start().reply("no").say


def test_an_option_raises_no_alarm_unless_it_is_asked_of_now(tmp_path):
    options = "Chest pain", "Overdose", "A rash"
    domain, _ = imported(tmp_path, choice("a", *options, text="What took you to hospital?", repeats=True))
    turn = domain.start().reply("Chest pain and overdose")
    assert (turn.emergency, list(turn.facts.values())) == (None, [["Chest pain", "Overdose"]])
    assert domain.start().reply("I have crushing chest pain").emergency == "chest"
    inside = [choice("who", "Aunt", "Uncle"), choice("a", "Old age", "-- Suicide", text="Cause of death")]
    domain, _ = imported(tmp_path, question("kin", "group", "Kin", repeats=True, item=inside))
    dialogue, _ = interview(domain, {"kin": ["yes", "no"], "who": "Aunt", "a": "Suicide"})
    assert (dialogue.alerts, answers(response(dialogue))["a"]) == ({}, ["c1"])
    domain, _ = imported(tmp_path, choice("a", *options, "Prefer not to answer", text="What is wrong right now?"))
    assert domain.start().reply("Prefer not to answer").emergency is None
    dialogue, _ = interview(domain, {"a": "Chest pain"})
    assert (list(dialogue.alerts), answers(response(dialogue))) == (["chest"], {"a": ["c0"]})


@pytest.mark.parametrize(
    ("item", "calm", "worrying"),
    [
        (choice("a", *OFTEN, text="Have you thought of harming yourself?"), "Never", "Some days"),
        (question("a", "boolean", "Have you felt suicidal?"), "no", "yes"),
        (
            choice("a", "I never want to kill myself", "I want to kill myself"),
            "I never want to kill myself",
            "I want to kill myself",
        ),
    ],
)
def test_an_answer_of_self_harm_is_kept_and_brings_advice_and_an_alert(tmp_path, item, calm, worrying):
    domain, _ = imported(tmp_path, item, question("b", "boolean"))
    dialogue = domain.start()
    assert "988" in dialogue.reply(worrying).say
    # An option that says it outright is an emergency too, as it is in any other words.
    alerts = ["self_harm"] * ("kill myself" in worrying) + ["self_harm_answer"]
    assert (list(dialogue.alerts), list(answers(response(dialogue)))) == (alerts, ["a"])
    assert not interview(domain, {"a": calm})[0].alerts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"resourceType": "Questionnaire",\n"item": [}', "form.json:2: not valid JSON"),
        ('{\n"resourceType": "Patient"}', "form.json:2: not a FHIR Questionnaire"),
        (
            '{"resourceType": "Questionnaire", "item": [\n{},\n{"answerOption": 3}]}',
            "form.json:3: `answerOption` must be",
        ),
        ('{"resourceType": "Questionnaire"}', "form.json: the Questionnaire has no question"),
        ("<Questionnaire/>", "form.json:1: this is XML"),
        (json.dumps({"resourceType": "Questionnaire", "item": [{"type": "date"}] * 2001}), "limit of 2,000 items"),
        (" " * 6_000_000, "limit of 5 MB"),
    ],
    ids=range(7),
)
def test_bad_input_is_refused_with_its_place_and_nothing_is_written(tmp_path, text, message):
    (tmp_path / "form.json").write_text(text)
    with pytest.raises(ontovox.OntovoxError, match=message):
        import_questionnaire(tmp_path / "form.json", tmp_path / "form.yaml")
    assert [path.name for path in tmp_path.iterdir()] == ["form.json"]


def test_the_commands_import_test_and_export(tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "ontovox", *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    imported(tmp_path, choice("a", *OFTEN), question("scan", "attachment"), calculated("total", f"{points('a')} * 2"))
    assert "scan: left out" in run("import", "form.json", "--out", "my plan.yaml").stdout
    assert "facts: total: 2" in (tmp_path / "my plan.dialogue").read_text()
    assert run("test", "my plan.dialogue").returncode == 0
    assert "--force" in run("import", "form.json", "--out", "my plan.yaml").stderr
    assert json.loads(run("export", "my plan.yaml", "--format", "questionnaire").stdout)["url"] == "urn:example:form"
    assert json.loads(run("export", "check-in", "--format", "questionnaire").stdout)["resourceType"] == "Questionnaire"


def test_the_answers_go_back_over_http(tmp_path):
    from fastapi.testclient import TestClient

    from ontovox.server.app import create_app

    imported(tmp_path, choice("a", *OFTEN), calculated("total", f"{points('a')} * 2"))
    with TestClient(
        create_app([tmp_path / "form.yaml"], f"sqlite:///{tmp_path}/store.db"), "http://localhost"
    ) as client:
        id = client.post("/api/dialogues", json={"domain": "form"}).json()["id"]
        client.post(f"/api/dialogues/{id}/replies", json={"text": "Every day"})
        assert answers(client.get(f"/api/dialogues/{id}/exports/fhir").json()) == {"a": ["c2"], "total": [4]}
        assert client.get("/api/domains/form/questionnaire").json()["url"] == "urn:example:form"


@pytest.mark.parametrize(
    ("name", "replies"),
    [
        ("breast-referral", ["in her forties", "female", "a lump in the left breast"]),
        ("genetic-risk", ["40", "female", "no", "no", "no", "my mother had breast cancer at 45"]),
        ("hypertension-log", []),
        ("campus", []),
    ],
)
def test_any_plan_has_a_questionnaire_that_its_responses_match(tmp_path, name, replies):
    from fhirclient.models.questionnaire import Questionnaire

    domain = ontovox.load(name)
    form, dialogue = json.loads(questionnaire(domain).text), domain.start()
    Questionnaire(form)
    for reply in replies:
        dialogue.reply(reply)
    links = [item["linkId"] for item in walk(form)]
    assert len(set(links)) == len(links)
    assert {item["linkId"] for item in walk(response(dialogue))} <= set(links)
    assert imported(tmp_path, *form["item"])[0].start().turn.say


def test_a_plan_that_is_exported_and_imported_holds_the_same_interview(tmp_path):
    (tmp_path / "own.yaml").write_text("""
scales: {often: {Never: {score: 0}, Weekly: {score: 1}, "Daily, it's true": {score: 3}}}
data:
  walks: {scale: often, question: "Do you walk?", link_id: w}
  runs: {scale: often, question: "Do you run?", link_id: r}
  far: {type: number, unit: km, range: [0, 50], question: "How far?", link_id: f}
  total: {derive: "score(walks, runs)", label: total}
  yearly: {derive: "round(far * 52) if far > 1 else 0", label: yearly}
tasks:
  - {enquiry: all, ask: [walks, runs]}
  - {enquiry: more, when: 'total > 3 or (walks == "Weekly" and runs != "Never")', ask: far}
""")
    domain = ontovox.load(tmp_path / "own.yaml")
    again, _ = imported(tmp_path, *json.loads(questionnaire(domain).text)["item"])
    for walks, runs in (("Never", "Weekly"), ("Weekly", "Weekly"), ("Daily, it's true", "Weekly")):
        held = [interview(each, {"w": walks, "r": runs, "f": "2.5 km"}) for each in (domain, again)]
        assert held[0][1] == held[1][1]
        assert answers(response(held[0][0])).items() <= answers(response(held[1][0])).items()


def test_a_text_waits_for_the_one_before_it_and_not_for_every_question(tmp_path):
    def pair(link):
        rule = {"question": link, "operator": "=", "answerBoolean": True}
        return question(link, "boolean"), question(f"{link}.1", "display", f"Noted {link}.", enableWhen=[rule])

    domain, _ = imported(tmp_path, *(item for link in "abcd" for item in pair(link)))
    assert max(len(task.after) for task in domain.model.plan.tasks.values()) == 2
    dialogue, _ = interview(domain, {"a": "yes", "b": "no", "c": "don't know", "d": "yes"})
    assert dialogue.result.advice == ("Noted a.", "Noted d.")


def test_answers_to_questions_that_do_not_apply_are_remarked_on_in_words(tmp_path):
    if_so = {"enableWhen": [{"question": "smokes", "operator": "=", "answerBoolean": True}]}
    domain, _ = imported(
        tmp_path,
        question("smokes", "boolean"),
        question("coughs", "boolean", "Cough", **if_so),
        choice("kinds", "Pipe", "Cigar", "Other", text="Kinds", repeats=True, **if_so),
        question("brands", "string", "Brands", repeats=True, **if_so),
    )
    known = {"smokes": False, "coughs": True, "kinds": ["Pipe", "Cigar"], "brands": [{"brands": "A"}, {"brands": "B"}]}
    narrative = response(domain.start(known=known))["text"]["div"]
    assert all(said in narrative for said in ("Cough: yes (", "Kinds: Pipe and Cigar (", "Brands: A; B ("))
