"""`score` against NIST's sclite, utterance by utterance."""

import json
import random
import re
import shutil
import subprocess

import pytest

from ontovox import OntovoxError
from ontovox.research.trn import score

KINDS = ("correct", "substitutions", "deletions", "insertions")


def written(folder, references, hypotheses):
    for name, texts in ("ref.trn", references), ("hyp.trn", hypotheses):
        (folder / name).write_text("".join(f"{text} (a_{number})\n" for number, text in enumerate(texts)))
    return folder / "ref.trn", folder / "hyp.trn"


def disagreements(reference, hypothesis, ids="spu_id"):
    if not shutil.which("sctk"):
        pytest.skip("needs sclite; install Debian's sctk")
    command = ["sctk", "sclite", "-r", reference, "trn", "-h", hypothesis, "trn", "-i", ids, "-o", "pra", "stdout"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r"^id: \((.*)\)\n(?:.*\n)*?Scores: \(#C #S #D #I\) (.*)", report, re.MULTILINE)
    theirs = {name: list(map(int, counts.split())) for name, counts in found}
    ours = {row["id"].lower(): [row[kind] for kind in KINDS] for row in score(reference, hypothesis)["utterances"]}
    assert ours.keys() == theirs.keys()
    return {name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]}


def random_text(rng, branching, depth=0):
    parts = []
    for _ in range(rng.randint(1, 2) if depth else rng.randint(0, 9)):
        if depth < 2 and rng.random() < branching:
            options = ["@" if rng.random() < 0.25 else random_text(rng, branching, depth + 1) for _ in range(2)]
            parts.append("{ " + " / ".join(options) + " }")
        else:
            parts.append(rng.choice("abcdE"))
    return " ".join(parts)


@pytest.mark.parametrize(("in_reference", "in_hypothesis"), [(0, 0), (0.25, 0), (0.2, 0.2)])
def test_ties_and_alternations_fall_as_in_sclite(tmp_path, in_reference, in_hypothesis):
    rng = random.Random(1)
    texts = ([random_text(rng, branching) for _ in range(2000)] for branching in (in_reference, in_hypothesis))
    assert disagreements(*written(tmp_path, *texts)) == {}


def test_the_nist_example(public_data, cli):
    files = public_data / "sclite/csrnab.ref", public_data / "sclite/csrnab.hyp"
    result = json.loads(cli("score", *files, "--json").stdout)
    assert [result[name] for name in ("words", *KINDS[1:])] == [1406, 131, 12, 26]
    assert disagreements(*files, ids="wsj") == {}


def test_real_callers(public_data, tmp_path):
    turns = [line.split("\t<=>\t") for line in (public_data / "dstc2/turns.txt").read_text().splitlines()]
    said, heard = ([turn[field].partition("[USR]")[2].partition("[SEP]")[0] for turn in turns] for field in (1, 0))
    assert disagreements(*written(tmp_path, said, heard)) == {}


def test_a_worked_example(tmp_path, cli):
    files = written(tmp_path, ["She has { a / @ } cyst", "no", "yes it is"], ["she has sister", "NO", "oh yes is"])
    result = score(*files)
    assert [result[name] for name in ("words", *KINDS)] == [7, 5, 1, 1, 1]
    assert (result["accuracy"], result["sentence_recognition"]) == (4 / 7, 1 / 3)
    assert {"reference": "cyst", "hypothesis": "sister", "count": 1} in result["confusions"]
    assert score(*files, keep_case=True)["substitutions"] == 3
    assert "Word accuracy: 57.1%" in cli("score", *files).stdout


def test_a_reference_with_no_hypothesis_is_named(tmp_path):
    result = score(*written(tmp_path, ["a", "b"], ["a"]))
    assert (result["words"], result["unscored"]) == (1, ["a_1"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("no id", "id in brackets"),
        ("a (A_0)", "already on line 1"),
        ("{ a / b (a_1)", "not closed"),
        ("a } (a_1)", "closes no"),
        ("a (b_9)", "no utterance with the id"),
        pytest.param("a " * 3000 + "(a_1)", "limit", id="too long"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, cause):
    reference, hypothesis = written(tmp_path, ["a", "b " * 3000], [])
    hypothesis.write_text(f"a (a_0)\n{line}\n")
    with pytest.raises(OntovoxError, match=f"hyp.trn:2: .*{cause}"):
        score(reference, hypothesis)
