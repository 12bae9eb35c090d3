"""Does what the tutorial says."""

import shutil

from manual import blocks, follow, mentioned_options
from serving import Server

import ontovox


def test_the_tutorial(tmp_path, public_data):
    shutil.copy(public_data / "ontologies" / "symp.obo", tmp_path)
    output = follow(blocks("tutorial.md")[:-2], tmp_path)
    assert "No mistakes found" in output
    assert "2 of 2 followed their scripts" in output


def test_the_options_that_it_only_mentions(cli):
    assert mentioned_options("tutorial.md")
    assert mentioned_options("tutorial.md") <= set(cli("chat", "--help").stdout.split())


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
