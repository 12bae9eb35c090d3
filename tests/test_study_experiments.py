import json

import pytest

from ontovox.grammar.parsing import parse
from ontovox.grammar.readers import read_grammar
from ontovox.research.experiments.nbest import best_depths, nbest_curves
from ontovox.research.experiments.pronouns import compare_preferences
from ontovox.research.experiments.pruning import Pruner, coverage_growth, split
from ontovox.research.study.replies import Sample, samples_for


class Scripted:
    """A recogniser whose first hypothesis is nonsense, and whose second is right for two replies in three."""

    recogniser = "scripted"

    def channel(self, most):
        return lambda text, grammar, rng: [("purple", 0.6), ("yes", 0.4)]


@pytest.mark.parametrize(("cost", "best"), [(1, 2), (3, 1)])
def test_the_best_n_falls_as_false_alarms_cost_more(referral, cost, best):
    samples = [Sample(text, "breast_lump", expect={"breast_lump": text == "yes"}) for text in ("yes", "yes", "no")]
    rows = nbest_curves(referral, samples, Scripted(), tolerance=4, most=3, cost=cost, seed=0)
    found = {(row["method"], row["n"]): (row["correct"], row["false_alarms"]) for row in rows}
    assert found["unfiltered", 3] == found["filtered", 1] == (0, 0)
    assert found["filtered", 2] == pytest.approx((2 / 3, 1 / 3))
    assert best_depths(rows)["filtered"] == best


@pytest.mark.parametrize(("level", "keeps_other_words"), [("rules", True), ("words", False)])
def test_pruning_keeps_what_was_seen_and_drops_other_shapes(referral, level, keeps_other_words):
    grammar = referral.start(2).grammar_tree
    pruned = Pruner().pruned(grammar, [(grammar, "she has a skin ulcer"), (grammar, "forty")], level)
    assert parse(pruned, "she has a skin ulcer") is not None
    assert parse(grammar, "there is no skin ulcer") is not None
    assert parse(pruned, "there is no skin ulcer") is None
    for text in ("she has a breast cyst", "sixty two"):
        assert (parse(pruned, text) is not None) == keeps_other_words


def test_coverage_grows_with_the_corpus(genetics):
    rows = coverage_growth(*split(genetics, samples_for(genetics, (), 60, 0), 2, 0.3))
    assert [row["replies_seen"] for row in rows] == [10, 20, 40, 42]
    assert rows[0]["words_pruned"] < rows[-1]["words_pruned"] <= rows[-1]["rules_pruned"] <= rows[-1]["not_pruned"]


def test_prune_writes_a_grammar_and_reports_on_held_out_replies(cli, tmp_path):
    lines = (json.dumps({"asked": "age", "text": f"she is {age}"}) for age in range(21, 31))
    (tmp_path / "ages.jsonl").write_text("\n".join(lines))
    options = ("--tolerance", 1, "--at", "age", "--out", "age.jsgf", "--json")
    done = cli("grammar", "prune", "breast-referral", "ages.jsonl", *options)
    whole, rules, words = json.loads(done.stdout)["rows"]
    assert whole["vocabulary"] > rules["vocabulary"] > words["vocabulary"]
    assert (whole["coverage"], rules["coverage_lost"], words["coverage_lost"]) == (1, 0, 1)
    for text in ("she is ninety", "stop", "go back"):
        assert parse(read_grammar(tmp_path / "age.jsgf"), text) is not None


def test_the_pronoun_preference_is_varied(genetics):
    aunt = {"relation": "aunt", "side": "maternal", "cancers": [{"site": "breast", "age": 40}]}
    text = "my mother's sister had breast cancer. she was 40"
    samples = [Sample(text, "relatives", expect={"relatives": [aunt]}), Sample("no", "relatives", expect={})]
    result = compare_preferences(genetics, samples)
    assert [(row["replies"], row["correct"]) for row in result["rows"]] == [(1, 1), (1, 0)]
    assert result["read_differently"] == [text]
    assert genetics.model.plan.prefer_subject
