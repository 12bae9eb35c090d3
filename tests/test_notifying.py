import re
import time
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest
from clinic_cases import PIN, PRESSURE, SUGAR, call, clinic_of
from listening import SECRET, Hook, eventually, hook  # noqa: F401
from serving import Server, enrol, everything_in, rows

from ontovox import OntovoxError
from ontovox.api.alerts import Alert
from ontovox.server.running import _link
from ontovox.store import Store, outbox
from ontovox.store.findings import Findings
from ontovox.store.notifying import Notifier, Notifying
from ontovox.store.outbox import Outbox
from ontovox.store.schema import alerts, notices, now

pytest.importorskip("apprise", reason="needs the notify extra")
# ruff: noqa: F811


@contextmanager
def notifying(store, *hooks, **options):
    notifier = Notifier(Notifying([own.url for own in hooks], **options))
    notifier.start(store)
    try:
        yield notifier
    finally:
        notifier.stop()


def raise_alert(store, dialogue="a", text="Glucose 2.1", severity="urgent"):
    with store.writing() as connection:
        Findings("7654321", alerts=(Alert("low_sugar", text, True, severity),)).write(connection, dialogue, SUGAR)


def hypo(server):
    id = server.client.post("/api/dialogues", json={"domain": SUGAR}).json()["id"]
    for text in ("2001", PIN, "80 kilos", "2.1 mmol/L"):
        assert server.client.post(f"/api/dialogues/{id}/replies", json={"text": text}).status_code == 200


def test_a_message_has_the_severity_and_a_link_and_nothing_else(store, hook):
    with notifying(store, hook, link="https://clinic.example/") as notifier:
        raise_alert(store, severity="emergency")
        eventually(notifier.has_sent_all)
    assert hook.messages == [
        "Ontovox: emergency alert\nAn alert is waiting. Severity: emergency. https://clinic.example/clinic#alert-1"
    ]
    assert SECRET not in everything_in(store)


def test_detail_is_added_when_asked_for(store, hook):
    raise_alert(store)
    with notifying(store, hook, detail=True) as notifier:
        eventually(notifier.has_sent_all)
    assert hook.messages[0].endswith("Patient 7654321, diabetes-log: Glucose 2.1")


def test_an_alert_is_sent_again_only_when_it_changes(store, hook):
    with notifying(store, hook, detail=True) as notifier:
        for text in ("2.1", "2.1", "1.9"):
            raise_alert(store, text=text)
            eventually(notifier.has_sent_all)
        clinic_of(store).acknowledge(1, "Nurse")
        raise_alert(store, text="1.5")
        eventually(notifier.has_sent_all)
    assert [message[-3:] for message in hook.messages] == ["2.1", "1.9", "1.5"]


def test_a_change_during_delivery_is_still_owed(store):
    raise_alert(store)
    box = Outbox(store, "somewhere")
    claim = box.claim()
    raise_alert(store, text="Glucose 1.9")
    box.settle(claim, sent=True)
    assert [alert.text for alert in box.claim().alerts] == ["Glucose 1.9"]


def test_a_claim_keeps_others_off_until_it_lapses(store, monkeypatch):
    raise_alert(store)
    assert Outbox(store, "somewhere").claim()
    assert not Outbox(store, "somewhere").claim()
    monkeypatch.setattr(outbox, "now", lambda: now() + outbox.LEASE)
    assert Outbox(store, "somewhere").claim().tries == 2


def test_retries_back_off_and_never_end(store, monkeypatch):
    raise_alert(store)
    box, moment, pauses = Outbox(store, "somewhere"), now(), []
    monkeypatch.setattr(outbox, "now", lambda: moment)
    for _ in range(8):
        box.settle(box.claim(), sent=False)
        assert not box.claim()
        pauses.append((rows(store, notices)[0].due_at - moment) / timedelta(seconds=1))
        moment += timedelta(seconds=pauses[-1])
    assert pauses == [2, 4, 8, 16, 32, 60, 60, 60]


def test_a_destination_that_is_down_is_retried_alone(store, hook, caplog):
    with closing(Hook()) as down:
        down.status = 500
        with notifying(store, down, hook) as notifier:
            raise_alert(store)
            eventually(lambda: hook.messages and down.tries)
            down.status = 200
            eventually(notifier.has_sent_all)
    assert (len(hook.tries), len(down.messages)) == (1, 1)
    assert "notification URL 1" in caplog.text and SECRET not in caplog.text


def test_old_open_alerts_share_one_message_and_acknowledged_ones_are_left(store, hook):
    for number in range(40):
        raise_alert(store, str(number), severity="emergency" if number == 30 else "routine")
    clinic_of(store).acknowledge(1, "Nurse")
    with notifying(store, hook) as notifier:
        eventually(notifier.has_sent_all)
    [message] = hook.messages
    assert message.startswith("Ontovox: emergency alert\n39 alerts are waiting: 1 emergency, 38 routine. http")


def test_several_senders_send_each_alert_once(store, store_url, hook):
    with closing(Store(store_url)) as other, notifying(store, hook) as notifier, notifying(other, hook):
        for batch in range(3):
            for number in range(5):
                raise_alert(store, f"{batch} {number}")
            eventually(notifier.has_sent_all)
    assert sorted(int(re.search(r"#alert-(\d+)", message)[1]) for message in hook.messages) == list(range(1, 16))


def test_a_patient_whose_alert_was_sent_can_be_removed(store, hook):
    clinic = clinic_of(store)
    enrol(store)
    call(clinic, PRESSURE, "2001", PIN, "190 over 110")
    with notifying(store, hook) as notifier:
        eventually(notifier.has_sent_all)
    assert rows(store, notices)
    clinic.remove("2001")
    assert rows(store, notices) == []


def test_an_alert_outlives_a_crash_and_holds_up_no_turn(tmp_path, hook):
    hook.status = 500
    with Server(tmp_path, SUGAR, "--notify", hook.url) as server, closing(Store(server.store_url)) as store:
        enrol(store)
        hook.open.clear()
        hypo(server)
        assert not hook.messages
        hook.open.set()
        eventually(lambda: "will be retried" in server.log)
        count = len(rows(store, alerts))
    hook.status = 200
    with Server(tmp_path, SUGAR, "--workers", 2, env={"ONTOVOX_NOTIFY": hook.url}) as again:
        eventually(lambda: len(hook.messages) >= count)
        time.sleep(2)
    assert len(hook.messages) == count
    assert f"{again.url}/clinic#alert-" in hook.messages[0]
    assert SECRET not in server.log + again.log


@pytest.mark.parametrize("url", [f"nonsense://me:{SECRET}@127.0.0.1", SECRET, f"mailto://:{SECRET}@", ""])
def test_a_bad_url_is_refused_and_not_shown(url, hook):
    with pytest.raises(OntovoxError, match="notification URL 2 is not one") as refused:
        Notifier(Notifying([hook.url, url]))
    assert SECRET not in str(refused.value)


@pytest.mark.parametrize("command", ["serve", "chat"])
def test_a_bad_url_stops_the_command_at_once(cli, tmp_path, command):
    Store(str(tmp_path / "store.sqlite")).close()
    port = ["--port", 0] if command == "serve" else []
    done = cli(command, SUGAR, *port, "--store", "store.sqlite", "--notify", f"nonsense://{SECRET}")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "notification URL 1" in done.stderr and SECRET not in done.stderr


def test_the_link_is_to_where_staff_reach_the_server():
    assert _link("http", "127.0.0.1", 81, ["127.0.0.1"]) == "http://127.0.0.1:81"
    assert _link("http", "127.0.0.1", 81, ["127.0.0.1", "clinic.example"]) == "https://clinic.example"
    assert _link("http", "0.0.0.0", 81, ["0.0.0.0", "clinic.example"]) == "http://clinic.example:81"
    assert _link("https", "0.0.0.0", 81, ["0.0.0.0", "clinic.example"]) == "https://clinic.example:81"
    with pytest.raises(OntovoxError, match="--notify-link"):
        _link("http", "0.0.0.0", 81, ["0.0.0.0"])


def test_a_terminal_waits_for_delivery_or_says_that_it_failed(cli, tmp_path, hook):
    enrol(str(tmp_path / "store.sqlite"))
    arguments = "chat", PRESSURE, "--store", "store.sqlite", "--patient", "2001", "--notify", hook.url
    hook.status = 500
    failed = cli(*arguments, stdin="190 over 110\n")
    assert (failed.returncode, "has not been sent" in failed.stderr, SECRET in failed.stderr) == (0, True, False)
    hook.status = 200
    with closing(Store(str(tmp_path / "store.sqlite"))) as store, store.writing() as connection:
        connection.execute(notices.update().values(due_at=now()))
    assert cli(*arguments, stdin="200 over 110\n").stderr == ""
    assert len(hook.messages) == 2


def test_a_terminal_needs_a_store_to_notify_from(cli, hook, monkeypatch):
    assert "needs --store" in cli("chat", PRESSURE, "--notify", hook.url).stderr
    monkeypatch.setenv("ONTOVOX_NOTIFY", hook.url)
    assert cli("chat", PRESSURE).returncode == 0
