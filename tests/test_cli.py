import json

import pytest

SCRIPT = "domain: breast-referral\n\nS: What is the patient's age?\nU: 35\nfacts: age: {}\n"


def test_chat_in_json(cli):
    lines = ['{"text": "35"}', "not json", '{"nbest": [{"text": "female", "confidence": 0.9}]}']
    result = cli("chat", "breast-referral", "--pace", "stepwise", "--json", stdin="\n".join(lines))
    turns = [json.loads(line) for line in result.stdout.splitlines()]
    assert [turn["about"] for turn in turns] == [["age"], ["sex"], ["sex"], ["nipple_deformity"]]
    assert (result.returncode, "standard input:2" in result.stderr) == (2, True)


def test_chat_in_text_survives_a_long_reply_and_markup(cli):
    result = cli("chat", "breast-referral", stdin="x" * 3000 + "\n[/bold]\n35\n")
    assert "the limit is 2,000" in result.stdout
    assert "U: [/bold]" in result.stdout
    assert "OK, age 35." in result.stdout


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        (SCRIPT.format(35), 0, "1 of 1"),
        (SCRIPT.format(36), 1, "a.dialogue:5: expected facts"),
        (SCRIPT.format("35, ag: 1"), 2, "a.dialogue:5: unknown item 'ag'"),
        ("domain: breast-referral\nU: 35\n", 2, "checks nothing"),
        ("domain: breast-referral\ntolerance: 9\nS: ...", 2, "a.dialogue:2: tolerance must be"),
    ],
)
def test_scripts_pass_fail_or_are_refused(cli, tmp_path, script, status, message):
    (tmp_path / "a.dialogue").write_text(script)
    result = cli("test", "a.dialogue")
    assert (result.returncode, message in result.stdout + result.stderr) == (status, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["chat", "nothing.yaml"],
        ["demo", "nothing"],
        ["grammar", "export", "breast-referral", "--format", "x"],
        ["chat", "breast-referral", "--tolerance", "7"],
        ["concepts", "breast-referral", "--distance", "-1"],
    ],
)
def test_unusable_input_is_one_message_and_status_2(cli, arguments):
    result = cli(*arguments)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_concepts_say_why_they_are_in(cli):
    rows = json.loads(cli("concepts", "breast-referral", "--distance", "1", "--json").stdout)
    why = {row["label"]: row["why"] for row in rows}
    assert why["nipple inversion"] == "1 link below nipple_deformity"
    assert "slit-like nipple retraction" not in why


def test_grammar_size_defines_perplexity(cli):
    assert "Perplexity is" in cli("grammar", "size", "breast-referral").stdout


def test_a_chat_that_cannot_be_recorded_saves_nothing(cli, tmp_path):
    (tmp_path / "a.dialogue").touch()
    result = cli("chat", "breast-referral", "--save", "a.json", "--record", "a.dialogue")
    assert (result.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["a.dialogue"])


def test_chat_goes_on_after_a_line_in_another_encoding(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii:strict")
    result = cli("chat", "breast-referral", stdin="café\n35\n")
    assert (result.returncode, "OK, age 35." in result.stdout) == (0, True)
