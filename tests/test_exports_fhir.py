import json
import re
from datetime import UTC, datetime

import pytest
from building import build_domain
from families import every_relation, history, relative
from fhir_rules import broken_rules
from fhirclient.models.bundle import Bundle
from fhirclient.models.fhirabstractbase import FHIRValidationError
from fhirclient.models.questionnaire import Questionnaire
from fhirclient.models.questionnaireresponse import QuestionnaireResponse

import ontovox
from ontovox.files import BUNDLED
from ontovox.interchange import export, questionnaire
from ontovox.interchange.fhir import concept_coding
from ontovox.interchange.observations import Call, Measure, observation_bundle

FORMS = {"code": r"\S+( \S+)*", "system": r"\S+", "valueDate": r"\d{4}-(0[1-9]|1[0-2])-[0-3]\d"}


def assert_well_formed(value, name=""):
    """R4's rules for primitive values, its ban on empty ones, and its invariants."""
    assert value not in (None, [], {}), name
    if isinstance(value, str):
        assert value.strip() and not re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", value), name
        assert re.fullmatch(FORMS.get(name, "(?s).*"), value), name
    if isinstance(value, dict):
        assert not broken_rules(value, name), value
    for key, part in value.items() if isinstance(value, dict) else ():
        for one in part if part and isinstance(part, list) else [part]:
            assert_well_formed(one, key)


def valid(model, text):
    resource = json.loads(text)
    assert model(resource, strict=True).as_json() == resource
    assert_well_formed(resource)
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


@pytest.mark.parametrize(
    ("element", "name", "rule"),
    [
        ({"linkId": "a", "answer": [], "item": []}, "item", "qrs-1"),
        ({"linkId": "a", "type": "group"}, "item", "que-1"),
        ({"value": 0, "code": "a", "system": "http://unitsofmeasure.org"}, "onsetAge", "age-1"),
    ],
)
def test_a_broken_invariant_is_noticed(element, name, rule):
    assert broken_rules(element, name) == [rule]


@pytest.mark.parametrize("name", sorted(path.stem for path in (BUNDLED / "plans").glob("*.yaml")))
def test_each_bundled_plan_is_a_valid_questionnaire(name):
    valid(Questionnaire, questionnaire(ontovox.load(name))[0])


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
        "NEPHEW HSIS HSIS HBRO HBRO EXT EXT EXT EXT MGGRMTH PGGRMTH MGGRFTH PGGRFTH " + "EXT " * 12 + "MCOUSN PCOUSN"
    )


def test_a_relation_with_no_role_code_is_named_with_its_side():
    (half_aunt,) = resources(history(relative("half_aunt", "maternal")))
    assert half_aunt["relationship"]["text"] == "maternal half-aunt"


def test_a_family_history_invents_nothing():
    members = [relative("mother", bilateral=True), relative("aunt", age=[40, 49]), relative("cousin", age=None)]
    members[1]["side"] = members[2]["side"] = members[2]["sex"] = None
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


def test_text_that_fhir_cannot_hold_is_replaced(tmp_path):
    plan = {"data": {"note": {"type": "text"}}, "tasks": [{"enquiry": "all", "ask": ["note"]}]}
    dialogue = build_domain(tmp_path, plan).start(known={"note": "a\x1bb"})
    assert answers(dialogue)["note"]["answer"] == [{"valueString": "a\N{REPLACEMENT CHARACTER}b"}]


def test_a_snomed_concept_is_coded_in_fhirs_own_system_for_it():
    assert concept_coding("http://snomed.info/id/399068003") == {
        "system": "http://snomed.info/sct",
        "code": "399068003",
    }


@pytest.mark.parametrize(
    ("code", "unit", "value", "written"),
    [
        ("29463-7", "stone", 12.5, (79.379, "kg")),
        ("29463-7", "lb", 160, (160, "[lb_av]")),
        ("8302-2", "m", 1.72, (172, "cm")),
        ("39156-5", "kg/m²", 24, (24, "kg/m2")),
        ("8310-5", "°C", 37.5, (37.5, "Cel")),
        ("", "stone", 12.5, (12.5, "[stone_av]")),
    ],
)
def test_a_vital_sign_is_in_a_unit_that_its_profile_permits(code, unit, value, written):
    found = observation(Measure("it", "it", unit, code), value)["valueQuantity"]
    assert (found["value"], found["code"]) == written


def test_only_a_reading_that_is_not_a_vital_sign_may_be_a_range():
    assert observation(Measure("it", "it", "kg", ""), [80, None])["valueRange"]["low"]["value"] == 80
    weight = observation(Measure("it", "it", "kg", "29463-7"), [80, None])
    assert "valueRange" not in weight and weight["dataAbsentReason"]["text"].endswith("80 or more kg")


def observation(measure, value):
    call = Call("reference", "patient", "log", datetime.now(UTC), {measure.name: value})
    return valid(Bundle, "".join(observation_bundle([call], {"log": [(measure,)]})))["entry"][0]["resource"]


def test_the_subjects_own_cancer_is_a_condition_and_no_relative():
    document = history(own_cancer=True, own_cancers=[{"site": "ovarian", "age": 35}])
    nobody, own = resources(document)
    assert (nobody["emptyReason"]["coding"][0]["code"], own["resourceType"]) == ("nilknown", "Condition")
    assert (own["code"]["text"], own["onsetAge"]["value"]) == ("ovarian cancer", 35)
    assert answers(document)["own_cancers"]["answer"][0]["valueBoolean"]
