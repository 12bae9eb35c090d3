import json
from random import Random

import pytest

import ontovox
from ontovox import OntovoxError
from ontovox.errors import Problems
from ontovox.grammar.tree import Tagged, Words, walk
from ontovox.plan.reader import read_plan
from ontovox.plan.tuning import Setting, tuning_text
from ontovox.research.study.channels import Hearing, is_covered
from ontovox.research.study.replies import Sample
from ontovox.research.tuning.scoring import Bench
from ontovox.research.tuning.search import Search

SETTINGS = {
    "skin_ulcer": Setting(1),
    "breast_lump": Setting(also=("age",), related=("breast_lump",)),
    "nipple_deformity": Setting(distance=0),
    "skin_distortion": Setting(words=("skin", "dimpling", "no")),
    "nipple_eczema": Setting(2, also=(), ic_distance=0.5, words=()),
}


def plan_with(folder, tuning):
    (folder / "tuning.yaml").write_text(tuning)
    (folder / "plan.yaml").write_text("include: [breast-referral.yaml, parts/emergencies.yaml, tuning.yaml]")
    return folder / "plan.yaml"


def always_heard(grammar):
    tagged = (node for node in grammar.pruned().nodes() if isinstance(node, Tagged))
    kept = (node for node in tagged if node.tag.startswith(("alarm:", "request:stop", "request:back")))
    return {(node.tag, part.words) for node in kept for part in walk(node) if isinstance(part, Words)}


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return ontovox.load(plan_with(tmp_path_factory.mktemp("tuned"), tuning_text(SETTINGS, "A comment.")))


def test_a_plan_that_only_includes_another_asks_as_that_one_does(tuned, referral, tmp_path):
    assert tuned.start().turn.say == referral.start().turn.say
    (tmp_path / "plan.yaml").write_text("include: parts/emergencies.yaml")
    with pytest.raises(OntovoxError, match="a plan needs `tasks`"):
        ontovox.load(tmp_path / "plan.yaml")


def test_settings_are_read_as_they_were_written(tuned):
    assert tuned.model.plan.tuning == SETTINGS


@pytest.mark.parametrize("breadth", ["core", "full"])
@pytest.mark.parametrize(
    ("at", "kept", "dropped"),
    [
        ("skin_ulcer", "she has a skin ulcer", "she has a breast cyst"),
        ("breast_lump", "yes she is forty", "she has a breast cyst"),
        ("nipple_deformity", "she has a breast cyst", "she has nipple retraction"),
        ("skin_distortion", "she has skin dimpling", "she has skin tethering"),
        ("skin_distortion", "she has skin distortion", "she has a breast abscess"),
        ("nipple_eczema", "yes", "she has a breast cyst"),
    ],
)
def test_a_setting_narrows_its_own_grammar_and_keeps_requests_and_emergencies(tuned, breadth, at, kept, dropped):
    narrow, whole = (tuned.grammar_tree(tolerance, at, breadth=breadth) for tolerance in (None, 4))
    assert is_covered(dropped, whole)
    assert not is_covered(dropped, narrow)
    for said in (kept, "go back", "stop", "call an ambulance"):
        assert is_covered(said, narrow), said
    assert always_heard(narrow) == always_heard(whole)


@pytest.mark.parametrize("format", ["jsgf", "srgs-xml", "json-schema"])
def test_exports_are_tuned_unless_a_tolerance_is_given(tuned, format):
    assert "breast_cyst" not in tuned.grammar(format, at="breast_lump")
    assert "breast_cyst" in tuned.grammar(format, 4, at="breast_lump")
    assert tuned.grammar(format, at="breast_cyst") == tuned.grammar(format, 4, at="breast_cyst")


def test_what_a_question_does_not_tolerate_is_refused_aloud_and_kept(tuned):
    dialogue = tuned.start(at="skin_ulcer", pace="stepwise")
    turn = dialogue.reply("yes and she has a breast cyst")
    assert "breast_cyst" not in turn.facts | turn.pending
    assert "can't take" in turn.say
    assert "breast cyst" in dialogue.result.unread[0][1]
    assert tuned.replay(dialogue.options, dialogue.events).turn == turn
    assert tuned.start(2, at="skin_ulcer").reply("yes and she has a breast cyst").facts["breast_cyst"] is True


@pytest.mark.parametrize("channel", [str, lambda text: [(text, 0.99)]])
def test_what_a_question_does_not_listen_for_is_confirmed(tuned, channel):
    dialogue = tuned.start(verify="none", at="breast_lump")
    turn = dialogue.reply(channel("yes and a breast cyst"))
    assert (turn.facts["breast_lump"], turn.pending, turn.move) == (True, {"breast_cyst": True}, "confirm")
    assert dialogue.expectation.scope is None
    assert dialogue.reply("yes").facts["breast_cyst"] is True


def test_a_detail_that_a_question_does_not_tolerate_is_kept(referral):
    dialogue = referral.tuned({"axillary_lump": Setting(1)}).start(at="axillary_lump")
    turn = dialogue.reply("she's got palpable glands in the right armpit")
    assert (turn.facts | turn.pending)["axillary_lump"] is True
    assert "right armpit" in dialogue.result.unread[0][1]


def test_strict_reading_keeps_to_the_tuned_grammar(tuned):
    assert tuned.start(at="skin_distortion", strict=True).reply("skin dimpling").understood
    dialogue = tuned.start(at="skin_distortion", strict=True)
    assert not dialogue.reply("skin tethering").understood
    assert dialogue.result.unread


def test_an_emergency_is_heard_at_the_narrowest_question(tuned):
    assert tuned.start(at="skin_ulcer").reply("I have crushing chest pain").emergency


def test_a_question_about_several_items_takes_all_that_theirs_do(tuned):
    tolerance, scope = tuned.model.tuning.at(("breast_lump", "nipple_eczema"))
    assert tolerance == 4
    assert {"age", "breast_lump", "nipple_eczema"} <= scope.items
    assert "breast_abscess" not in scope.items
    assert tuned.model.tuning.at(("breast_lump", "breast_cyst")) == (4, None)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("skin_ulser: {tolerance: 1}", "did you mean 'skin_ulcer'"),
        ("age: {tolerance: 5}", "from 1 to 4"),
        ("age: {also: [sax]}", "did you mean 'sex'"),
        ("age: {ic_distance: -1}", "negative"),
        ("age: {tolerence: 1}", "did you mean 'tolerance'"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, setting, cause):
    problems = Problems()
    read_plan(plan_with(tmp_path, f"tuning:\n  {setting}\n"), problems)
    with pytest.raises(OntovoxError, match=rf"tuning.yaml:2.*{cause}"):
        problems.raise_first()


def test_a_question_keeps_what_its_replies_use_and_few_replies_decide_nothing(referral):
    def replies(asked, count, text="yes", **more):
        return [Sample(text, asked, expect={asked: True, **more})] * count

    samples = replies("skin_ulcer", 100) + replies("breast_cyst", 9)
    samples += replies("breast_lump", 20) + replies("breast_lump", 20, "yes nipple retraction", nipple_deformity=True)
    Random(0).shuffle(samples)
    settings = Search(Bench(referral, [Hearing("limited")]), samples, False, lambda *_: None).best(0.01)
    tuned = referral.tuned(settings)
    assert "breast_cyst" not in settings
    assert is_covered("yes nipple retraction", tuned.grammar_tree(at="breast_lump"))
    assert "skin_ulcer" in settings


def test_tune_scores_on_other_replies_and_writes_what_a_plan_can_include(cli, tmp_path):
    lines = [{"asked": "skin_ulcer", "text": "no", "expect": {"skin_ulcer": False}}] * 20
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, lines)))
    command = ("tune", "breast-referral", "--corpus", "replies.jsonl", "--recogniser", "typed", "--json")
    done = cli(*command)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    words, _, accuracy = found["rows"]
    assert (found["tuned_on"], found["scored_on"], accuracy["after"]["value"]) == (14, 6, 1)
    assert words["after"]["value"] < words["before"]["value"] / 2
    plan = plan_with(tmp_path, (tmp_path / "breast-referral-tuning.yaml").read_text())
    assert list(ontovox.load(plan).model.plan.tuning) == ["skin_ulcer"]
    assert "the file exists" in cli(*command).stderr


def test_only_earlier_settings_are_replaced_among_the_files_of_a_plan(cli, tmp_path):
    (tmp_path / "plan.yaml").write_text(
        "include: [old.yaml, part.yaml]\ndata: {a: {type: integer}}\ntasks: [{enquiry: e, ask: a}]"
    )
    (tmp_path / "old.yaml").write_text("tuning: {a: {tolerance: 2}}")
    (tmp_path / "part.yaml").write_text("contacts: {nurse: '111'}")
    tuning = ("tune", "plan.yaml", "--replies", 10, "--recogniser", "typed", "--force", "--out")
    assert cli(*tuning, "part.yaml").returncode == 2
    assert cli(*tuning, "old.yaml").returncode == 0
