"""A turn's grammar as a JSON Schema."""

import json

import pytest
from building import build_domain
from jsonschema import Draft202012Validator
from serving import Server

import ontovox
from ontovox import OntovoxError
from ontovox.api.loading import bundled_domains
from ontovox.readers.json_schema import items_in_play

STRICT_KEYWORDS = {"type", "description", "properties", "required", "additionalProperties", "items", "anyOf", "enum"}
STRICT_KEYWORDS |= {"maxItems", "minimum", "maximum"}
EVERY_TYPE = """
data:
  wet: {type: boolean}
  rooms: {type: integer, range: [1, 9]}
  floors: {type: integer}
  width: {type: number, range: [0.5, 20], unit: m}
  wall: {type: choice, values: [brick, unknown]}
  fuels: {type: multiple, values: [gas, oil]}
  built: {type: date}
  note: {type: text}
  band: {type: integer, external: true}
  twice: {derive: rooms * 2}
  fire: {type: event}
  sheds: {members: {area: {type: number}}}
tasks: [{enquiry: e, ask: [wet, rooms, floors, width, wall, fuels, built, note, sheds]}]
"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("house"), EVERY_TYPE)


def parts(schema, depth=1):
    yield schema, depth
    for part in schema.get("anyOf", ()):
        yield from parts(part, depth)
    for part in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from parts(part, depth + 1)


def strict(text):
    """The schema, if it is within OpenAI's rules for strict structured output."""
    schema = json.loads(text, parse_constant=pytest.fail)
    Draft202012Validator.check_schema(schema)
    assert schema["type"] == "object"
    for part, depth in parts(schema):
        assert part.keys() <= STRICT_KEYWORDS and depth <= 10 and (part.get("type") or part["anyOf"])
        if part.get("type") == "object":
            assert (part["required"], part["additionalProperties"]) == (list(part["properties"]), False)
    enums = [part["enum"] for part, _ in parts(schema) if "enum" in part]
    properties = [name for part, _ in parts(schema) for name in part.get("properties", ())]
    assert all(0 < len(enum) <= 250 for enum in enums) and sum(map(len, enums)) <= 1000 and len(properties) <= 5000
    assert len("".join(properties + [value for enum in enums for value in enum])) <= 120_000
    return schema


def items_of(text):
    objects = (part.get("properties", {}) for part, _ in parts(strict(text)))
    return {name for each in objects if "item" in each for name in each["item"]["enum"]}


def allows(text, item, value):
    claim = {"evidence": "some words", "means": {"item": item, "value": value}}
    return Draft202012Validator(strict(text)).is_valid({"claims": [claim]})


@pytest.mark.parametrize(
    ("item", "legal", "illegal"),
    [
        ("wet", ["yes", "no", "unknown"], [True, None, "maybe"]),
        ("rooms", [1, 9, None], [0, 10, 2.5, "2"]),
        ("floors", [400], ["yes"]),
        ("width", [0.5, 20], [0.4, 21]),
        ("wall", ["brick", "unknown", None], ["gas", ["brick"]]),
        ("fuels", [[], ["gas", "oil"], None], ["gas", ["brick"]]),
    ],
)
def test_each_item_has_its_legal_values(house, item, legal, illegal):
    text = house.start().grammar("json-schema")
    assert [value for value in legal + illegal if allows(text, item, value)] == legal


def test_evidence_is_required(house):
    validator = Draft202012Validator(strict(house.grammar("json-schema")))
    assert validator.is_valid({"claims": []})
    assert not validator.is_valid({"claims": [{"means": {"item": "wet", "value": "yes"}}]})


def test_the_tolerance_chooses_the_items(house):
    assert items_of(house.grammar("json-schema", 2)) == {"wet", "rooms", "floors", "width", "wall", "fuels"}
    assert items_of(house.grammar("json-schema", 1, "wall")) == {"wall"}
    assert items_of(house.grammar("json-schema", 1, "sheds.area")) == set()
    assert not allows(house.grammar("json-schema", 1, "note"), "note", "words")


def test_nothing_is_offered_before_sign_in_and_no_pin_after():
    dialogue = ontovox.load("diabetes-log").start()
    for reply in ("1001", "4821"):
        assert not items_of(dialogue.grammar("json-schema"))
        dialogue.reply(reply)
    offered = items_of(dialogue.grammar("json-schema"))
    assert "glucose" in offered and offered.isdisjoint(dialogue.model.unspoken)


@pytest.mark.parametrize("name", bundled_domains())
def test_every_bundled_domain_fits_the_strict_subset(name):
    domain = ontovox.load(name)
    for tolerance in (1, 4):
        assert items_of(domain.grammar("json-schema", tolerance)).isdisjoint(domain.model.unspoken)


@pytest.mark.parametrize(
    "declared",
    [
        lambda n: {"type": "boolean"},
        lambda n: {"type": "integer", "range": [0, n + 1]},
        lambda n: {"type": "choice", "values": [f"sort {n} {letter * 40}" for letter in "abcdefghijkl"]},
    ],
)
def test_a_large_plan_is_cut_to_what_is_asked_and_what_is_named(tmp_path, declared):
    data = {f"item_{n}": declared(n) for n in range(1000)}
    data["item_900"]["label"] = "gutter"
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "e", "ask": list(data)}]})
    dialogue = domain.start(at="item_999", warm=False)
    text = dialogue.grammar("json-schema")
    assert {"item_0", "item_999"} <= items_of(text) and len(items_of(text)) <= 200 and len(text) < 250_000
    assert "item_900" not in items_of(text)
    assert "item_900" in [item.name for item in items_in_play(domain.model, dialogue.expectation, "The gutter drips")]


def test_an_unknown_format_or_item_is_refused(house):
    with pytest.raises(OntovoxError, match="did you mean 'json-schema'"):
        house.start().grammar("jsonschema")
    with pytest.raises(OntovoxError, match=r"unknown item 'sheds\.aera'"):
        house.grammar("json-schema", at="sheds.aera")


def test_the_command_and_the_server_give_the_same(cli, tmp_path):
    expected = ontovox.load("breast-referral").start().grammar("json-schema")
    assert cli("grammar", "export", "breast-referral", "--format", "json-schema").stdout == expected
    with Server(tmp_path, "breast-referral") as server:
        id = server.client.post("/api/dialogues", json={"domain": "breast-referral"}).json()["id"]
        answer = server.client.get(f"/api/dialogues/{id}/grammar", params={"format": "json-schema"})
    assert (answer.text, answer.headers["content-type"]) == (expected, "application/schema+json")
