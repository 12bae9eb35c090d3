"""Whatever a request holds, the server answers it or refuses it with a cause."""

import json
import os
import re
from urllib.parse import quote, urlencode

import pytest
from building import write_plan
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from serving import OPERATOR, OPERATOR_TOKEN, enrol

from ontovox.server.app import create_app
from ontovox.server.guards import Access

EXAMPLES = int(os.environ.get("ONTOVOX_FUZZ_EXAMPLES", 60))
DIARY = """
name: diary
every_days: 1
data:
  account: {type: digits, length: [4, 4]}
  code: {type: pin, length: [4, 4], identifies: account}
  limit: {type: number, unit: kg, default: 5}
  motto: {type: text, external: true}
  note: {type: text}
  load: {type: number, unit: kg, target: {under: limit}}
  day: {type: date}
  fire: {type: event}
tasks:
  - {enquiry: log, ask: [note, load, day]}
  - {action: tell, trigger: known(note), say: Noted., alert: "Said {note}."}
"""
DOMAINS = ["diary", "breast-referral", "genetic-risk", "campus"]
ITEMS = ["account", "limit", "motto", "note", "load", "day", "fire", "age", "sex", "relatives", "breast_lump", "now"]
MEMBERS = ["relation", "side", "cancers", "site", "age"]
WORDS = ["yes", "no", "80", "1e308", "go back", "my aunt", "aunt", "breast", "female", "2001", "5836", "0001-01-01"]

TEXT = st.one_of(
    st.sampled_from([*WORDS, "", "\0", "a\0b", "\ud800", "9" * 400, "self=1980", "9999-12-31", "-1", "²", "nan"]),
    st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join),
    st.text(max_size=12),
)
NUMBERS = st.integers(-2, 5) | st.integers() | st.floats() | st.sampled_from([2**31, 2**63, 10**400, 1e308, 5e-324])
ANY = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(MEMBERS), inner, max_size=3),
    max_leaves=6,
)
FACTS = st.dictionaries(st.sampled_from(ITEMS), ANY, max_size=2)


def body(required=None, **optional):
    """Mostly of the right shape, so that it gets past the first check."""
    fields = st.fixed_dictionaries(required or {}, optional=optional)
    names = st.sampled_from([*(required or {}), *optional, "other"])
    spoilt = st.builds(lambda good, name, value: good | {name: value}, fields, names, ANY)
    return st.one_of(fields, fields.map(dict), spoilt).map(json.dumps)


def form(*names):
    return st.dictionaries(st.sampled_from(names), TEXT | NUMBERS | st.sampled_from(DOMAINS), max_size=3).map(
        lambda fields: urlencode(fields, errors="surrogatepass")
    )


def request(method, path, query=None, content=None):
    return st.tuples(
        st.just(method),
        st.just(path),
        st.just("") if query is None else query,
        st.none() if content is None else content,
    )


def one_of(*texts):
    return st.sampled_from(texts)


DOMAIN, NBEST = st.sampled_from(DOMAINS), st.lists(st.fixed_dictionaries({"text": TEXT, "confidence": st.floats(0, 1)}))
PATIENT = {"domains": st.lists(DOMAIN, max_size=1), "name": TEXT, "phone": TEXT, "record": FACTS}
START = body({"domain": DOMAIN}, tolerance=NUMBERS, at=st.sampled_from(ITEMS), known=FACTS, caller=TEXT)
REPLY = body({"text": TEXT}, heard=NUMBERS) | body({"nbest": NBEST}, turn=NUMBERS)
SCOPE, PAGING = form("patient", "domain", "since"), form("search", "limit", "offset", "page", "days", "open", "patient")
FIELDS = form("id", "name", "phone", "pin", "domain", "by", "back", "raised_at", "record.limit", "record.motto")
LETTER = st.dictionaries(st.sampled_from(["patient.name", "patient.born", "to.address", "x"]), TEXT)
CHANGES = st.one_of(
    request("POST", "/api/dialogues", content=START),
    request("POST", "/api/dialogues/{id}/replies", content=REPLY),
    request("POST", "/api/dialogues/{id}/replies", content=body({"text": TEXT})),
    request("POST", "/api/dialogues/{id}/events", content=body({"event": st.sampled_from(ITEMS)}, turn=NUMBERS)),
    request("POST", "/api/dialogues/{id}/audio", form("turn", "heard"), st.binary(max_size=60)),
    request("POST", "/api/dialogues/{text}/hang-up"),
    request("GET", "/api/dialogues/{id}/grammar", form("format")),
    request("GET", "/api/dialogues/{id}/exports/canrisk", form("born", "detail")),
    request("GET", "/api/dialogues/{id}/exports/{text}"),
    request("POST", "/api/dialogues/{id}/exports/letter", content=body(details=LETTER, born=FACTS)),
    request("POST", "/inspector/dialogues/{id}/replay", content=body(tolerance=NUMBERS, verify=one_of("none", ""))),
    request("GET", "/vxml/diary", form("caller", "tolerance", "verify")),
    request("POST", "/vxml/calls/{id}/0", form("event"), form("utterance", "confidence", "inputmode", "markname")),
    request("POST", "/clinic/api/patients", content=body({"id": one_of("2002", "2003"), **PATIENT}, pin=TEXT)),
    request("PATCH", "/clinic/api/patients/2001", content=body(record=FACTS, name=TEXT, phone=TEXT)),
    request("POST", "/clinic/api/alerts/{text}/acknowledge", content=body({"by": TEXT}, raised_at=TEXT)),
    *(request("GET", f"/clinic{path}", PAGING) for path in ("", "/patients", "/api/patients", "/api/alerts")),
    *(request("GET", f"/clinic{path}", SCOPE) for path in ("/api/exports/csv", "/api/patients/2001/plot.svg")),
    *(request("GET", f"/clinic{path}", PAGING) for path in ("/patients/{text}", "/api/patients/{text}/readings")),
    *(request("POST", f"/clinic{path}", content=FIELDS) for path in ("/enrol", "/alerts/1", "/patients/{text}/change")),
)
READS = [
    *(f"/api/dialogues/{{id}}/exports/{format}" for format in ("json", "html", "fhir", "pedigree", "fhir-family")),
    *(f"/inspector/dialogues/{{id}}{part}" for part in ("", "/script")),
    "/page/dialogues/{id}",
    *(f"/clinic{path}" for path in ("", "/overdue", "/patients/2001", "/api/alerts", "/api/patients")),
    *(f"/clinic/api/{path}" for path in ("exports/csv", "exports/fhir", "patients/2001/readings")),
]


@pytest.fixture
def client(store_url, tmp_path, referral, genetics):
    domains = [write_plan(tmp_path, DIARY), referral, genetics, "campus"]
    app = create_app(domains, store_url, Access(None, OPERATOR_TOKEN), "pocketsphinx")
    enrol(app.state.service.store, domains=["diary"])
    with TestClient(app, "http://localhost", headers=OPERATOR, follow_redirects=False) as client:
        client.form_key = re.search(r'name="key" value="(\w+)"', client.get("/clinic/enrol").text)[1]
        yield client


def send(client, method, path, content=None):
    answer = client.request(method, path, content=content)
    assert answer.status_code < 500, (method, path, content)
    if answer.status_code >= 400 and "json" in answer.headers["content-type"]:
        assert answer.json()["error"]
    return answer


@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(DOMAIN, st.lists(TEXT, max_size=3), st.lists(CHANGES, max_size=6), TEXT, st.sets(one_of(*READS), max_size=4))
def test_no_request_makes_the_server_fail(client, domain, replies, changes, text, reads):
    opening = {"domain": domain, "verify": "none", "known": {"account": "2001"} if domain == "diary" else {}}
    id = client.post("/api/dialogues", json=opening).json()["id"]
    for reply in replies:
        send(client, "POST", f"/api/dialogues/{id}/replies", json.dumps({"text": reply}))
    for method, path, query, content in changes:
        if method == "POST" and re.match("/clinic/(?!api)", path):
            content += f"&key={client.form_key}"
        path = path.format(id=id, text=quote(text, safe="", errors="surrogatepass"))
        answer = send(client, method, f"{path}?{query}", content)
        if path == "/api/dialogues" and answer.is_success:
            id = answer.json()["id"]
    for path in sorted(reads):
        send(client, "GET", path.format(id=id))
