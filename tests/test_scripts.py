"""Reading, recording and tracing scripts, and what they cover."""

import json

import pytest
from building import build_domain

from ontovox import OntovoxError
from ontovox.authoring.trace import trace, trace_lines
from ontovox.scripts.playback import coverage_of, demo_scripts, play
from ontovox.scripts.reader import Say, read_script
from ontovox.scripts.recording import Recorder

START = "domain: breast-referral\nU: she is 35 and has a breast lump\n"
TYPES = """
data:
  serial: {type: digits, length: 4}
  bought: {type: date}
  title: {type: text}
  colours: {type: multiple, values: [red, green]}
  state: {type: choice, values: [unknown, "no", worn]}
  alarm: {type: event}
tasks:
  - {enquiry: e, ask: [serial, bought, title, colours, state]}
  - {action: warn, trigger: alarm, say: Get out.}
"""


@pytest.fixture
def run(tmp_path):
    def played(text):
        (tmp_path / "a.dialogue").write_bytes(text.encode())
        return play(read_script(tmp_path / "a.dialogue"))

    return played


def recorded(dialogue, folder, domain, steps, **settings):
    recorder = Recorder(dialogue, folder / "a.dialogue", str(domain), settings)
    lines = recorder.lines()
    for reply, heard, event in steps:
        dialogue.trigger(event) if event else dialogue.reply(reply, heard)
        lines += recorder.lines()
    return "\n".join(lines)


@pytest.mark.parametrize(
    "check",
    [
        "facts: age: {}, breast_lump: yes",
        "Facts : {{Age: {}.0, Breast Lump: TRUE}}  # both",
        "facts:\r\n\tage: {}\r\n\tbreast-lump: Y\r\n",
        "facts: breast_lump: 1,\n   age: '{}'",
    ],
)
def test_a_check_means_the_same_however_it_is_typed(run, check):
    assert run("\ufeff" + START + check.format(35)).failure is None
    assert "expected facts" in run(START + check.format(36)).failure


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("facts: age:35", "a space after each colon"),
        ("facts: breast_lump", "`item: value` pairs"),
        ("facts: age: 36, age: 35", "given twice"),
        ("facts: breast_lump: maybe", "expected yes, no or unknown"),
        ("facts: age: " + "[" * 500, "nests at most"),
        ("absent: brest_cyst", "did you mean 'breast_cyst'"),
        ("absent:", "name the items"),
        ("outcome: urgnet", "did you mean 'urgent'"),
        ("move: aks", "unknown move"),
        ("reply: {", "one line of JSON"),
        ("V: yes (90)\nS: ...", "between 0 and 1"),
    ],
)
def test_a_mistake_in_a_script_is_named_with_its_line(run, line, message):
    with pytest.raises(OntovoxError, match=f"a.dialogue:3: .*{message}"):
        run(START + line)


@pytest.mark.parametrize("name", demo_scripts())
def test_a_recording_of_each_demo_passes(run, tmp_path, name):
    script = read_script(demo_scripts()[name])
    original = play(script)
    settings = {key: value for key, (value, _) in script.settings.items() if key not in ("title", "domain")}
    opening = play(type(script)(script.path, script.settings)).dialogue
    typed = [step.reply for step in script.steps if isinstance(step, Say)]
    log = original.dialogue.log[1:]
    steps = [(typed[n] if each.sign_in else each.reply, each.heard, each.event) for n, each in enumerate(log)]
    signing_in = max((n + 1 for n, each in enumerate(log) if each.sign_in), default=0)
    again = run(recorded(opening, tmp_path, script.setting("domain"), steps, **settings))
    assert (again.failure, again.dialogue.log[1:]) == (None, log[signing_in:])


@pytest.mark.parametrize(
    "reply",
    [
        "(silence)",
        '(after "age") 35',
        "35\nfacts: age: 1",
        "# 35\u2028\x1b[31m",
        [("35 | 36", 0.9), ("forty (0.5)", None)],
        [("thirty five", 0.6999)],
        [],
    ],
)
@pytest.mark.parametrize("heard", [None, 3])
def test_an_awkward_reply_is_recorded_exactly(run, referral, tmp_path, reply, heard):
    again = run(recorded(referral.start(), tmp_path, "breast-referral", [(reply, heard, "")]))
    assert (again.failure, again.dialogue.log[1][:2]) == (None, (reply, heard))


def test_values_keep_their_types_in_a_recording(run, tmp_path):
    known = {"serial": "0071", "bought": "2024-02-01", "title": "no: #1, \U0001f9d1\u200d\U0001f527", "colours": []}
    for state in ("unknown", "no", None):
        dialogue = build_domain(tmp_path, TYPES).start(known=known | {"state": state}, at="colours")
        settings = {"known": known | {"state": state}, "at": "colours"}
        steps = [(None, None, "alarm"), ("red", None, "")]
        again = run(recorded(dialogue, tmp_path, tmp_path / "plan.yaml", steps, **settings))
        assert again.failure is None
        assert again.dialogue.turn.facts == known | {"state": state, "colours": ["red"], "alarm": True}


def test_coverage_counts_only_what_passing_scripts_reach(run):
    stopped = run(START + "U: stop\noutcome: urgent")
    failing = run(START.replace("breast lump", "skin ulcer") + "U: stop\noutcome: non_urgent")
    (together,) = coverage_of([stopped, failing]).values()
    covered = together.listing(covered=True)
    assert covered["tasks"] == ["history", "referral", "caution"]
    assert [argument["because"] for argument in covered["arguments"]] == ["a breast lump at 30 or over"]


def test_a_trace_is_json_data(referral, genetics):
    dialogue = referral.start()
    dialogue.reply("she is 35 and has a nipple problem")
    now = json.loads(json.dumps(trace(dialogue)))
    assert [(claim["about"], claim["value"]) for claim in now["reading"]["claims"]] == [
        ("age", 35),
        ("nipple disorder", True),
    ]
    assert (now["games"][0]["game"], now["tasks"]["history"]) == ("clarify", "in_progress")
    assert "open_clarifications" in now["rules"]
    family = genetics.start(at="relatives")
    family.reply("my aunt had breast cancer at 45")
    assert "relation: aunt" in trace_lines(json.loads(json.dumps(trace(family))))[0]


def test_chat_records_a_script_that_passes_from_elsewhere(cli, tmp_path):
    cli("new", "plant")
    (tmp_path / "my scripts").mkdir()
    chat = ("chat", "plant/plant.yaml", "--verify", "none", "--trace", "--record", "my scripts/a.dialogue")
    assert "| read   aphid = yes -> pests" in cli(*chat, stdin="outdoors\n3\ngreenfly\nno\nno\n").stdout
    script = (tmp_path / "my scripts/a.dialogue").read_text()
    assert script.endswith("outcome: treat\n")
    report = cli("test", "my scripts")
    assert (report.returncode, "cover 2 of 3 tasks and 1 of 3 arguments" in report.stdout) == (0, True)
    assert json.loads(cli("test", "my scripts", "--json").stdout)[0]["uncovered"]["tasks"] == ["isolate"]
    assert (cli(*chat).returncode, (tmp_path / "my scripts/a.dialogue").read_text()) == (2, script)


def test_unknown_is_not_a_value_named_none(run, tmp_path):
    build_domain(tmp_path, "data: {pain: {type: choice, values: [none, mild]}}\ntasks: [{enquiry: e, ask: pain}]")
    script = f"domain: {next(tmp_path.glob('*.yaml')).name}\nU: none\nfacts: pain: "
    assert not run(script + "none").failure
    assert "but found {'pain': 'none'}" in run(script + "unknown").failure
