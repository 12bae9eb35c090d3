"""Each measure against a value worked by hand."""

import json

import pytest

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.tree import Choice, Grammar, Sequence, Words
from ontovox.interchange import saved
from ontovox.meaning import Answer, Claim, CollectionUpdate, MemberUpdate, Reading
from ontovox.research import measures
from ontovox.research.alignment import Counts, align
from ontovox.research.figures import Series, compare, figures
from ontovox.research.intelligibility import intelligibility
from ontovox.research.logs import cells_of, dialogue_run
from ontovox.research.statistics import interval, krippendorff_alpha, proportion


def test_alignment_is_not_edit_distance():
    assert align(list("abcde"), list("xyzab")) == Counts(2, 0, 3, 3)


def test_counts_add_up_and_an_empty_reference_has_no_rate():
    total = sum([Counts(7, 1, 0, 0), Counts(1, 0, 1, 2)])
    assert (total.words, total.error_rate, total.accuracy) == (10, 0.4, 0.6)
    assert align([], ["a"]).accuracy is None


def test_concepts_are_counted_in_any_order():
    said = Reading([Claim("age", 35), Claim("cyst", True), Claim("lump", False), Claim("ulcer", None)])
    heard = Reading([Claim("ulcer", False), Claim("cyst", True, confidence=0.2), Claim("age", 45)], answer=Answer.YES)
    assert measures.concept_counts(said, heard) == Counts(1, 2, 1, 1)


def test_swapping_two_relatives_ages_is_two_errors():
    def told(*ages):
        people = zip(("aunt", "mother"), ages, strict=True)
        return Reading(
            updates=[
                CollectionUpdate(
                    "kin", members=[MemberUpdate({"relation": r}, [MemberUpdate({"age": a})]) for r, a in people]
                )
            ]
        )

    assert measures.concept_counts(told(40, 50), told(50, 40)) == Counts(2, 2, 0, 0)


def test_perplexity_and_vocabulary():
    first, second = (Choice(tuple(Words((word,)) for word in words)) for words in ("ab", "wxyz"))
    grammar = Grammar(name="g", rules={"reply": Sequence((first, second))}, root="reply")
    # Two choices, then four, then only the end: the cube root of 8.
    surprises = [measures.surprise(Automaton(grammar), sentence) for sentence in ["A, x!", "b z", "a", "a q"]]
    assert measures.perplexity_of(list(filter(None, surprises))) == pytest.approx(2)
    assert measures.surprise(Automaton(grammar), "q") is None
    assert measures.perplexity_of([]) is None
    assert measures.unknown_words(grammar, ["a q.", "x b"]) == (1, 4)


def test_kappa():
    # Agreement is 3/4. Chance is (2/4)² + (1/4)² + (1/4)² = 3/8.
    cells = [("a", 1, 1), ("a", 1, 1), ("b", 1, 1), ("b", 2, 1)]
    assert measures.paradise_kappa(cells) == pytest.approx(0.6)


def test_members_are_paired_in_any_order_and_a_spare_one_is_wrong():
    items = {"kin": {"members": {"relation": {}, "age": {}}}}
    aunt, son = {"relation": "aunt", "age": 40}, {"relation": "son", "age": 9}

    def agreed(*recorded):
        return sorted(a == b for _, a, b in cells_of(items, {"kin": [aunt, son]}, {"kin": list(recorded)}, True))

    assert agreed(son, aunt) == [True] * 4
    assert agreed(son) == [False, False, True, True]
    assert agreed(son, aunt, son) == [False] + [True] * 4
    assert agreed(son | {"age": None}, aunt) == [False] + [True] * 3


def test_intervals():
    assert proportion(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert interval([True] * 10).low == pytest.approx(0.7225, abs=1e-4)
    # The standard error of the mean of 0 to 99 is 2.89.
    assert interval(range(100)) == interval(range(100)) == pytest.approx((49.5, 43.8, 55.2), abs=0.7)
    assert (interval([3]), interval([])) == ((3, None, None), (None, None, None))


def test_pairing_finds_a_small_steady_difference():
    def run(prefix, gain):
        return {"turns": Series({f"{prefix}{number}": number * 10 + gain for number in range(20)})}

    assert compare(run("a", 0), run("a", 1))["turns"] == {"value": 1, "low": 1, "high": 1, "paired": True}
    unpaired = compare(run("a", 0), run("b", 1))["turns"]
    assert unpaired["low"] < 0 < unpaired["high"]


def test_alpha_of_krippendorffs_own_example():
    judges = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    things = [[int(mark) for mark in marks if mark != "."] for marks in zip(*judges, strict=True)]
    assert krippendorff_alpha(things) == pytest.approx(0.849, abs=5e-4)
    assert krippendorff_alpha([[3, 3], [1]]) is None


def test_the_costs_of_a_dialogue(bicycle, tmp_path):
    dialogue = bicycle.start(verify="explicit")
    for reply in ("road", "no", "mountain", "yes", "what can I say", "zzz qqq", "12", "yes"):
        dialogue.reply(reply)
    log = json.loads(json.dumps(saved(dialogue)))
    assert all(0 < turn["seconds"] <= turn["elapsed"] for turn in log["turns"])
    for number, turn in enumerate(log["turns"]):
        turn["seconds"] = number
    found = {name: figure["value"] for name, figure in figures(dialogue_run({tmp_path: log})).items()}
    assert found == {"completion": 0, "turns": 8, "correction_rate": 2 / 8, "help_requests": 1, "response_seconds": 3.5}

    replayed = saved(bicycle.replay(dialogue.options, dialogue.events))
    assert "response_seconds" not in figures(dialogue_run({tmp_path: replayed}))
    del log["turns"]
    assert list(figures(dialogue_run({tmp_path: log}))) == ["completion", "turns"]


def test_intelligibility_names_the_word_that_is_lost():
    heard = {"Is it bloodstained?": "is it blood stained", "Is it eczema?": "is it exhume"}
    result = intelligibility([*heard, "Is it 5?"], heard.get)
    assert (result["intelligibility"]["value"], result["left_out"]) == (5 / 6, ["Is it 5?"])
    assert result["suspects"] == [{"word": "eczema", "said": 1, "missed": 1, "heard_as": ["exhume"]}]
