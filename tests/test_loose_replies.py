"""People restart, ramble, and answer by an instance, an amount or a past habit. The replies are model-labelled."""

import pytest
from building import build_domain, talk

SYMPTOMS = {"symptom": None, "cough": "symptom", "fever": "symptom", "chest pain": "symptom", "allergy": "symptom"}
PLAN = """
subject: you
data:
  cough: {concept: cough}
  fever: {concept: fever}
  chest: {concept: chest pain}
  allergy: {concept: allergy}
  smoker: {type: boolean, question: "Do you smoke?"}
  alcohol: {type: boolean, question: "Do you drink alcohol?"}
  tablets: {type: boolean, question: "Do you take any medication?"}
tasks: [{enquiry: e, ask: [cough, fever, chest, allergy, smoker, alcohol, tablets]}]
"""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("habits"), PLAN, SYMPTOMS)


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        ("cough", "Yeah, it keeps me awake and my throat tickles.", True),
        ("cough", "Um, yes, yes. It, it sort of started at the seaside.", True),
        ("cough", "Yes. It began a week ago.", True),
        (
            "cough",
            "Yeah, I've, I've had it a while. I was shouting away, and I don't know if it's that.",
            True,
        ),
        ("tablets", "Yes, something called bendroflumethiazide.", True),
        ("smoker", "I occasionally smoke", True),
        ("fever", "No, I don't think so.", False),
        ("fever", "Not that I know of, no.", False),
        ("fever", "I don't think so, I haven't noticed any.", False),
        ("fever", "Not, not really, no.", False),
        ("fever", "No, I haven't had anything like that.", False),
        ("fever", "No, my forehead's fine.", False),
        ("chest", "No, my chest is fine.", False),
        ("smoker", "No, I run marathons, so, no.", False),
        ("fever", "No, no fever, yeah.", False),
        ("fever", "No, I feel pretty well.", False),
        ("cough", "Yes. Since March.", True),
        ("tablets", "I take a statin, twenty milligrams, every night.", True),
        ("alcohol", "I have a glass of wine with dinner.", True),
        ("smoker", "I used to, but I don't anymore.", False),
        ("allergy", "No allergies.", False),
        ("smoker", "No, I don't. Smoking stinks.", False),
        ("smoker", "I used to, but I quit five years ago.", False),
        ("smoker", "Not any more.", False),
        ("smoker", "No, I quit when the twins arrived.", False),
    ],
)
def test_a_clear_answer_is_stored_whatever_follows(domain, item, reply, value):
    turn = talk(domain, reply, at=item)
    assert (turn.facts, turn.pending) == ({item: value}, {})


@pytest.mark.parametrize(
    ("item", "reply"),
    [
        ("cough", "Yes, it kept me awake all through the holidays, on the ferry too, and then it cleared up."),
        ("cough", "Yeah, my husband has a shocker."),
        ("cough", "Yes, back in 2015."),
        ("cough", "Yes, I think."),
        ("fever", "No, I haven't used the thermometer."),
        ("fever", "No, I don't, except at bedtime."),
        ("fever", "Not that I know of."),
        ("fever", "No, the tablets bring it down."),
        ("fever", "No, with aspirin it's fine now."),
        ("alcohol", "I drink tea."),
        ("tablets", "I take something when it flares up."),
        ("tablets", "I take vitamins."),
        ("smoker", "No, I don't often."),
    ],
)
def test_an_answer_that_the_rest_could_reverse_is_not_stored(domain, item, reply):
    assert talk(domain, reply, at=item).facts == {}


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        ("allergy", "only penicillin", True),
        ("tablets", "I'm on warfarin", True),
        ("tablets", "I take an antihistamine now and then", True),
        ("alcohol", "a few at weekends", True),
        ("alcohol", "the odd glass of wine", True),
        ("alcohol", "I don't drink much", True),
        ("smoker", "ten a day", True),
        ("smoker", "I'm trying to quit", True),
        ("cough", "there was a tickle this morning, but besides that, no", True),
        ("fever", "no, no fever, yeah, just tired", False),
        ("smoker", "I used to", False),
        ("smoker", "yes, but I gave up at Christmas", False),
    ],
)
def test_an_instance_an_amount_or_a_past_habit_is_offered(domain, item, reply, value):
    turn = talk(domain, reply, at=item)
    assert (turn.facts, turn.pending) == ({}, {item: value})


@pytest.mark.parametrize("reply", ["Sorry, chest what?", "Chest what, sorry?", "Do I have what?", "am I what, sorry"])
def test_asking_back_has_the_question_repeated(domain, reply):
    turn = talk(domain, reply, at="chest")
    assert (turn.understood, turn.about, turn.facts, turn.pending) == (True, ("chest",), {}, {})


@pytest.mark.parametrize(
    ("reply", "ends"),
    [
        ("Yes, it comes on after meals and then I have to go.", False),
        ("Yes, I have to go to the window for air.", False),
        ("Yes, when I walk up the hill I have to stop.", False),
        ("Sorry, my bus is here, I have to go.", True),
        ("I have to go now, goodbye.", True),
    ],
)
def test_going_or_stopping_in_a_story_does_not_end_the_call(domain, reply, ends):
    assert talk(domain, reply, at="cough").done is ends
