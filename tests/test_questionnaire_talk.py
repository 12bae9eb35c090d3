"""Whole conversations about a questionnaire: going back to a question by its words, runs, and the lists beside it."""

import json

import pytest
import real_lists
from forms import choice, imported

import ontovox

DAYS = "Not at all", "Several days", "More than half the days", "Nearly every day"
MOODS = {
    "nerves": "Feeling nervous or tense",
    "worry": "Worrying too much",
    "interest": "Little interest in your hobbies",
    "mood": "Feeling sad or hopeless",
}
TO_THE_LIST = "never | most days | never | 3"
TO_THE_END = f"{TO_THE_LIST} | none | none"


@pytest.fixture(scope="module")
def check_in():
    return ontovox.load("check-in")


@pytest.fixture(scope="module")
def moods(tmp_path_factory):
    items = (choice(link, *DAYS, text=text) for link, text in MOODS.items())
    return imported(tmp_path_factory.mktemp("moods"), *items)[0]


def talk(domain, replies, **options):
    dialogue = domain.start(**options)
    for reply in replies.split(" | "):
        dialogue.reply(reply)
    return dialogue


def scores(turn, names=("sleep", "chores", "company"), values=("Never", "On a few days", "On most days", "Every day")):
    """A digit for each answer, a dash for none, and a question mark after one that awaits a yes."""
    heard = turn.facts | turn.pending
    return " ".join(f"{values.index(heard[n])}{'?' * (n in turn.pending)}" if n in heard else "-" for n in names)


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (f"{TO_THE_END} | the work one should be every day", "0 3 0"),
        (f"{TO_THE_END} | no | no, seeing other people is most days", "0 2 2"),
        (f"{TO_THE_END} | sleep and work should be every day", "3 3 0"),
        (f"{TO_THE_END} | change work from most days to never", "0 0 0"),
        (f"{TO_THE_END} | work should be every day, not most days", "0 3 0"),
        (f"{TO_THE_END} | sleep is fine but work is wrong", "0 - 0"),
        (f"{TO_THE_END} | no | the question about people", "0 2 -"),
        (f"{TO_THE_LIST} | I said most days for work but it's every day", "0 3? 0"),
        ("never | most days | sometimes | no, seeing other people is most days", "0 2 2"),
        ("never | sometimes | yes but the sleep one should be every day", "3 1 -"),
        ("never | most days, and the sleep one should be every day", "3 2 -"),
        ("sleep is every night, work most days and people never", "3 2? 0?"),
        ("never | never | every day, I can't make it to work", "0 0 3?"),
        ("never | every day, something's wrong with my sleep", "0 3? -"),
        ("never | never | the second one", "0 0 1"),
        (f"{TO_THE_LIST} | zopiclone 7.5 mg | yes | every night for sleep", "0 2 0"),
        ("most days | same | ditto", "2 2 2"),
        ("same again", "- - -"),
        ("never to all of them", "0? 0? 0?"),
        ("most days | same for the rest", "2 2? 2?"),
        ("never to all of them | no, the last one is most days", "0? 0? 2?"),
        ("never to all of them | no, most days", "- - -"),
        ("never to all of them | yes except work, that is most days", "0 2 0"),
        ("7/10", "2? - -"),
        ("5 out of 7", "2 - -"),
        ("3 or 4 days", "- - -"),
    ],
)
def test_the_answers_of_a_run(check_in, replies, expected):
    assert scores(talk(check_in, replies).turn) == expected


@pytest.mark.parametrize(("verdict", "chores"), [("yes", "Every day"), ("no | nothing", "On most days")])
def test_a_change_amid_a_check_leaves_the_medicine_alone(check_in, verdict, chores):
    said = f"{TO_THE_LIST} | gabapentin 300 mg three times a day | the work one should be every day | {verdict} | yes"
    dialogue = talk(check_in, said)
    assert dialogue.turn.facts["chores"] == chores
    assert dialogue.turn.facts["medicines"] == [
        {"name": "gabapentin", "dose": "300 mg", "frequency": "three times a day"}
    ]
    again = check_in.start()
    assert [again.apply(event) for event in json.loads(json.dumps(dialogue.events))][-1] == dialogue.turn


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ("no the second one should be several days", "0 1? 0 -"),
        ("question 1 should be nearly every day", "3? 0 0 -"),
        ("the first and second should both be several days", "1? 1? 0 -"),
        ("the worry one should be several days", "0 1 0 -"),
        ("sorry, the anxiety one is wrong", "0 0 0 -"),
        ("never | the last one should be several days", "0 0 0 1?"),
        ("never | the feeling one is wrong | the second one | several days", "0 0 0 1"),
    ],
)
def test_imported_questions_are_named_by_their_words_and_places(moods, replies, expected):
    assert scores(talk(moods, f"never | never | never | {replies}").turn, list(moods.model.items), DAYS) == expected


@pytest.mark.parametrize(
    ("reply", "question"),
    [
        ("the feeling one should be several days", 'Should I change "Feeling nervous or tense" or "Feeling sad or'),
        ("question 9 should be several days", "What should I change?"),
        ("the foggy one is several days", "What should I change?"),
    ],
)
def test_it_asks_which_question_is_meant(moods, reply, question):
    turn = talk(moods, f"never | never | never | never | {reply}").turn
    assert (question in turn.say, turn.pending, set(turn.facts.values())) == (True, {}, {"Not at all"})


def test_the_one_of_the_last_one_is_no_option(tmp_path):
    items = choice("a", *"1234", text="How many rooms?"), *(choice(link, *DAYS, text=MOODS[link]) for link in MOODS)
    turn = talk(imported(tmp_path, *items)[0], "3 | never | the last one should be most days").turn
    assert [*(turn.facts | turn.pending).values()] == ["3", "More than half the days"]


def test_a_change_quotes_its_question_once(moods):
    say = talk(moods, "never | never | question 1 should be several days").turn.say
    change = 'I recorded "Not at all", but now I understood "Several days". Shall I change it?'
    assert say == f'For "Feeling nervous or tense" {change}'


@pytest.mark.parametrize(
    ("reply", "places"),
    [
        ("all of them", "0123"),
        ("just my results", "0"),
        ("my blood results", "0"),
        ("results and side effects please", "02"),
        ("everything except the letter", "012"),
        ("I've had my results", ""),
        ("not the letter", ""),
    ],
)
def test_several_options_by_some_of_their_words(check_in, reply, places):
    turn, values = talk(check_in, reply, at="topics").turn, check_in.model.items["topics"].values
    assert (turn.facts | turn.pending).get("topics", []) == [values[int(place)] for place in places]


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        ("gabapentin 300 mg three times a day", "gabapentin, 300 mg, three times a day. Is that right?"),
        ("metformin 500 mg twice a day", "OK, metformin, 500 mg, twice a day. Do you take any other medicine?"),
        ("metformin 500 mg twice a day | add metformin", "I have metformin already. Do you take any other medicine?"),
        ("aspirin 75 mg | every other morning", "the frequency of the aspirin is every other morning."),
        ("two paracetamol | 500 mg", "the dose of the paracetamol is 2 x 500 mg"),
    ],
)
def test_what_is_said_of_medicines(check_in, replies, said):
    assert said in talk(check_in, replies, at="medicines").turn.say


def test_a_rating_is_put_right_amid_a_list(check_in):
    assert talk(check_in, f"{TO_THE_LIST} | aspirin | sorry, pain is 8").turn.pending == {"pain": 8}


def test_a_bare_value_at_the_read_back_changes_no_answer_unchecked(moods):
    turn = talk(moods, "never to all of them | yes | no | several days").turn
    assert set(turn.facts.values()) == {"Not at all"}


def test_words_beside_a_frequency_make_no_medicine(check_in):
    assert talk(check_in, "every day with my arthritis").turn.pending == {"sleep": "Every day"}


@pytest.mark.parametrize("reply", ["two paracetamol 500 mg", "two 500 mg paracetamol"])
def test_a_count_multiplies_a_dose_in_milligrams(tmp_path, reply):
    (tmp_path / "plan.yaml").write_text(real_lists.IN_MILLIGRAMS)
    turn = talk(ontovox.load(tmp_path / "plan.yaml"), reply).turn
    assert turn.pending == {"medicines": [{"drug": "paracetamol", "dose": 1000}]}
