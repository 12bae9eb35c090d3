import json

import pytest
from families import every_relation, history, relative
from fhirclient.models.bundle import Bundle
from fhirclient.models.fhirabstractbase import FHIRValidationError
from fhirclient.models.questionnaireresponse import QuestionnaireResponse

from ontovox.interchange import export


def assert_nothing_empty(value):
    assert value not in (None, "", [], {})
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        assert_nothing_empty(part)


def valid(model, text):
    resource = json.loads(text)
    assert model(resource, strict=True).as_json() == resource
    assert_nothing_empty(resource)
    return resource


def answers(source):
    return by_link(valid(QuestionnaireResponse, export(source, "fhir")))


def by_link(holder):
    return {item["linkId"]: item for item in holder["item"]}


def resources(document, birth_years=None):
    return [entry["resource"] for entry in valid(Bundle, export(document, "fhir-family", birth_years))["entry"]]


def is_unknown(element):
    return "answer" not in element and element["extension"][0]["valueCode"] == "unknown"


def test_the_validator_rejects_what_r4_does_not_allow():
    response = {"resourceType": "QuestionnaireResponse", "status": "completed"}
    with pytest.raises(FHIRValidationError):
        valid(QuestionnaireResponse, json.dumps(response | {"item": [{"linkId": "a", "answer": [{"valueRange": {}}]}]}))


def test_no_unknown_and_unanswered_stay_apart(referral):
    items = answers(referral.start(known={"age": [40, 49], "breast_lump": True, "skin_ulcer": False, "sex": None}))
    assert items["skin_ulcer"]["answer"] == [{"valueBoolean": False}]
    assert is_unknown(items["sex"])
    assert items["breast_cyst"] == {"linkId": "breast_cyst", "text": "breast cyst"}
    assert [end["answer"][0]["valueInteger"] for end in items["age"]["answer"][0]["item"]] == [40, 49]
    assert by_link(items["plan:result"])["plan:outcome"]["answer"][0]["valueCoding"]["code"] == "urgent"


def test_a_number_keeps_its_unit(bicycle):
    quantity = answers(bicycle.start(known={"weight": 9.5}))["weight"]["answer"][0]["valueQuantity"]
    assert quantity == {"value": 9.5, "unit": "kg", "system": "http://unitsofmeasure.org", "code": "kg"}


def test_members_are_repeated_groups():
    (answer,) = answers(history(relative("mother"), relative("cousin", "paternal", sex="male")))["relatives"]["answer"]
    mother, cousin = map(by_link, answer["item"])
    cancer = by_link(mother["relatives.cancers"]["answer"][0]["item"][0])
    assert cancer["relatives.cancers.age"]["answer"] == [{"valueInteger": 45}]
    assert cousin["relatives.sex"]["answer"][0]["valueCoding"]["code"] == "male"


def test_nobody_is_not_the_same_as_not_known():
    nobody, not_known = history(), history(relatives=None)
    assert answers(nobody)["relatives"]["answer"] == [{"valueBoolean": False}]
    assert is_unknown(answers(not_known)["relatives"])
    reasons = [resources(document)[0]["emptyReason"]["coding"][0]["code"] for document in (nobody, not_known)]
    assert reasons == ["nilknown", "unavailable"]


def test_every_relation_has_its_role_code():
    codes = [resource["relationship"]["coding"][0]["code"] for resource in resources(history(*every_relation()))]
    assert " ".join(codes) == (
        "NMTH NFTH NSIS NBRO DAU SON MGRMTH PGRMTH MGRFTH PGRFTH GRNDDAU GRNDSON MAUNT PAUNT MUNCLE PUNCLE NIECE "
        "NEPHEW HSIS HSIS HBRO HBRO EXT EXT EXT EXT MGGRMTH PGGRMTH MGGRFTH PGGRFTH MCOUSN PCOUSN"
    )


def test_a_family_history_invents_nothing():
    members = [relative("mother", bilateral=True), relative("aunt", age=[40, 49]), relative("cousin", age=None)]
    members[1]["side"] = members[2]["side"] = None
    mother, aunt, cousin, son = resources(history(*members, relative("son", site="glioma", age=0)), {"mother": 1950})
    assert (mother["status"], mother["bornDate"], mother["condition"][0]["onsetAge"]["value"]) == (
        "completed",
        "1950",
        45,
    )
    assert mother["condition"][0]["note"] == [{"text": "bilateral: yes"}]
    assert (aunt["status"], aunt["relationship"]["coding"][0]["code"], "bornDate" in aunt) == ("partial", "AUNT", False)
    assert [end["value"] for end in aunt["condition"][0]["onsetRange"].values()] == [40, 49]
    assert is_unknown(cousin["condition"][0]["onsetAge"])
    assert cousin["sex"]["coding"][0]["code"] == "unknown"
    assert [end["value"] for end in son["condition"][0]["onsetRange"].values()] == [0, 1]
