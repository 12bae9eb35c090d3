"""A damaged Questionnaire is refused with its place, or gives a plan that works."""

import copy
import json
import os
import random

import pytest
from forms import FHIR, answer_of, calculated, choice, expression, points, question, response, walk
from test_exports_fhir import assert_well_formed
from test_fuzz_plans import slots

import ontovox
from ontovox.authoring.importing import import_questionnaire
from ontovox.interchange import questionnaire
from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script

pytest.importorskip("fhirpathpy")

FORMS = int(os.environ.get("ONTOVOX_FUZZ_ROUNDS", 20))
TYPES = [
    "group",
    "display",
    "choice",
    "open-choice",
    "integer",
    "decimal",
    "quantity",
    "boolean",
    "date",
    "time",
    "url",
]
ODD = [
    *(None, 0, -1.5, 1e14, 1e-300, 10**400, True, [], {}, [{}], [[1]], "", " ", "x" * 1500, "no", "null", "007", "~"),
    *("{a}", "{", "\"'", "a: b #c", "- [", "<b>", "(", "\\", "%x", "é😀\u2028", "\ud800", "\0", "a\nb", "2020-02-30"),
]
ANSWERS = [
    *({"answerBoolean": True}, {"answerInteger": 1}, {"answerDecimal": -0.5}, {"answerString": "Yes"}),
    *({"answerDate": "2020"}, {"answerCoding": {"code": "c1"}}, {"answerQuantity": {"value": 1, "unit": "lb"}}),
]
ENDINGS = [
    *(".exists()", ".count()", ".value", ".value / 0", ".value.sum()", ".value > 1", ".value + 'a'", ".value.ln()"),
    *(".valueCoding.code = 'c1'", ".value.toString()", ".value.round(1)", ".value + 1 day", ".value.power(99)"),
    *(".value < today()", ".value.exp().exp()", ".first()", ".weight()", ".value.toQuantity()", " | %missing", ".("),
]


def sound_form():
    unit = {"url": FHIR + "questionnaire-unit", "valueCoding": {"code": "kg", "display": "kg"}}
    ends = [{"url": FHIR + "minValue", "valueDecimal": 1}, {"url": FHIR + "maxValue", "valueDecimal": 300}]
    kinds = {"system": "urn:kinds", "concept": [{"code": "a", "display": "Tablet"}, {"code": "b", "display": "Cream"}]}
    rule = {"question": "smokes", "operator": "=", "answerBoolean": True}
    items = [
        question("intro", "display", "Over the last week"),
        choice("sleep", "Never", "Often", "?Prefer not to say", required=True),
        choice("worry", "Never", "Often", text="Have you thought of hurting yourself?"),
        question("smokes", "boolean", item=[question("since", "date", enableWhen=[rule])]),
        question("weight", "quantity", extension=[unit, *ends], initial=[{"valueQuantity": {"value": 70}}]),
        question("medicines", "group", repeats=True, item=[question("name", "string"), question("dose", "integer")]),
        question("kind", "choice", answerValueSet="#kinds", code=[{"code": "k", "display": "Kind"}]),
        calculated("total", f"%first + {points('worry')}", before=[expression("variable", "1", name="first")]),
    ]
    contained = [{"resourceType": "ValueSet", "id": "kinds", "compose": {"include": [kinds]}}]
    return {"resourceType": "Questionnaire", "url": "urn:form", "title": "Form", "contained": contained, "item": items}


def damage(form, rng):
    """Changes that leave it well formed come first, since they reach further."""
    for _ in range(rng.randint(0, 4)):
        item, other = rng.choices(list(walk(form)), k=2)
        link, operator = other.get("linkId"), rng.choice(["=", "!=", "exists", ">", "<="])
        kind = rng.choice(["enableWhenExpression", "calculatedExpression"])
        changes = [
            {rng.choice(["repeats", "readOnly", "required"]): True},
            {"type": rng.choice(TYPES)},
            {"linkId": link},
            {"item": [*item.get("item", ()), copy.deepcopy(other)]},
            {
                "enableWhen": [
                    *item.get("enableWhen", ()),
                    {"question": link, "operator": operator} | rng.choice(ANSWERS),
                ]
            },
            {"extension": [expression(kind, answer_of(link) + rng.choice(ENDINGS))]},
        ]
        item.update(rng.choice(changes))
    for _ in range(rng.randint(0, 2)):
        (tree, key), (other, other_key) = rng.sample(list(slots(form)), 2)
        tree[key] = copy.deepcopy(rng.choice([rng.choice(ODD), rng.choice(ODD), other[other_key]]))
    return form


def is_well_formed(resource):
    try:
        assert_well_formed(resource)
    except (AssertionError, KeyError, TypeError):
        return False
    return True


def is_imported(form, folder):
    (source := folder / "form.json").write_text(json.dumps(form, indent=1))
    try:
        result = import_questionnaire(source, folder / "form.yaml", force=True)
    except ontovox.OntovoxError as error:
        assert error.place.file == source
        assert error.place.line or "no question" in error.cause, error
        return False
    domain = ontovox.load(result.plan)
    playback = play(read_script(result.script), lambda *_: domain)
    assert playback.failure is None, playback.failure
    exports = [response(playback.dialogue), json.loads(questionnaire(domain).text)]
    # Exports keep to the original, so they break FHIR's rules where it does.
    assert all(map(is_well_formed, exports)) or not is_well_formed(form)
    return True


def test_the_undamaged_form_is_sound(tmp_path):
    assert is_well_formed(sound_form()) and is_imported(sound_form(), tmp_path)


def test_a_code_in_a_value_set_is_text(tmp_path):
    form = sound_form()
    form["contained"][0]["compose"]["include"][0]["concept"][0]["code"] = {"text": "a"}
    assert not is_imported(form, tmp_path)


def test_a_damaged_questionnaire_works_or_says_where_it_is_wrong(tmp_path):
    imported = [is_imported(damage(sound_form(), random.Random(seed)), tmp_path) for seed in range(FORMS)]
    assert FORMS / 3 < sum(imported) < FORMS
