import json
import os
import pty
import select
import subprocess
import sys

import pytest
from building import write_plan
from clinic_cases import BOILER_PLAN, PIN, PRESSURE, SUGAR, clinic_of, past_call, signs_in

from ontovox.store import Store
from ontovox.store.clinic_readings import Scope

STORE = ("--store", "store.sqlite")


@pytest.fixture
def clinic(tmp_path):
    clinic = clinic_of(Store(str(tmp_path / "store.sqlite")))
    clinic.enrol("2001", [PRESSURE], "Pat Example", "020 7946 0001", pin=PIN)
    yield clinic
    clinic.store.close()


def on_a_terminal(folder, arguments, exchanges):
    """Types each reply once its prompt shows, and then kills the program. It gives all that was shown."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "ontovox", *arguments]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=folder, start_new_session=True)
    shown = ""
    try:
        for prompt, reply in exchanges:
            start = len(shown)
            while prompt not in shown[start:]:
                assert select.select([ours], [], [], 120)[0], shown
                shown += os.read(ours, 4096).decode()
            os.write(ours, f"{reply}\n".encode())
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
    return shown


def test_from_enrolment_to_removal_with_no_server(cli, tmp_path):
    def run(*words):
        done = cli("clinic", *words, *STORE, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    pin = run("enrol", "2002", "--domain", SUGAR, "--set", "glucose_unit=mmol/L", "--name", "Sam Sample")["pin"]
    assert [row["patient"] for row in run("overdue")] == ["2002"]
    chat = cli("chat", SUGAR, *STORE, stdin=f"2002\n{pin}\n80 kg\n3.5\n")
    assert chat.stdout.count("U: ****\n") == 2 and pin not in chat.stdout + chat.stderr
    assert run("show", "2002")["calls"][0]["facts"] == {"weight": 80, "glucose": 3.5}
    assert run("acknowledge", run("alerts")[0]["id"], "--by", "Duty nurse")["name"] == "low_sugar"
    assert run("change", "2002", "--set", "glucose_limit=10")["record"]["glucose_limit"] == 10
    assert "under 10" in run("plot", "2002")["text"]
    run("export", "csv", "--out", "all.csv")
    assert "Sam Sample" in (tmp_path / "all.csv").read_text() and (tmp_path / "all.csv").stat().st_mode & 0o077 == 0
    assert "add --yes" in cli("clinic", "remove", "2002", *STORE).stderr
    assert run("remove", "2002", "--yes")["calls"] == 1
    assert run("list") == []


def test_tables_mark_the_unconfirmed_and_keep_a_phone_number_whole(cli, clinic):
    assert "02079460001  hypertension-log  never" in cli("clinic", "overdue", *STORE).stdout
    cli("chat", PRESSURE, *STORE, "--patient", "2001", "--json", stdin='{"text": "270 over 100"}\n')
    assert "UNCONFIRMED: Severe blood pressure" in cli("clinic", "alerts", *STORE).stdout


def test_a_plan_of_ones_own_is_named_by_its_file(cli, tmp_path, clinic):
    plan = write_plan(tmp_path, BOILER_PLAN)
    assert cli("clinic", "enrol", "200100", "--domain", plan, *STORE).returncode == 0
    past_call(clinic.store, "200100", 40, "boiler", bar=1)
    assert "not known without --plan" in cli("clinic", "overdue", *STORE).stdout
    assert json.loads(cli("clinic", "overdue", "--plan", plan, "--json", *STORE).stdout)[0]["days_overdue"] == 10


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("clinic", "alerts", "--store", "stor.sqlite"), "there is no store here"),
        (("clinic", "export", "csv", "--out", "store.sqlite", "--force", *STORE), "the command's input"),
        (("clinic", "enrol", "2002", "--domain", SUGAR, "--pin", PIN, *STORE), "No such option"),
        (("chat", SUGAR, "--patient", "2001", *STORE), "no patient '2001' is enrolled in diabetes-log"),
        (("chat", "breast-referral", *STORE), "for a plan with a PIN"),
    ],
)
def test_refusals(cli, clinic, words, cause):
    done = cli(*words)
    assert done.returncode == 2 and cause in done.stderr
    assert len(clinic.patients()) == 1


def test_chat_with_a_store_knows_no_samples_and_counts_wrong_pins(cli, clinic):
    assert "What is your blood pressure" not in cli("chat", PRESSURE, *STORE, stdin="1001\n4821\n").stdout
    for _ in range(3):
        cli("chat", PRESSURE, *STORE, stdin="2001\n1111\n")
    assert clinic.patient("2001")["locked"]


def test_chat_without_a_store_masks_the_pin_even_in_a_reply_that_is_not_taken(cli):
    shown = cli("chat", PRESSURE, stdin=f"1001\n4821{' ' * 2000}\nit is 4821\n140 over 80\n").stdout
    assert "4821" not in shown and "Not taken" in shown and "U: 140 over 80" in shown


def test_a_terminal_hides_the_pin_and_a_killed_chat_loses_nothing(tmp_path, clinic):
    exchanges = [("U: ", "2001"), ("U (hidden): ", PIN), ("U: ", "190 over 100"), ("U: ", "")]
    shown = on_a_terminal(tmp_path, ["chat", PRESSURE, *STORE], exchanges)
    assert PIN not in shown and "190 over 100" in shown
    assert [call.facts for call in clinic.readings.calls(Scope())] == [{"systolic": 190, "diastolic": 100}]
    assert [alert["name"] for alert in clinic.alerts()] == ["severe_reading"]


def test_a_typed_pin_is_never_shown(tmp_path, clinic):
    exchanges = [("PIN: ", "7391"), ("again: ", "7391"), ("locked: no", "")]
    assert "7391" not in on_a_terminal(tmp_path, ["clinic", "reset-pin", "2001", "--ask-pin", *STORE], exchanges)
    assert signs_in(clinic, "2001", "7391")


DESK_PLAN = """
name: desk
lookups:
  shops: {rows: [{name: the Bakery, hours: at all hours}]}
data:
  account: {type: digits, length: [4, 4]}
  code: {type: pin, length: [4, 4], identifies: account}
  note: {type: text}
  open_at: {from: shops, column: hours, label: open}
  now: {type: text, external: true}
tasks:
  - {enquiry: message, ask: [note]}
  - {action: pass_on, after: [message], say: Thank you., alert: "Said {note}."}
"""


@pytest.fixture
def desk(cli, tmp_path):
    (tmp_path / "desk.yaml").write_text(DESK_PLAN)
    enrolled = cli("clinic", "enrol", "2001", "--domain", "desk.yaml", *STORE)
    assert enrolled.returncode == 0, enrolled.stderr
    return ("chat", "desk.yaml", "--patient", "2001", "--json", *STORE)


def test_an_alert_that_quotes_half_a_surrogate_pair_is_kept(cli, desk):
    assert cli(*desk, stdin=json.dumps({"text": "help \ud800 me"})).returncode == 0
    assert [alert["text"] for alert in json.loads(cli("clinic", "alerts", *STORE, "--json").stdout)] == [
        "Said help ? me."
    ]


def test_a_chat_for_a_named_patient_has_the_clock(cli, desk):
    assert json.loads(cli(*desk).stdout)["facts"].keys() == {"account", "now"}


def test_an_export_does_not_replace_the_plan_that_it_is_of(cli, desk, tmp_path):
    result = cli("clinic", "export", "csv", "--domain", "desk.yaml", "-o", "desk.yaml", "--force", *STORE)
    assert (result.returncode, (tmp_path / "desk.yaml").read_text()) == (2, DESK_PLAN)
