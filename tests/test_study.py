import csv
import json
import re
from dataclasses import replace
from random import Random

import pytest

from ontovox import OntovoxError
from ontovox.grammar.tree import Grammar, Words, choice
from ontovox.research.study.channels import Hearing, confused
from ontovox.research.study.design import FACTORS, Design
from ontovox.research.study.replies import Sample, judge, read_corpus, samples_for
from ontovox.research.study.runner import run_study

SMALL = Design("breast-referral", (1, 2), (None,), (None,), ("adaptive",), replies=25, dialogues=3)


def figure(rows, measure, **levels):
    (row,) = (row for row in rows if row["measure"] == measure and levels.items() <= row.items())
    return row["value"]


def test_results_depend_on_the_seed_and_not_on_workers_or_stops(tmp_path):
    rows = run_study(SMALL, tmp_path / "one")
    assert run_study(SMALL, tmp_path / "two", workers=2) == rows
    cut_short, lost, *_ = (tmp_path / "one" / "conditions").iterdir()
    cut_short.write_text('[{"tol')
    lost.unlink()
    progress = []
    assert run_study(SMALL, tmp_path / "one", progress=lambda done, total: progress.append(done)) == rows
    assert progress == [2, 3, 4]
    reseeded = run_study(replace(SMALL, seed=1, tolerances=(1,), recognisers=("simulated",)), tmp_path / "one")
    assert reseeded != rows[: len(reseeded)]
    strict, mixed = ({"tolerance": tolerance, "recogniser": "typed"} for tolerance in (1, 2))
    assert figure(rows, "vocabulary", **strict) < figure(rows, "vocabulary", **mixed)
    assert figure(rows, "turns", **strict) > figure(rows, "turns", **mixed)
    assert figure(rows, "coverage", **mixed) < 1
    assert all("simulated" in row["source"] for row in rows)


def test_a_new_plan_is_studied_with_no_extra_code(cli, tmp_path):
    pytest.importorskip("matplotlib", reason="needs the research extra")
    cli("new", "plant")
    small = ("--tolerance", "1", "--ic-distance", "plan", "--replies", 10, "--dialogues", 2, "--workers", 1)
    done = cli("study", "plant/plant.yaml", *small, "--json")
    assert done.returncode == 0, done.stderr
    assert "16 of 16 conditions" in done.stderr
    table = list(csv.DictReader((tmp_path / "plant-study/results.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["value"]) for row in table] == [row["value"] for row in json.loads(done.stdout)["rows"]]
    page = (tmp_path / "plant-study/report.html").read_text("utf-8")
    assert page.count("<svg") == 4
    assert "simulated" in page
    assert not re.search(r'<script|(src|href)="[^#]', page)


def test_a_changed_plan_is_measured_again(tmp_path):
    plan = tmp_path / "plan.yaml"
    design = replace(SMALL, domain=str(plan), tolerances=(1,), recognisers=("typed",), verifications=("none",))
    for items, turns in (("a", 1), ("a, b", 2)):
        data = "{a: {type: digits, length: 2}, b: {type: digits, length: 2}}"
        plan.write_text(f"data: {data}\ntasks: [{{enquiry: all, ask: [{items}]}}]")
        assert figure(run_study(design, tmp_path), "turns") == turns


@pytest.mark.parametrize(
    ("item", "file", "text"),
    [
        ("{type: choice, from: rooms}", "rooms.csv", "name\nlibrary\n{}\n"),
        ("{type: text, grammar: a.gram}", "b.gram", "#JSGF V1.0; grammar b; public <room> = library | {};"),
    ],
)
def test_a_change_to_a_file_that_the_plan_draws_on_is_measured_again(tmp_path, item, file, text):
    plan, corpus = tmp_path / "plan.yaml", tmp_path / "replies.jsonl"
    plan.write_text(f"lookups: {{rooms: {{file: rooms.csv}}}}\ndata: {{a: {item}}}\ntasks: [{{enquiry: e, ask: a}}]")
    corpus.write_text('{"asked": "a", "text": "canteen", "expect": {}}')
    (tmp_path / "rooms.csv").write_text("name\nlibrary\n")
    (tmp_path / "a.gram").write_text("#JSGF V1.0; grammar a; import <b.room>; public <a> = <room>;")
    design = Design(str(plan), (1,), (None,), (None,), ("none",), ("typed",), corpus=[corpus], dialogues=0)
    for room, coverage in (("garden", 0), ("canteen", 1)):
        (tmp_path / file).write_text(text.format(room))
        assert figure(run_study(design, tmp_path), "coverage") == coverage


@pytest.mark.parametrize(("file", "text"), [("said.txt", "forty one"), ("part.yaml", "contacts: {nurse: '222'}")])
def test_a_change_to_examples_or_to_a_part_with_no_items_is_measured_again(tmp_path, file, text):
    plan = tmp_path / "plan.yaml"
    plan.write_text("examples: said.txt\ninclude: part.yaml\ndata: {a: {type: integer}}\ntasks: [{enquiry: e, ask: a}]")
    (tmp_path / "said.txt").write_text("forty")
    (tmp_path / "part.yaml").write_text("contacts: {nurse: '111'}")
    design = Design(str(plan), (1,), (None,), (None,), ("none",), ("typed",), replies=2, dialogues=0)
    run_study(design, tmp_path)
    (tmp_path / file).write_text(text)
    run_study(design, tmp_path)
    assert len(list((tmp_path / "conditions").iterdir())) == 2


def test_a_larger_vocabulary_is_confused_more():
    def errors(*words):
        grammar = Grammar("words", "word", {"word": choice(Words((word,)) for word in words)})
        return sum(confused("lump", grammar, Random(seed), 0.1, 5)[0][0] != "lump" for seed in range(300))

    assert errors("lump", "yes") < 5 < errors("lump", "yes", "bump", "limp", "lamp")


@pytest.mark.parametrize(
    ("heard", "correct", "false_alarm"),
    [("yes", True, False), ("no", False, True), ("yes and a skin ulcer", False, True), ("purple", False, False)],
)
def test_a_reply_is_judged_against_its_label(referral, heard, correct, false_alarm):
    sample = Sample("yes", "breast_lump", expect={"breast_lump": True})
    assert judge(sample, sample.opened(referral, 4), heard)[1:] == (correct, false_alarm)


@pytest.mark.parametrize("layout", ["\ufeff{0}\r\n\r\n{0}", "[\n  {0},\n  {0}\n]\n", "// Monday\r{0}\r{0}"])
def test_a_corpus_reads_alike_however_it_was_saved(referral, tmp_path, layout):
    line, path = '{"asked": "age", "text": "forty", "expect": {"age": 40}, "id": 7}', tmp_path / "saved.jsonl"
    path.write_bytes(layout.format(line).encode())
    assert samples_for(referral, [path, path], None, 0) == [Sample("forty", "age", expect={"age": 40})] * 2


def test_a_label_may_be_text_as_a_spreadsheet_exports_it(referral, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"asked": "age", "text": "", "expect": {"age": "40", "sex": "Female"}}')
    assert read_corpus(referral, path)[0].expect == {"age": 40, "sex": "female"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("forty", "not valid JSON"),
        ('{"text": "forty"}', '"asked" must name'),
        ('{"asked": "aeg", "text": "forty"}', "did you mean 'age'"),
        ('{"asked": "age", "text": "forty", "expect": {"age": 400}}', "from 0 to 120"),
        ('{"asked": "age", "text": "forty", "expect": [40]}', "mapping"),
        ('{"asked": "age", "text": "forty", "Expected": {"age": 40}}', "did you mean 'expect'"),
        ('{"asked": "age", "text": "forty", "clarify": "false"}', "true or false"),
    ],
)
def test_a_bad_corpus_line_is_named(referral, tmp_path, line, cause):
    (tmp_path / "bad.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(OntovoxError, match=rf"bad.jsonl:2: .*{cause}"):
        read_corpus(referral, tmp_path / "bad.jsonl")


def test_a_study_keeps_files_that_are_not_its_own(cli, tmp_path):
    pytest.importorskip("matplotlib", reason="needs the research extra")
    (tmp_path / "results.csv").write_text("mine")
    assert cli("study", "breast-referral", "--out", ".").returncode == 2
    assert (tmp_path / "results.csv").read_text() == "mine"


def test_audio_conditions_are_labelled_as_synthetic(tmp_path):
    try:
        from ontovox.speech import voices

        voice = next(voice for voice in voices() if voice.startswith("flite"))
        Hearing("pocketsphinx", voice).checked().channel()
    except (OntovoxError, StopIteration):
        pytest.skip("needs the speech extra and a flite voice")
    sound = {"recognisers": ("pocketsphinx",), "voices": (voice,), "noises": ("white",), "snr_db": 40}
    rows = run_study(replace(SMALL, tolerances=(1,), replies=1, dialogues=0, **sound), tmp_path)
    (row,) = (row for row in rows if row["measure"] == "word_accuracy")
    assert (row["voice"], row["noise"]) == (voice, "white")
    assert "synthetic speech" in row["source"]
    assert row["value"] > 0


def test_one_question_is_plotted_against_the_factor_that_is_swept(cli, tmp_path):
    pytest.importorskip("matplotlib", reason="needs the research extra")
    sweep = ("--distance", "0,1", "--ic-distance", "plan", "--tolerance", 3, "--recogniser", "typed")
    done = cli("study", "breast-referral", "--at", "skin_distortion", *sweep, "--replies", 30, "--workers", 1, "--json")
    assert done.returncode == 0, done.stderr
    rows, folder = json.loads(done.stdout)["rows"], tmp_path / "breast-referral-study"
    assert {row["at"] for row in rows} == {"skin_distortion"}
    assert figure(rows, "coverage", distance=1) > figure(rows, "coverage", distance=0) + 0.1
    assert ">path distance<" in (folder / "plot.svg").read_text()
    assert (folder / "frontier.pdf").read_bytes().startswith(b"%PDF")


def test_a_plot_says_what_it_holds_and_draws_no_line_twice():
    pytest.importorskip("matplotlib", reason="needs the research extra")
    from ontovox.research.study.views import against

    blank = dict.fromkeys((*FACTORS, "at", "low", "high")) | {"source": "corpus"}
    rows = [
        blank | {"breadth": breadth, "distance": distance, "recogniser": heard, "measure": measure, "value": value}
        for breadth, coverage in (("core", 0.1), ("full", 0.6))
        for distance in (2, 1)
        for heard in ("typed", "simulated")
        for measure, value in (("coverage", coverage), ("task_success", 1))
    ]
    drawn = against(rows, "breadth")
    ((line,),) = (axes.lines for axes in drawn.axes)
    assert list(line.get_ydata()) == [0.1, 0.6]
    assert "Held at path distance: 2. No change in: task success." in drawn.get_supxlabel().replace("\n", " ")


def test_details_and_own_words_need_no_label(referral, genetics):
    lump = Sample("yes, on the left", "breast_lump", expect={"breast_lump": True})
    sister = {"relation": "sister", "cancers": [{"site": "bowel"}]}
    family = Sample("my sister had colon cancer", "relatives", expect={"relatives": [sister]})
    assert judge(lump, lump.opened(referral, 4), lump.text).correct
    assert judge(family, family.opened(genetics, 4), family.text).correct
