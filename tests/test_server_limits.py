"""Each of the server's limits, at it and past it."""

import json

import pytest
from building import build_domain
from clinic_cases import past_call
from fastapi.testclient import TestClient
from serving import OPERATOR, OPERATOR_TOKEN, enrol

from ontovox import OntovoxError
from ontovox.server import service as services
from ontovox.server.app import create_app
from ontovox.server.errors import Conflict, error_response
from ontovox.server.guards import Access
from ontovox.store import Store
from ontovox.store.dialogues import Writer


@pytest.fixture(scope="module")
def client(tmp_path_factory, referral):
    path = str(tmp_path_factory.mktemp("limits") / "store.sqlite")
    app = create_app([referral, "diabetes-log"], path, Access(None, OPERATOR_TOKEN))
    with TestClient(app, "http://localhost", headers=OPERATOR) as client:
        yield client


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "store.sqlite"))


REPLIES, START, LOG = "/api/dialogues/{}/replies", "/api/dialogues", {"domain": "diabetes-log"}
LIMITS = {
    "body": (262_144, REPLIES, lambda n: {"content": '{"text": "35"}'.ljust(n)}),
    "text": (2000, REPLIES, lambda n: {"json": {"text": "35".ljust(n)}}),
    "hypotheses": (100, REPLIES, lambda n: {"json": {"nbest": [{"text": "35"}] * n}}),
    "key": (255, REPLIES, lambda n: {"json": {"text": "35"}, "headers": {"Idempotency-Key": "k" * n}}),
    "caller": (64, START, lambda n: {"json": LOG | {"caller": "1" * n}}),
    "patient": (200, START, lambda n: {"json": LOG | {"known": {"patient": "1" * n}}}),
    "name": (
        200,
        "/clinic/api/patients",
        lambda n: {"json": {"id": str(n), "domains": [LOG["domain"]], "name": "a" * n}},
    ),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_request_at_a_limit_is_taken_and_one_past_it_is_told_the_limit(client, name):
    limit, path, request = LIMITS[name]
    path = path.format(client.post(START, json={"domain": "breast-referral"}).json()["id"])
    for size in (limit + 1, limit * 10):
        assert f"{limit:,}" in client.post(path, **request(size)).json()["error"]
    assert client.post(path, **request(limit)).is_success


def test_a_recording_past_the_limit_is_refused_before_it_is_heard(client):
    path = f"/api/dialogues/{client.post(START, json={'domain': 'breast-referral'}).json()['id']}/audio"
    assert [client.post(path, content=bytes(12 * 2**20 + more)).status_code for more in (0, 1)] == [400, 413]


@pytest.mark.parametrize(("items", "limit"), [(1, 5), (4, 12)])
def test_a_larger_plan_is_allowed_more_turns(store, tmp_path, monkeypatch, items, limit):
    monkeypatch.setattr(services, "MAX_TURNS", 5)
    data = {f"box{n}": {"type": "integer"} for n in range(items)}
    plan = {"name": "boxes", "data": data, "tasks": [{"enquiry": "count", "ask": list(data)}]}
    service = services.Service({"boxes": build_domain(tmp_path, json.dumps(plan))}, store)
    id, _ = service.start("boxes")
    for number in range(limit):
        service.reply(id, "start again" if number % 2 else "3")
    with pytest.raises(Conflict, match=f"limit of {limit} turns"):
        service.reply(id, "3")


def test_a_reply_that_is_always_overtaken_is_refused(store, referral, monkeypatch):
    service = services.Service({referral.name: referral}, store)
    id, _ = service.start(referral.name)
    append = Writer.append
    monkeypatch.setattr(Writer, "append", lambda self, turn, *more: append(self, turn._replace(number=9), *more))
    with pytest.raises(Conflict, match="too many replies"):
        service.reply(id, "35", turn=0)


def test_history_is_the_latest_400_calls(store):
    enrol(store)
    for days in range(401):
        past_call(store, "2001", days, weight=days)
    assert [facts["weight"] for _, facts in store.register.patient("2001").history] == list(range(400))[::-1]


def test_a_cause_that_is_cut_shows_it():
    shown = [json.loads(error_response(400, "a" * size).body)["error"] for size in (20_000, 20_001)]
    assert shown == ["a" * 20_000, "a" * 19_999 + "…"]


def test_a_token_has_16_characters():
    assert Access("a" * 16).token
    with pytest.raises(OntovoxError, match="at least 16"):
        Access("a" * 15)
