"""Serving other computers: TLS, limits on each client, locks that spare the patient, and expiry."""

import datetime as dt
import ssl

import httpx
import pytest
from fastapi.testclient import TestClient
from serving import OPERATOR, OPERATOR_TOKEN, Server, enrol, rows, write_certificate
from sqlalchemy import update

from ontovox import OntovoxError
from ontovox.register import Refusal
from ontovox.server.app import create_app
from ontovox.server.clients import client_at
from ontovox.server.guards import Access
from ontovox.server.service import Service
from ontovox.store.expiry import expire
from ontovox.store.register import CallRegister
from ontovox.store.schema import dialogues, now, patients, turns

TOKEN = "the-token-of-these-tests"
START = {"domain": "breast-referral"}


def app_for(tmp_path, domain, hosts=("clinic.example",), **limits):
    return create_app([domain], str(tmp_path / "store.sqlite"), Access(TOKEN, OPERATOR_TOKEN, hosts, **limits))


def visitor(app, address):
    return TestClient(app, "http://localhost", headers={"Authorization": f"Bearer {TOKEN}"}, client=(address, 1))


def test_each_client_may_start_only_so_many_dialogues_off_loopback(tmp_path, referral):
    app = app_for(tmp_path, referral)
    stranger = visitor(app, "192.0.2.1")
    answers = [stranger.post("/api/dialogues", json=START) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60 and "emergency services" in answers[-1].json()["say"]
    assert stranger.get("/vxml/breast-referral").status_code == 429
    assert stranger.post(f"/api/dialogues/{answers[0].json()['id']}/replies", json={"text": "35"}).status_code == 200
    assert stranger.post("/api/dialogues", json=START, headers=OPERATOR).status_code == 200
    assert visitor(app, "192.0.2.2").post("/api/dialogues", json=START).status_code == 200
    assert len(rows(app.state.service.store, dialogues)) == 22


@pytest.mark.parametrize("options", [{"hosts": ("127.0.0.1",)}, {"start_limit": "off"}])
def test_there_is_no_limit_on_loopback_or_when_it_is_off(tmp_path, referral, options):
    caller = visitor(app_for(tmp_path, referral, **options), "127.0.0.1")
    assert {caller.post("/api/dialogues", json=START).status_code for _ in range(22)} == {200}


def test_guesses_at_the_token_count_as_requests(tmp_path, referral):
    stranger = visitor(app_for(tmp_path, referral, rate_limit="2/hour"), "192.0.2.1")
    statuses = [stranger.get("/api/domains", headers={"Authorization": "Bearer x"}).status_code for _ in range(3)]
    assert statuses == [401, 401, 429]


@pytest.mark.parametrize("rates", ["lots", "0/minute"])
def test_a_limit_that_cannot_be_read_is_refused(tmp_path, referral, rates):
    with pytest.raises(OntovoxError, match="limit of requests must be like"):
        app_for(tmp_path, referral, rate_limit=rates)


def test_an_ipv6_network_is_one_client():
    assert client_at("2001:db8::1") == client_at("2001:db8::2") != client_at("2001:db8:0:1::1")
    assert client_at("::ffff:192.0.2.1") == client_at("192.0.2.1") == "192.0.2.1"


def test_a_stranger_locks_out_only_themselves(tmp_path):
    app = app_for(tmp_path, "diabetes-log")
    enrol(app.state.service.store)

    def signs_in(address, pin):
        caller = visitor(app, address)
        id = caller.post("/api/dialogues", json={"domain": "diabetes-log", "caller": "2001"}).json()["id"]
        return "pin" not in caller.post(f"/api/dialogues/{id}/replies", json={"text": pin}).json()["turn"]["about"]

    assert not any(signs_in("192.0.2.1", pin) for pin in ("1111", "2222", "3333", "5836"))
    assert signs_in("192.0.2.2", "5836")


def tries(store, address, *pins, line=None):
    """Whether the last PIN was accepted."""
    for pin in pins:
        register = CallRegister(store.engine, "diabetes-log", address, line)
        answer = register.sign_in("2001", pin)
        with store.writing() as connection:
            counted = register.guess and register.guess.count(connection)
    return bool(counted) and answer is not Refusal.WRONG


def test_guessing_from_many_addresses_leaves_the_patient_their_usual_one(store):
    enrol(store)
    assert tries(store, "home", "5836")
    assert not any(tries(store, address, "1111") for address in "abc")
    assert not tries(store, "d", "5836")
    assert tries(store, "home", "1111", "5836")


def test_the_patients_own_phone_is_not_locked_with_the_platforms_other_calls(store):
    enrol(store, phone="01632 960000")
    assert not tries(store, "platform", "1111", "2222", "3333", "5836", line="01632 960999")
    assert tries(store, "platform", "5836", line="01632960000")


def test_a_stranger_cannot_prolong_a_lock_that_the_patient_caused(store):
    enrol(store)
    assert not tries(store, "home", "1111", "2222", "3333", "5836")
    with store.writing() as connection:
        connection.execute(update(patients).values(locked_until=now()))
    assert not tries(store, "stranger", "1111")
    assert tries(store, "home", "5836")


def test_only_a_dialogue_with_no_reply_expires_unless_there_is_a_retention_period(store, referral):
    service = Service({referral.name: referral}, store)
    _, answered, resumed = (service.start(referral.name)[0] for _ in range(3))
    service.reply(answered, "she is 35")
    with store.writing() as connection:
        connection.execute(update(dialogues).values(started_at=now() - dt.timedelta(days=400)))
        connection.execute(update(turns).values(taken_at=now() - dt.timedelta(days=400)))
    service.reply(resumed, "she is 36")
    fresh = service.start(referral.name)[0]
    assert (expire(store, None), expire(store, 401)) == (1, 0)
    assert service.document(answered)["facts"] == {"age": 35}
    assert expire(store, 30) == 1
    assert (service.head(resumed).latest, service.head(fresh).latest, len(rows(store, turns))) == (1, 0, 3)


def test_it_serves_https(tmp_path):
    write_certificate(tmp_path)
    with Server(tmp_path, "breast-referral", "--tls-cert", "cert.pem", "--tls-key", "key.pem") as server:
        trusting = ssl.create_default_context(cafile=tmp_path / "cert.pem")
        assert server.url.startswith("https://")
        assert httpx.post(f"{server.url}/api/dialogues", json=START, verify=trusting, trust_env=False).is_success


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--tls-cert", "cert.pem"], "cert.pem: TLS needs a certificate and its own private key"),
        (["--tls-cert", "cert.pem", "--tls-key", "lost.pem"], "lost.pem"),
        (["--tls-key", "key.pem"], "needs --tls-cert"),
    ],
)
def test_unusable_tls_files_are_named(cli, tmp_path, options, cause):
    write_certificate(tmp_path)
    ran = cli("serve", "breast-referral", "--store", "store.sqlite", *options)
    assert ran.returncode and cause in ran.stderr and "Traceback" not in ran.stderr
