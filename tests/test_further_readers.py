import json
import threading

import pytest
from building import build_domain
from conftest import BICYCLE_FAULTS, BICYCLE_PLAN

import ontovox
from ontovox import Claim, Domain, OntovoxError, Reading, Request

HISSING = "road, and it hisses like a kettle"


class Finder:
    name = "finder"

    def __init__(self, *claims, **fields):
        self.reading, self.asked = Reading(list(claims), **fields), []

    def read(self, text, expectation):
        self.asked.append((text, expectation))
        return self.reading


def hearing_a_puncture():
    return Finder(Claim("puncture", True, words="Hisses"))


@pytest.mark.parametrize("verify", ["none", "implicit", "explicit", "adaptive"])
def test_what_is_found_is_confirmed_and_explained(bicycle, verify):
    finder = hearing_a_puncture()
    dialogue = Domain(bicycle.model, [finder]).start(verify=verify)
    turn = dialogue.reply(HISSING)
    assert (turn.move, turn.pending["puncture"], "puncture" in turn.facts) == ("confirm", True, False)
    assert finder.asked[0][1].unread == ("it hisses like a kettle",)
    assert dialogue.reply("yes").facts["puncture"] is True
    assert dialogue.explain("puncture") == 'found by the reader finder in turn 1, and confirmed: "hisses"'
    assert not dialogue.result.unread


def test_words_stay_unread_if_the_offer_is_refused(bicycle):
    dialogue = Domain(bicycle.model, [hearing_a_puncture()]).start()
    dialogue.reply("it hisses")
    assert "puncture" not in dialogue.reply("no").facts
    assert [each.words for each in dialogue.result.unread] == ["it hisses"]


def test_only_the_clause_with_the_evidence_counts_as_read(bicycle):
    dialogue = Domain(bicycle.model, [hearing_a_puncture()]).start()
    dialogue.reply("it hisses. The saddle wobbles")
    assert dialogue.reading.unread == ("The saddle wobbles",)


@pytest.mark.parametrize(
    "claim",
    [
        Claim("puncture", True),
        Claim("puncture", True, words="whistles"),
        Claim("puncture", True, words="hiss"),
        Claim("puncture", True, words="road"),
        Claim("puncture", "yes", words="hisses"),
        Claim("puncture", True, ("wife",), words="hisses"),
        Claim("weight", 900, words="hisses"),
        Claim("weight", float("nan"), words="hisses"),
        Claim("weight", {"a": 1}, words="hisses"),
        Claim("kind", "folding", words="hisses"),
        Claim("colour", "red", words="hisses"),
        Claim(["puncture"], True, words="hisses"),
        Claim("puncture", True, words=7),
        "puncture",
    ],
)
def test_an_unsound_claim_changes_nothing(bicycle, claim):
    assert Domain(bicycle.model, [Finder(claim)]).start().reply(HISSING) == bicycle.start().reply(HISSING)


def test_nothing_but_claims_is_taken(bicycle):
    finder = Finder(request=Request.STOP, named=["kind"], alarms=("handover",))
    assert Domain(bicycle.model, [finder]).start().reply(HISSING) == bicycle.start().reply(HISSING)


def test_a_denial_is_not_overruled_by_a_kind_of_it(bicycle):
    finder = Finder(Claim("slow", True, words="hisses"))
    turn = Domain(bicycle.model, [finder]).start().reply("no puncture. It hisses like a kettle")
    assert finder.asked and True not in (turn.facts | turn.pending).values()


def test_the_tolerance_holds(bicycle):
    domain = Domain(bicycle.model, [hearing_a_puncture()])
    assert not domain.start(tolerance=1).reply("it hisses").pending
    assert domain.start(tolerance=1, at="puncture").reply("it hisses").pending == {"puncture": True}


def test_readers_are_asked_in_order_and_only_about_unread_words(bicycle):
    first, second = hearing_a_puncture(), Finder()
    domain = Domain(bicycle.model, [first, second])
    domain.start().reply("road")
    domain.start(strict=True).reply(HISSING)
    domain.start(readers=[]).reply(HISSING)
    assert not first.asked
    domain.start().reply(HISSING)
    assert first.asked and not second.asked


def test_no_reader_sees_a_pin_or_who_is_calling():
    finder = Finder()
    dialogue = ontovox.load("diabetes-log", readers=[finder]).start()
    for reply in ("blah blah", "1001", "wibble wobble", "4821"):
        dialogue.reply(reply)
    assert dialogue.signed_in and not finder.asked
    dialogue.reply("the weather is gloomy and 4821 is my pin")
    assert finder.asked and "4821" not in repr(finder.asked) and "1001" not in repr(finder.asked)


def test_an_emergency_needs_evidence_and_pauses_the_readers():
    words = "the kettle has exploded"
    name = next(iter(ontovox.load("genetic-risk").model.plan.alarms))
    assert not ontovox.load("genetic-risk", readers=[Finder(alarms=(name,))]).start().reply(words).emergency
    finder = Finder(Claim(name, True, words="exploded"), alarms=(name,))
    domain = ontovox.load("genetic-risk", readers=[finder])
    dialogue = domain.start()
    assert dialogue.reply(words).emergency == name
    dialogue.reply(words)
    assert domain.replay(dialogue.options, dialogue.events).turn == dialogue.turn
    assert len(finder.asked) == 1 and name in dialogue.alerts


class Broken:
    def read(self, text, expectation):
        raise ValueError(text)


class Nonsense:
    def read(self, text, expectation):
        return {"puncture": True}


class Slow:
    time_limit = 0.01

    def read(self, text, expectation):
        threading.Event().wait(0.5)
        return hearing_a_puncture().reading


@pytest.mark.parametrize("reader", [Broken, Nonsense, Slow])
def test_a_failure_is_logged_once_and_the_patterns_stand(bicycle, caplog, reader):
    domain = Domain(bicycle.model, [reader()])
    for _ in range(6):
        assert domain.start().reply(HISSING) == bicycle.start().reply(HISSING)
    assert len(caplog.messages) == 1 and reader.__name__ in caplog.text and "kettle" not in caplog.text


def test_a_replay_needs_no_reader(bicycle):
    finder = hearing_a_puncture()
    domain = Domain(bicycle.model, [finder])
    dialogue = domain.start()
    dialogue.reply(HISSING)
    dialogue.reply("yes")
    for later in (domain, bicycle):
        again = later.replay(*json.loads(json.dumps([dialogue.options, dialogue.events])))
        assert (again.turn, again.explain("puncture")) == (dialogue.turn, dialogue.explain("puncture"))
    assert len(finder.asked) == 1


@pytest.mark.parametrize(
    ("readers", "cause"),
    [(["similer"], "did you mean 'similar'"), ("similar", "must be a list"), ([7], "a name, or an object")],
)
def test_a_wrong_reader_is_refused_at_load(readers, cause):
    with pytest.raises(OntovoxError, match=cause):
        ontovox.load("breast-referral", readers=readers)


def test_a_plan_s_unknown_reader_is_placed(tmp_path):
    build_domain(tmp_path, BICYCLE_PLAN, BICYCLE_FAULTS)
    plan = next(tmp_path.glob("*.yaml"))
    plan.write_text("readers: [simlar]\n" + plan.read_text())
    with pytest.raises(OntovoxError, match=r"yaml:1: unknown reader 'simlar'"):
        ontovox.load(plan)
    assert not ontovox.load(plan, readers=[]).readers


@pytest.mark.parametrize(
    "command",
    [
        "grammar size plan.yaml",
        "grammar sample plan.yaml",
        "export plan.yaml --format questionnaire",
        "clinic enrol 1234 --store clinic.db --plan plan.yaml --domain diabetes-log",
    ],
)
def test_a_command_that_reads_no_reply_needs_no_reader(cli, tmp_path, monkeypatch, command):
    monkeypatch.delenv("ONTOVOX_MODEL_URL", raising=False)
    (tmp_path / "plan.yaml").write_text("readers: [model]\ndata: {a: {type: integer}}\ntasks: [{enquiry: e, ask: a}]")
    done = cli(*command.split())
    assert done.returncode == 0, done.stderr
