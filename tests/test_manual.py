"""The commands, transcripts and programs that the README and the manual show."""

import ast
import re
import shlex
import tomllib

import pytest
from manual import ROOT, blocks, page, run
from serving import Server

from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script

COMMANDS = [
    shlex.split(line, comments=True)
    for language, _, text in blocks("README.md")
    if language == "sh"
    for line in text.splitlines()
    if line and not line.startswith(("#", "pip install"))
]
A_SMALL_STUDY = "--tolerance 1 --distance plan --ic-distance plan --replies 5 --dialogues 1 --workers 1"


def transcripts(name):
    """A transcript's opening line names its domain and pace. The README's is of the first interview that it offers."""
    found = [(settings, text) for _, settings, text in blocks(name) if text.startswith("S: ")]
    assert found
    return [(*(settings or "breast-referral brief").split(), text) for settings, text in found]


@pytest.mark.parametrize("name", ["README.md", "dialogue.md", "emergencies.md"])
def test_transcripts_are_what_ontovox_says(name, tmp_path):
    script = tmp_path / "shown.dialogue"
    for domain, pace, text in transcripts(name):
        script.write_text(f"domain: {domain}\npace: {pace}\n{text}", encoding="utf-8")
        assert play(read_script(script)).failure is None


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_command_of_the_readme(command, tmp_path):
    (tmp_path / "form.json").write_text(next(text for _, name, text in blocks("tutorial.md") if name == "sleep.json"))
    match command:
        case ["make", target]:
            # Running these would install packages, and run this test again.
            assert run(f"make --dry-run {target}", ROOT)
        case ["ontovox", "serve", *arguments]:
            with Server(tmp_path, *arguments) as server:
                assert server.client.get("/").status_code == 200
        case ["ontovox", "study", *_]:
            assert run(f"{shlex.join(command)} {A_SMALL_STUDY}", tmp_path)
        case _:
            assert command[0] == "ontovox"
            assert run(shlex.join(command), tmp_path)


def test_the_extras_that_the_readme_names_exist():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    named = re.findall(r"\.\[(\w+)\]|the `?(\w+)`? extra", page("README.md"))
    assert named
    assert {"".join(name) for name in named} <= extras.keys()


@pytest.mark.parametrize(("name", "examples"), [("python.md", slice(None)), ("readers.md", slice(-1, None))])
def test_programs_give_the_values_in_their_comments(name, examples):
    program = "".join([text for language, _, text in blocks(name) if language == "python"][examples])
    checked = re.sub(r"(?m)^(\S.*?)  # ([{'].*|True)$", r"assert (\1) == \2", program)
    assert any(isinstance(statement, ast.Assert) for statement in ast.parse(checked).body)
    exec(checked, {})


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    found = re.findall(r"\]\(([^)#\s:]*)(?:#([^)]*))?\)", path.read_text(encoding="utf-8"))
    return [((path.parent / target).resolve() if target else path, anchor) for target, anchor in found]


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").rglob("*.md"))
    broken = [
        f"{path.name}: {target.name}#{anchor}"
        for path in [*pages, *ROOT.glob("*.md")]
        for target, anchor in links(path)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
    assert set(pages) - {target for target, _ in links(ROOT / "README.md")} == set()
