"""How a questionnaire is asked and said back: stems, options, echoes and the read-back."""

import pytest
from building import build_domain, talk

OFTEN = ["Not at all", "Some days", "Most days", "Every day"]
STEM = "In the past week, how often have you been troubled by"
TOLD = 'You can say "Not at all", "Some days", "Most days" or "Every day".'
TOPICS = {"q1": "Waking in the night", "q2": "Feeling worn out", "q3": "Losing track of things"}


def plan_of(data, **more):
    return {"data": data, "tasks": [{"enquiry": "form", "ask": list(data)}], **more}


def choices(*questions, values=OFTEN, **keys):
    data = {
        f"q{n}": {"type": "choice", "values": {v: {"score": 0} for v in values}, "question": q}
        for n, q in enumerate(questions, 1)
    }
    return {name: item | keys for name, item in data.items()}


@pytest.fixture(scope="module", params=["written", "found"])
def form(request, tmp_path_factory):
    if request.param == "written":
        data = choices(*TOPICS.values(), stem=STEM)
    else:
        data = choices(*(f"{STEM} {topic.lower()}?" for topic in TOPICS.values()))
    return build_domain(tmp_path_factory.mktemp("form"), plan_of(data))


@pytest.mark.parametrize("pace", ["stepwise", "brief"])
def test_the_stem_and_the_options_are_said_once(form, pace):
    dialogue = form.start(pace=pace)
    assert dialogue.turn.say == f"{STEM} waking in the night? {TOLD}"
    assert dialogue.reply("some days").say == 'OK, "Some days". Feeling worn out?'
    assert dialogue.reply("skip").say == "OK, losing track of things?"
    assert dialogue.reply("every day").say.endswith(
        'ere is what I have. Waking in the night: "Some days". Feeling worn out: not known. '
        'Losing track of things: "Every day". Is that all correct?'
    )


def test_a_run_that_is_entered_midway_has_its_stem(form):
    assert form.start(at="q2").turn.say == f"{STEM} feeling worn out? {TOLD}"
    assert form.start(known={"q1": "Some days"}).turn.say == f"{STEM} feeling worn out? {TOLD}"


@pytest.mark.parametrize("aside", ["repeat", "wibble", "", "what can I say", "why", "hang on", "summary"])
def test_the_stem_comes_back_and_the_options_are_told_once(form, aside):
    said = talk(form, "some days", aside).say
    assert f"{STEM} feeling worn out?" in said
    assert said.count('"Most days"') == 1


def test_the_stem_comes_back_after_going_back(form):
    assert talk(form, "some days", "most days", "go back").say.endswith(f"{STEM} feeling worn out? {TOLD}")


def test_a_check_of_the_answer_is_no_interruption(form):
    dialogue = form.start(verify="explicit")
    assert dialogue.reply("some days").say.endswith('I understood that the answer is "Some days". Is that right?')
    assert dialogue.reply("yes").say == "OK, feeling worn out?"


def test_a_check_that_is_asked_again_names_its_question(form):
    assert 'the answer for "waking in the night" is' in talk(form, "some days", "wibble", verify="explicit").say.lower()


def test_an_echo_that_is_repeated_says_what_it_was_for(form):
    assert talk(form, "some days", "repeat").say.lower().startswith('ok, "some days" for "waking in the night".')


@pytest.mark.parametrize(
    ("first", "second", "short"),
    [
        (
            "How often last year did you miss work?",
            "How often last year did you fall?",
            "In that time, how often did you fall?",
        ),
        ("How often do you cook?", "How often do you swim?", "How often do you swim?"),
        ("This week, have you had a cold?", "This week, have you had a fall?", "A fall?"),
        ("Of late, have you not been able to sit?", "Of late, have you not been able to eat?", "Not been able to eat?"),
    ],
)
def test_a_stem_that_is_found_leaves_a_question_that_means_the_same(tmp_path, first, second, short):
    assert talk(build_domain(tmp_path, plan_of(choices(first, second))), "some days").say == f'OK, "Some days". {short}'


@pytest.mark.parametrize(
    ("stem", "question", "whole"),
    [
        ("Think of last week.", "Sleeping badly", "Think of last week. Sleeping badly?"),
        ("Have you been...", "Sleeping badly", "Have you been sleeping badly?"),
        ("In the last week", "How often did you cook?", "In the last week, how often did you cook?"),
        ("How often is this so:", "I sleep well.", "How often is this so: I sleep well."),
    ],
)
def test_a_stem_is_joined_to_its_question(tmp_path, stem, question, whole):
    assert talk(build_domain(tmp_path, plan_of(choices(question, stem=stem)))).say == f"{whole} {TOLD}"


@pytest.mark.parametrize(
    ("values", "told"),
    [
        (["No", "Yes, once", "Yes, often"], ' You can say "No"; "Yes, once"; or "Yes, often".'),
        ([*"123456789", "10 or more"], ' You can say a number from 1 to 9; or "10 or more".'),
        ([f"Ward {n}" for n in range(20)], ' You can say one of 20 options, such as "Ward 0", "Ward 1" or "Ward 2".'),
        (["Tea", "Coffee"], ""),
        (["No", "Yes"], ""),
    ],
)
def test_options_can_be_followed_by_ear(tmp_path, values, told):
    domain = build_domain(tmp_path, plan_of(choices("Tea or coffee?", values=values, link_id="a")))
    assert talk(domain).say == f"Tea or coffee?{told}"


def test_other_options_are_told_although_the_stem_is_not(tmp_path):
    data = choices("Waking", "Dreaming", stem=STEM)
    data["q2"]["values"] = ["Never", "Often"]
    said = talk(build_domain(tmp_path, plan_of(data)), "some days").say
    assert said == 'OK, "Some days". Dreaming? You can say "Never" or "Often".'


@pytest.mark.parametrize("pace", ["stepwise", "brief"])
def test_ratings_and_yes_or_no_under_a_stem(tmp_path, pace):
    rating = {"type": "integer", "range": [0, 10], "stem": "How much did pain get in the way of"}
    finding = {"type": "boolean", "stem": "This year, have you had"}
    data = {"a": rating | {"question": "Work"}, "b": rating | {"question": "Sleep"}}
    data |= {"c": finding | {"question": "A fall"}, "d": finding | {"question": "An operation"}}
    dialogue = build_domain(tmp_path, plan_of(data)).start(pace=pace)
    assert dialogue.turn.say == "How much did pain get in the way of work? You can say a number from 0 to 10."
    assert dialogue.reply("7").say == "OK, 7. Sleep?"
    assert dialogue.reply("2").say == "OK, 2. This year, have you had a fall?"
    assert dialogue.reply("yes").say == "OK, yes. An operation?"
    assert "Work: 7. Sleep: 2. A fall: yes. An operation: no." in dialogue.reply("no").say


def test_a_long_questionnaire_is_not_read_out_again_unless_that_is_asked_for(tmp_path):
    domain = build_domain(tmp_path, plan_of(choices(*(f"Chore {n}" for n in range(20)), stem=STEM)))
    replies = ["skip", *["some days"] * 19]
    said = talk(domain, *replies).say
    assert 'Chore 0: not known. Chore 19: "Some days". I also have 18 answers' in said
    assert 'Chore 7: "Some days".' in talk(domain, *replies, "summary").say
