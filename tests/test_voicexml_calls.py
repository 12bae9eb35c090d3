"""Whole calls to a real server, by a browser that knows only the documents."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import etree
from serving import Server, enrol
from sqlalchemy import select
from voicexml_client import Call, evaluator, text_of, vxml_schema  # noqa: F401

import ontovox
from ontovox.store import Store
from ontovox.store.schema import alerts, patients
from ontovox.telephony.speakable import speakable

PIN = "58367194"
SPOKEN_PIN = "five eight three six seven one nine four"
APOLOGY = "Sorry, this call cannot go on."

# What to say or key when the question holds some words; a list is for successive askings. Any other question gets no.
CALLS = {
    "breast-referral": (
        [("age", "fifty two", "52#"), ("sex", "female", "female"), ("breast lump", "yes", "yes")],
        {"age": 52, "sex": "female", "breast_lump": True, "skin_ulcer": False},
        "urgent referral",
    ),
    "genetic-risk": (
        [
            ("How old are you", "forty one", "41#"),
            ("born", "female", "female"),
            ("your family had cancer", "my mother", "yes"),
            ("related", None, "mother"),
            ("kind of cancer", "breast cancer", "breast"),
            ("was found", "thirty five", "35#"),
        ],
        {
            "age": 41,
            "relatives": [
                {
                    "relation": "mother",
                    "side": "maternal",
                    "cancers": [{"site": "breast", "age": 35, "bilateral": False}],
                }
            ],
        },
        "This is not a diagnosis",
    ),
    "diabetes-log": (
        [
            ("weight", "twelve stone six", "12*6#"),
            ("blood sugar", "seven point two millimoles per litre", "7*2#"),
            ("blood pressure", "one sixty over eighty six", "160*86#"),
        ],
        {"weight": 78.9, "glucose": 7.2, "systolic": 160, "diastolic": 86},
        "above your target",
    ),
    "hypertension-log": (
        [
            ("medication", "yes", "yes"),
            ("blood pressure", "one twenty eight over seventy nine", "128*79#"),
            ("pulse", "seventy two", "72#"),
            ("weight", "eighty point five kilograms", "80*5#"),
        ],
        {
            "systolic": 128,
            "diastolic": 79,
            "pulse": 72,
            "weight": 80.5,
            "medication_taken": True,
            "side_effects": False,
        },
        "within your target",
    ),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("calls"), "--pace", "stepwise") as server:
        for id in ("2002", "2003"):
            enrol(server.store_url, id, PIN, phone=f"4477009{id}0")
        yield server


@pytest.fixture
def ring(server, vxml_schema, evaluator):  # noqa: F811
    def ring(path, send=lambda method, url, fields: server.client.request(method, url, data=fields), **platform):
        return Call(send, f"{server.url}/vxml/{path}", vxml_schema, evaluator, **platform)

    return ring


def address(call):
    return re.search(r'next="([^"?]+)"', call.documents[0])[1]


def stored(server, call):
    return server.client.get(f"/api/dialogues/{address(call).split('/')[-2]}").json()


def rows(server, query):
    store = Store(server.store_url)
    with store.engine.connect() as connection:
        found = connection.execute(query).all()
    store.close()
    return found


@pytest.mark.parametrize("mode", ["voice", "keypad"])
@pytest.mark.parametrize("domain", CALLS)
def test_a_whole_call(server, ring, domain, mode):
    answers, facts, advice = CALLS[domain]
    digit = list(CALLS).index(domain) + 1
    patient = f"{digit}00{1 if mode == 'voice' else 2}"
    enrol(server.store_url, f"9{patient}", PIN, record={"glucose_unit": "mmol/L"})
    spoken = " ".join(["oh", "one", "two", "three", "four"][int(key)] for key in patient)
    answers = [*answers, ("patient number", f"nine {spoken}", f"9{patient}#"), ("PIN", SPOKEN_PIN, f"{PIN}#")]
    call, played = ring(domain), ""
    while not call.ended:
        assert len(call.documents) < 40
        played += call.heard
        question = re.findall(r"[^.?]*\?", call.heard)[-1]
        usual = "yes" if re.search("right|correct", question) else "no"
        words, keys = next(((words, keys) for cue, words, keys in answers if cue in question), (usual, usual))
        if mode == "voice":
            call.say(words)
        elif keys.endswith("#"):
            call.press(keys)
        else:
            call.choose(keys)
    played += call.heard
    turn = stored(server, call)["turn"]
    assert turn["done"]
    assert {name: turn["facts"][name] for name in facts} == facts
    assert advice in played
    assert not re.search(r"Sorry|mmol/L|mmHg|\bkg\b|bpm", played)
    modes = {fields["inputmode"] for _, url, fields in call.requests[1:] if not url.endswith("/check")}
    assert modes == {"VOICE" if mode == "voice" else "DTMF"}
    seen = " ".join([*call.documents, *(url for _, url, _ in call.requests), server.log])
    assert not any(form in seen for form in (PIN, " ".join(PIN), SPOKEN_PIN))


@pytest.mark.parametrize(("patient", "sure"), [("2002", True), ("2003", False)])
def test_an_alert_survives_a_hang_up(server, ring, patient, sure):
    call = ring(f"hypertension-log?caller=%2B4477009{patient}0")
    call.press(PIN)
    heard = call.press("200*120") if sure else call.say([("two hundred over one twenty", 0.4)])
    assert ("That blood pressure is very high" in heard, "Is that right?" in heard) == (True, not sure)
    assert call.prompts[0].get("bargein") == "false"
    call.hang_up()
    raised = rows(server, select(alerts.c.name, alerts.c.confirmed).where(alerts.c.patient == patient))
    assert raised == [("severe_reading", sure)]
    assert ("systolic" in stored(server, call)["turn"]["facts"]) == sure
    late = server.client.post(f"{address(call)[:-1]}2", data={"utterance": "yes"})
    assert (APOLOGY in late.text, stored(server, call)["number"]) == (True, 2)


def test_the_callers_number_does_not_stand_for_the_pin(server, ring):
    call = ring("diabetes-log?caller=tel:%2B447700920020&patient=2002")
    assert "What is your PIN?" in call.heard
    assert "does not match" in call.press("1111")
    method, url, fields = call.requests[-1]
    server.client.request(method, url, data=fields)
    assert rows(server, select(patients.c.wrong_pins).where(patients.c.id == "2002")) == [(1,)]
    assert "weight" in call.press(PIN)


def test_a_plan_with_no_pin_takes_fields_in_the_url(server, ring):
    call = ring("breast-referral", in_url=True)
    call.press("52#")
    call.stay_silent()
    call.say("female")
    assert stored(server, call)["turn"]["facts"] == {"age": 52, "sex": "female"}
    assert not any(fields for _, _, fields in call.requests)


@pytest.mark.parametrize("path", ["diabetes-log", "diabetes-log?caller=%2B447700920020"])
def test_a_platform_that_would_put_a_pin_in_a_url_never_asks_for_one(server, ring, path):
    call = ring(path, in_url=True)
    assert (call.ended, call.heard.startswith(APOLOGY), "PIN" in call.heard) == (True, True, False)
    assert "pin_in_url=true" in server.log


def test_a_reply_in_a_url_signs_nobody_in_but_still_gets_its_advice(server, ring):
    call = ring("diabetes-log?caller=%2B447700920020")
    refused = server.client.post(address(call), params={"utterance": PIN, "inputmode": "DTMF"})
    assert (refused.status_code, "pin_in_url=true" in refused.text, stored(server, call)["number"]) == (200, True, 0)
    assert PIN not in refused.text + server.log
    urgent = server.client.post(address(call), params={"utterance": (said := "I have crushing chest pain")})
    advice = ontovox.load("diabetes-log").emergency_advice(said)
    assert advice and speakable(advice) in text_of(etree.fromstring(urgent.content))


def test_the_operator_can_allow_a_pin_in_a_url_and_the_server_does_not_log_it(server, ring):
    call = ring("diabetes-log?pin_in_url=true", in_url=True)
    call.stay_silent()
    call.press("2002#")
    assert "weight" in call.press(f"{PIN}#")
    assert "+".join(PIN) in call.requests[-1][1]
    assert not re.search(r"\W?".join(PIN), server.log)


def test_the_operators_breadth_lasts_for_the_whole_call(ring):
    calls = {breadth: ring(f"breast-referral{breadth}") for breadth in ("", "?breadth=core", "?breadth=full")}
    for call in calls.values():
        call.stay_silent()
        call.press("52#")
    default, core, full = (call.item.find("{*}grammar") for call in calls.values())
    dialogue = ontovox.load("breast-referral").start(pace="stepwise")
    dialogue.reply("52")
    wide = dialogue.grammar_at("full").pruned()
    assert (text_of(default), len(full.findall("{*}rule"))) == (text_of(core), len(wide.rules))
    assert calls["?breadth=full"].requests[-1][1].endswith("?breadth=full")


@pytest.mark.parametrize("caller", ["", "anonymous", "sip:anonymous@anonymous.invalid", "<exit/>"])
def test_a_withheld_number_is_asked_for(ring, caller):
    assert "patient number" in ring(f"diabetes-log?caller={caller}").heard


def test_silence_and_unmatched_input_are_not_answers(server, ring):
    call = ring("breast-referral")
    assert "didn't hear" in call.stay_silent()
    assert "didn't understand" in call.say("purple monkey")
    call.press("52")
    assert "didn't understand" in call.press("7")
    assert stored(server, call)["turn"]["facts"] == {"age": 52}


def test_a_silent_line_ends_the_call(ring):
    call = ring("diabetes-log")
    for _ in range(3):
        call.stay_silent()
    assert call.ended
    assert "stop here" in call.heard


def test_a_retried_post_is_applied_once(server, ring):
    call = ring("breast-referral")
    call.press("52")
    call.choose("female")
    method, url, fields = call.requests[-1]
    assert server.client.request(method, url, data=fields).text == call.documents[-1]
    with ThreadPoolExecutor(4) as pool:
        posts = [pool.submit(server.client.post, f"{url[:-1]}2", data=fields) for _ in range(4)]
    assert len({post.result().text for post in posts}) == 1
    assert stored(server, call)["number"] == 3


@pytest.mark.parametrize(("losses", "heard"), [(1, "sex"), (2, APOLOGY)])
def test_a_lost_response_is_fetched_again_once(server, ring, losses, heard):
    lost = []

    def send(method, url, fields):
        response = server.client.request(method, url, data=fields)
        if method == "POST" and len(lost) < losses:
            lost.append(url)
            raise ConnectionError
        return response

    call = ring("breast-referral", send)
    assert heard in call.press("52")
    assert (call.ended, stored(server, call)["number"]) == (losses == 2, 1)


@pytest.mark.parametrize(
    "body",
    [
        {"data": {"utterance": "fifty two"}},
        {"data": {"utterance": "fifty two", "confidence": "undefined", "utterance2": "undefined"}},
        {"files": {"utterance": (None, "5 2"), "inputmode": (None, "dtmf")}},
        {
            "content": "utterance=fifty%20two&confidence=9e-1",
            "headers": {"content-type": "application/x-www-form-urlencoded; charset=UTF-8"},
        },
    ],
)
def test_both_form_encodings_are_read(server, ring, body):
    call = ring("breast-referral")
    server.client.post(address(call), **body)
    turn = stored(server, call)["turn"]
    assert turn["facts"] | turn["pending"] == {"age": 52}


@pytest.mark.parametrize(
    ("turn", "body", "cause"),
    [
        (0, {"data": {"utterance": "ten", "confidence": PIN}}, "confidence must be a number"),
        (0, {"data": {"utterance": "ten", "confidence": "nan"}}, "confidence must be a number"),
        (0, {"data": {"utterance": "ten", "inputmode": "ink"}}, "inputmode"),
        (0, {"data": {"utterance": "ten " * 600}}, "the limit is 2,000"),
        (0, {"data": {"event": "sign_in"}}, "the event must be"),
        (0, {"params": {"confidence": "1"}}, "no field named utterance"),
        (0, {"files": {"utterance": ("a.wav", b"RIFF")}}, "not a form of text fields"),
        (0, {"content": "ten", "headers": {"content-type": "multipart/form-data; boundary=x"}}, "not a form"),
        (0, {"data": {"utterance": "ten"}, "params": {"breadth": "wide"}}, "breadth"),
        (5, {"data": {"utterance": "ten"}}, "no turn 5"),
    ],
)
def test_a_bad_post_names_its_cause_and_changes_nothing(server, ring, vxml_schema, turn, body, cause):  # noqa: F811
    call = ring("breast-referral")
    response = server.client.post(f"{address(call)[:-1]}{turn}", **body)
    document = etree.fromstring(response.content)
    vxml_schema.assertValid(document)
    assert (response.status_code, stored(server, call)["number"]) == (400, 0)
    assert cause in document[0].get("content")
    assert APOLOGY in text_of(document)
    assert PIN not in response.text


def test_a_deleted_call_is_told_so_aloud(server, ring):
    call = ring("breast-referral")
    server.client.delete(f"/api/dialogues/{stored(server, call)['id']}")
    assert APOLOGY in call.say("fifty two")
    assert (call.ended, len(call.documents)) == (True, 2)


@pytest.mark.parametrize(("path", "status"), [("%22%3E%3Cexit%3E%00", 404), ("breast-referral?tolerance=9", 400)])
def test_a_bad_start_is_a_document_too(server, vxml_schema, path, status):  # noqa: F811
    response = server.client.get(f"/vxml/{path}")
    vxml_schema.assertValid(etree.fromstring(response.content))
    assert (response.status_code, APOLOGY in response.text) == (status, True)
