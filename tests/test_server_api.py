import json
import re

import pytest
from building import write_plan
from serving import OPERATOR, OPERATOR_TOKEN, Server, enrol, everything_in, rows

from ontovox import OntovoxError
from ontovox.api.loading import find_plan
from ontovox.server.guards import Access
from ontovox.speech import speak, wav_bytes
from ontovox.store import Store
from ontovox.store.schema import turns

TOKEN = "a-token-that-callers-hold"
ALARM = """
name: alarm
data: {rooms: {type: integer}, fire: {type: event}}
tasks:
  - {enquiry: count, ask: [rooms]}
  - {action: warn, trigger: fire, say: Get out.}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    domains = ["breast-referral", "genetic-risk", "diabetes-log", write_plan(folder, ALARM)]
    with Server(folder, *domains, "--recogniser", "pocketsphinx") as server:
        server.store = Store(server.store_url)
        enrol(server.store)
        yield server
        assert len(server.log.splitlines()) == 1, "nothing but the address is logged"


@pytest.fixture
def client(server):
    return server.client


def start(client, domain="breast-referral", headers=None, **options):
    answer = client.post("/api/dialogues", json={"domain": domain, **options}, headers=headers)
    assert answer.status_code == 200, answer.text
    return f"/api/dialogues/{answer.json()['id']}"


def test_a_dialogue_is_the_same_as_in_python(client, referral):
    options = {"tolerance": 3, "verify": "none", "known": {"sex": "female"}, "at": "skin_ulcer", "strict": False}
    url, dialogue = start(client, **options), referral.start(**options)
    assert client.get(url).json()["turn"] == dialogue.turn.as_json()
    for line in [{"text": "no"}, {"nbest": [{"text": "she is 35", "confidence": 0.9}]}, {"nbest": []}, {"text": ""}]:
        answer = client.post(f"{url}/replies", json=line).json()
        assert answer["turn"] == dialogue.apply(line).as_json()
        assert answer == client.get(url).json()
    assert (answer["number"], len(answer["id"])) == (4, 32)
    for format in ("jsgf", "srgs-xml", "srgs-abnf"):
        assert client.get(f"{url}/grammar", params={"format": format}).text == dialogue.grammar(format)


def test_a_body_is_read_whatever_its_content_type_or_byte_order_mark(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.post("/api/dialogues", content='\ufeff{"domain": "alarm"}\r\n', headers=form).json()["number"] == 0


@pytest.mark.parametrize(("body", "headers"), [({"turn": 0}, {}), ({}, {"Idempotency-Key": "first"})])
def test_a_retry_is_applied_once(client, body, headers):
    url = start(client, at="skin_ulcer")
    first, again, other = (
        client.post(f"{url}/replies", json={"text": text, **body}, headers=headers) for text in ("no", "no", "yes")
    )
    assert first.json() == again.json() == client.get(url).json()
    assert other.status_code == 409


def test_an_event(client):
    assert "Get out." in client.post(f"{start(client, 'alarm')}/events", json={"event": "fire"}).json()["turn"]["say"]


def test_an_audio_reply_and_its_retry(client):
    url, recording = start(client, at="skin_ulcer", tolerance=1, verify="none"), wav_bytes(speak("no she does not"))
    first, again = (client.post(f"{url}/audio?turn=0", content=recording).json() for _ in range(2))
    assert first == again
    assert (first["turn"]["facts"] | first["turn"]["pending"])["skin_ulcer"] is False
    assert first["nbest"][0]["text"].startswith("no")


def test_every_export(client):
    relatives = [{"relation": "mother", "cancers": [{"site": "breast", "age": 45, "bilateral": False}]}]
    url = start(client, "genetic-risk", known={"age": 41, "sex": "female", "own_cancer": False, "relatives": relatives})
    offered = client.get(f"{url}/exports").json()
    assert len(offered) == 7
    assert "self=YEAR" in client.get(f"{url}/exports/canrisk").json()["error"]
    for format in offered:
        answer = client.get(f"{url}/exports/{format['format']}?born=self=1980&born=mother=1955")
        assert answer.headers["content-type"].startswith(format["media_type"]) and answer.status_code == 200, (
            answer.text
        )


def test_deleting_leaves_no_trace_in_the_files(client, server):
    url = start(client)
    client.post(f"{url}/replies", json={"text": "xylophonist"})
    sealed = max(rows(server.store, turns), key=lambda row: row.taken_at).event

    def on_disk():
        return any(sealed.encode() in path.read_bytes() for path in server.folder.glob("store.sqlite*"))

    # Closing a file would drop this process's own locks on it.
    server.store.close()
    assert on_disk()
    assert client.delete(url).status_code == 204
    assert (client.get(url).status_code, on_disk()) == (404, False)


REFERRAL = {"domain": "breast-referral"}


@pytest.mark.parametrize(
    ("request_line", "body", "status", "cause"),
    [
        ("POST /api/dialogues", {}, 400, "domain"),
        ("POST /api/dialogues", {"domain": "breast-referal"}, 404, "did you mean 'breast-referral'"),
        ("POST /api/dialogues", {"domain": str(find_plan("breast-referral"))}, 404, "unknown domain"),
        ("POST /api/dialogues", {"domain": "hypertension-log"}, 404, "unknown domain"),
        ("POST /api/dialogues", REFERRAL | {"tolerance": 5}, 400, "tolerance"),
        ("POST /api/dialogues", REFERRAL | {"tolerance": True}, 400, "tolerance"),
        ("POST /api/dialogues", REFERRAL | {"verify": "often"}, 400, "verification"),
        ("POST /api/dialogues", REFERRAL | {"at": "elbow"}, 400, "elbow"),
        ("POST /api/dialogues", REFERRAL | {"register": 1}, 400, "unknown field 'register'"),
        ("POST /api/dialogues", REFERRAL | {"known": {"age": {"a": []}}}, 400, "age"),
        ("POST /api/dialogues", REFERRAL | {"known": {"age": 10**400}}, 400, "age"),
        ("POST /api/dialogues", {"domain": "diabetes-log", "known": {"patient": "2001"}}, 401, "operator"),
        ("POST /api/dialogues", {"domain": "diabetes-log", "known": {"glucose_limit": 30}}, 401, "operator"),
        ("POST /api/dialogues", {"domain": "diabetes-log", "known": {"last_weight": 80}}, 401, "operator"),
        ("POST /api/dialogues", {"domain": "diabetes-log", "known": {"pin": True}}, 401, "operator"),
        ("GET /api/dialogues", None, 405, "Not Allowed"),
        ("GET /api/dialogues/%00%ff", None, 404, "no such dialogue"),
        ("POST /api/dialogues/nobody/replies", {"text": "no"}, 404, "no such dialogue"),
        ("POST {}/replies", b"", 400, "not JSON"),
        ("POST {}/replies", b'{"text": "caf\xe9"}', 400, "UTF-8"),
        ("POST {}/replies", b'{"text": "\\ud800"}', 400, "not JSON"),
        pytest.param("POST {}/replies", b"[" * 100_000, 400, "recursion", id="nested"),
        ("POST {}/replies", b'{"nbest": [{"text": "no", "confidence": NaN}]}', 400, "not JSON"),
        ("POST {}/replies", ["no"], 400, "object"),
        ("POST {}/replies", {}, 400, "text"),
        ("POST {}/replies", {"text": 35}, 400, "string"),
        ("POST {}/replies", {"text": "no", "nbest": []}, 400, "not both"),
        ("POST {}/replies", {"nbest": [{"text": "no", "confidence": 2}]}, 400, "nbest.0.confidence"),
        ("POST {}/replies", {"nbest": [{"text": "no", "confidence": 10**400}]}, 400, "nbest.0.confidence"),
        ("POST {}/replies", {"text": "no", "turn": 10**30}, 409, "the latest is 0"),
        ("POST {}/replies", {"sign_in": {"facts": {"patient": "2001"}}}, 400, "unknown field"),
        ("POST {}/replies", {"text": "no " * 1000}, 400, "limit is 2,000"),
        ("POST {}/replies", {"text": "no " * 100_000}, 413, "limit"),
        ("POST {}/events", {"event": "age"}, 400, "not an event"),
        ("POST {}/audio", b"not sound", 400, "not a WAV"),
        ("POST {}/audio?turn=first", b"", 400, "turn"),
        ("GET {}/grammar?format=bnf", None, 400, "bnf"),
        ("GET {}/exports/pdf", None, 400, "unknown format"),
        ("GET {}/exports/pedigree", None, 400, "family"),
        ("GET {}/exports/html?born=self=80", None, 400, "four digits"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(client, server, request_line, body, status, cause):
    method, path = request_line.format(start(client)).split()
    before = everything_in(server.store)
    answer = client.request(method, path, content=body if isinstance(body, bytes | None) else json.dumps(body))
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text
    assert everything_in(server.store) == before


def test_a_body_of_undeclared_length_is_limited_too(client):
    assert client.post("/api/dialogues", content=(b" " * 100_000 for _ in range(3))).status_code == 413


def test_only_the_operator_can_skip_the_pin(client):
    vouched = client.get(start(client, "diabetes-log", OPERATOR, known={"patient": "2001"})).json()
    assert vouched["turn"]["about"] == ["weight"]
    for nobody in ("", None, "\0", ["2001"]):
        body = {"domain": "diabetes-log", "known": {"patient": nobody}}
        assert client.post("/api/dialogues", json=body, headers=OPERATOR).json()["error"].endswith("a patient's id")
    url = start(client, "diabetes-log", known={"weight": 80}, caller="2001", at="glucose")
    assert (client.get(url).json()["turn"]["about"], client.get(f"{url}/exports/json").json()["facts"]) == (["pin"], {})
    assert client.post(f"{url}/events", json={"event": "pin"}).status_code == 401
    assert client.post(f"{url}/replies", json={"text": "5836"}).json()["turn"]["about"] == ["glucose"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]:1"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Host": "other.example@localhost"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    answer = client.get("/api/domains", headers=headers)
    assert answer.status_code == status
    assert (answer.headers["cache-control"], answer.headers["x-content-type-options"]) == ("no-store", "nosniff")
    assert "default-src 'self'" in answer.headers["content-security-policy"]


def test_the_docs_use_nothing_from_outside(client):
    page = client.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert "://" not in page and [client.get(asset).status_code for asset in assets] == [200] * 3
    body = client.get("/openapi.json").json()["paths"]["/api/dialogues/{id}/replies"]["post"]["requestBody"]
    assert "nbest" in body["content"]["application/json"]["schema"]["properties"]


def test_a_token_guards_everything_and_is_not_the_operators(tmp_path):
    with Server(tmp_path, "diabetes-log", "--allow-host", "Clinic.example", env={"ONTOVOX_TOKEN": TOKEN}) as server:
        client, caller = server.client, {"Authorization": f"Bearer {TOKEN}"}
        for wrong in ("", f"Bearer {TOKEN}x", "Basic !", "Basic é".encode("latin-1"), TOKEN):
            assert client.get("/docs", headers={"Authorization": wrong}).status_code == 401
        assert client.get("/docs", auth=("anyone", TOKEN), headers={"Host": "clinic.example"}).status_code == 200
        assert client.get("/docs", headers=caller | {"Host": "other.example"}).status_code == 400
        vouching = {"domain": "diabetes-log", "known": {"patient": "2001"}}
        assert client.post("/api/dialogues", json=vouching, headers=caller).status_code == 401
        assert client.post("/api/dialogues", json=vouching, auth=("nurse", OPERATOR_TOKEN)).status_code == 200


@pytest.mark.parametrize(
    ("access", "cause"),
    [
        ({"hosts": ("0.0.0.0",)}, "set ONTOVOX_TOKEN"),
        ({"hosts": ("",)}, "set ONTOVOX_TOKEN"),
        ({"hosts": ("127.0.0.1", "clinic.example"), "operator_token": TOKEN}, "set ONTOVOX_TOKEN"),
        ({"token": "short"}, "at least 16"),
        ({"token": TOKEN, "operator_token": TOKEN}, "must differ"),
    ],
)
def test_unsafe_settings_are_refused(access, cause):
    with pytest.raises(OntovoxError, match=cause):
        Access(**access)
