"""Does what the tutorial says: writes each named file, and runs each shell block."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from serving import Server

import ontovox

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page):
    return re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```$", (DOCS / page).read_text(), re.MULTILINE)


def follow(steps, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = ""
    for language, name, text in steps:
        if language == "sh":
            run = subprocess.run(["sh", "-ec", text], cwd=folder, env=environment, capture_output=True, text=True)
            assert run.returncode == 0, text + run.stdout + run.stderr
            output += run.stdout
        else:
            (folder / name).write_text(text)
    return output


def test_the_tutorial(tmp_path, public_data):
    shutil.copy(public_data / "ontologies" / "symp.obo", tmp_path)
    output = follow(blocks("tutorial.md")[:-2], tmp_path)
    assert "No mistakes found" in output
    assert "duration 14 days" in output
    assert "Outcome: see a doctor today" in output


def test_from_a_questionnaire_to_a_served_interview_in_three_commands(tmp_path):
    questionnaire, (_, _, commands) = blocks("tutorial.md")[-2:]
    importing, testing, serving = commands.splitlines()
    assert "1 of 1 followed their scripts" in follow([questionnaire, ("sh", "", f"{importing}\n{testing}")], tmp_path)
    with Server(tmp_path, str(tmp_path / serving.removeprefix("ontovox serve "))) as server:
        url = f"/api/dialogues/{server.client.post('/api/dialogues', json={'domain': 'sleep'}).json()['id']}"
        replies = ("never", "most nights", "yes", "twenty", "yes")
        turns = [server.client.post(f"{url}/replies", json={"text": text}).json()["turn"] for text in replies]
        response = server.client.get(f"{url}/exports/fhir").json()
    assert turns[0]["say"].endswith(". Waking early?")
    assert (response["status"], response["questionnaire"]) == ("completed", "https://example.org/Questionnaire/sleep")
    answers = {item["linkId"]: item["answer"][0] for item in response["item"]}
    assert (answers["waking-early"]["valueCoding"]["code"], answers["nap-minutes"]) == ("most", {"valueInteger": 20})


def test_the_plan_at_the_head_of_the_reference(tmp_path, public_data):
    shutil.copy(public_data / "ontologies" / "symp.obo", tmp_path)
    (tmp_path / "plan.yaml").write_text(blocks("plans.md")[0][2])
    turn = ontovox.load(tmp_path / "plan.yaml").start(verify="none").reply("I'm 70, with a dry cough but no fever")
    assert (turn.outcome, turn.say.endswith("Please see a doctor this week.")) == ("see_doctor", True)
