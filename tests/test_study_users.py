from random import Random
from statistics import fmean

import pytest

import ontovox
from ontovox.api.loading import bundled_domains
from ontovox.research.patients import random_case
from ontovox.research.study.replies import simulated_user
from ontovox.research.user_words import spoken_form
from ontovox.research.users import Habits, SimulatedUser, UserMove


@pytest.mark.parametrize("name", bundled_domains())
def test_a_typed_dialogue_records_the_hidden_case(name):
    domain = ontovox.load(name)
    for number in range(8):
        user, dialogue = simulated_user(domain, 0, number), domain.start(known=domain.model.stand_in)
        domain.decide(user.case)
        user.converse(dialogue)
        assert dialogue.turn.done
        assert user.case.keys() & dialogue.turn.facts.keys()
        assert user.errors(dialogue.turn.facts) == [], dialogue.log


def test_every_type_of_item_gets_a_value_that_it_admits(tmp_path):
    (tmp_path / "plan.yaml").write_text(
        """
data:
  count: {type: integer}
  share: {type: number, range: [0.01, 0.04]}
  colours: {type: multiple, values: [red, green]}
  day: {type: date}
  code: {type: digits, length: 4}
  note: {type: text}
  ready: {type: boolean}
  rooms:
    members:
      kind: {type: choice, values: [kitchen, bedroom]}
      area: {type: number, range: [1, 200]}
tasks:
  - {enquiry: all, ask: [count, share, colours, day, code, note, ready, rooms]}
"""
    )
    domain = ontovox.load(tmp_path / "plan.yaml")
    for number in range(10):
        user, dialogue = simulated_user(domain, 0, number), domain.start()
        assert domain.decide(user.case).facts == user.case
        assert user.case.keys() == domain.model.items.keys()
        user.converse(dialogue)
        assert user.errors(dialogue.turn.facts) == [], dialogue.log


def test_cases_are_consistent(referral, genetics):
    cases = [random_case(referral, Random(seed)) for seed in range(100)]
    assert {case["nipple_discharge"] for case in cases if case["bloodstained_discharge"]} == {True}
    people = [one for seed in range(100) for one in random_case(genetics, Random(seed))["relatives"]]
    sites = {(one["relation"], cancer["site"]) for one in people for cancer in one["cancers"]}
    assert sites.isdisjoint({("father", "ovarian"), ("uncle", "ovarian"), ("mother", "prostate")})


def test_the_user_makes_every_move_and_is_not_too_helpful(referral):
    said = [
        one
        for number in range(30)
        for one in simulated_user(referral, 0, number).converse(referral.start(pace="stepwise"))
    ]
    assert {one.move for one in said} >= {UserMove.VOLUNTEER, UserMove.VAGUE, UserMove.PRECISE, UserMove.QUERY}
    assert 1.1 < fmean(len(one.values) + len(one.hinted) for one in said if one.values or one.hinted) <= 1.6
    with pytest.raises(ontovox.OntovoxError, match="misses"):
        Habits(notices=1)


def test_the_user_corrects_most_errors_but_not_all(referral):
    dialogue = referral.start(verify="implicit")
    dialogue.reply("fifty")
    user = SimulatedUser(referral, random_case(referral, Random(0)) | {"age": 15}, Random(0))
    replies = [user.reply(dialogue) for _ in range(400)]
    corrections = [one for one in replies if one.move is UserMove.CORRECT]
    assert 0.7 < len(corrections) / len(replies) <= 0.9
    assert dialogue.reply(corrections[0].text).facts["age"] == 15


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("She's 35.", "she's thirty five"),
        ("0, 100 or 2005", "zero one hundred or two thousand and five"),
        ("7.05", "seven point zero five"),
    ],
)
def test_spoken_form(written, spoken):
    assert spoken_form(written) == spoken


def test_a_true_confirmation_is_accepted_though_an_earlier_member_is_wrong(genetics):
    mother = {"relation": "mother", "side": "maternal", "cancers": [{"site": "bowel", "age": 60}]}
    sister = {"relation": "sister", "cancers": [{"site": "bowel", "age": 40}]}
    dialogue = genetics.start(verify="explicit", at="relatives")
    for reply in ("my mother had bowel cancer at 16", "yes", "my sister had bowel cancer at 40"):
        dialogue.reply(reply)
    user = SimulatedUser(genetics, {"relatives": [mother, sister]}, Random(0))
    assert dialogue.turn.move == "confirm"
    assert {user.reply(dialogue).move for _ in range(20)} == {UserMove.ACCEPT}


def test_a_user_names_only_the_kind_that_is_on_their_own_list(genetics):
    case = {"own_cancer": True, "own_cancers": [{"site": "breast", "age": 40}]}
    for seed in range(100):
        dialogue = genetics.start(known={"age": 50, "sex": "female"})
        turn = dialogue.reply(SimulatedUser(genetics, case, Random(seed)).reply(dialogue).text)
        assert all(entry.get("site") in ("breast", None) for entry in turn.facts.get("own_cancers", []))
