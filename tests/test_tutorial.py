"""Does what the tutorial says: writes each named file, and runs each shell block."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ontovox

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page):
    return re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```$", (DOCS / page).read_text(), re.MULTILINE)


def test_the_tutorial(tmp_path, public_data):
    shutil.copy(public_data / "ontologies" / "symp.obo", tmp_path)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = ""
    for language, name, text in blocks("tutorial.md"):
        if language == "sh":
            run = subprocess.run(["sh", "-ec", text], cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert run.returncode == 0, text + run.stdout + run.stderr
            output += run.stdout
        else:
            (tmp_path / name).write_text(text)
    assert "No mistakes found" in output
    assert "duration 14 days" in output
    assert "Outcome: see a doctor today" in output


def test_the_plan_at_the_head_of_the_reference(tmp_path, public_data):
    shutil.copy(public_data / "ontologies" / "symp.obo", tmp_path)
    (tmp_path / "plan.yaml").write_text(blocks("plans.md")[0][2])
    turn = ontovox.load(tmp_path / "plan.yaml").start(verify="none").reply("I'm 70, with a dry cough but no fever")
    assert (turn.outcome, turn.say.endswith("Please see a doctor this week.")) == ("see_doctor", True)
