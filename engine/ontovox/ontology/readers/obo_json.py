"""OBO Graph JSON."""

import json
from collections.abc import Iterator
from sys import intern
from typing import Any

from ontovox.errors import OntovoxError, Place
from ontovox.ontology import triples as terms
from ontovox.ontology.readers.limits import STRING, brackets, check_nesting
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import OBO_IN_OWL, Triples, obo_iri

_EDGES = {"is_a": terms.SUBCLASS, "subClassOf": terms.SUBCLASS, "type": terms.TYPE}
_PARTS = ("nodes", "edges", "logicalDefinitionAxioms", "equivalentNodesSets")
_IDS = {"id", "type", "sub", "pred", "obj", "definedClassId", "propertyId", "fillerId"}
_BETWEEN_PROPERTIES = {"subPropertyOf", "inverseOf"}
_NOT_BRACKETS = rf'[^\[\]{{}}"]++|{STRING}'


class _Invalid(Exception):
    def __init__(self, cause: str, record: dict[str, Any]) -> None:
        self.cause, self.record = cause, record


def read(source: Source, triples: Triples) -> None:
    check_nesting(source.content(), source.path, r"[\[{]", r"[\]}]", _NOT_BRACKETS)
    try:
        document = json.loads(source.text(), parse_int=str, object_hook=_sharing_ids)
    except json.JSONDecodeError as error:
        raise OntovoxError(f"not valid JSON: {error.msg}", Place(source.path, error.lineno)) from error
    if "graphs" not in document and "nodes" not in document:
        raise OntovoxError("not OBO Graph JSON: it has no 'graphs' (JSON-LD is not read)", Place(source.path))
    try:
        for graph in _list(document, "graphs", dict) or [document]:
            _read_graph(graph, triples)
    except _Invalid as error:
        place = Place(source.path, _line_of(error.record, source))
        raise OntovoxError(f"not valid OBO Graph JSON: {error.cause}", place) from error


def _line_of(record: dict[str, Any], source: Source) -> int | None:
    """The parser keeps no positions, but it finishes objects in the order of their closing braces."""
    text, finished, openings = source.text(), list[dict[str, Any]](), []

    def noted(other: dict[str, Any]) -> dict[str, Any]:
        finished.append(other)
        return other

    json.loads(text, parse_int=str, object_hook=noted)
    in_order = iter(finished)
    for position, _ in brackets(text, source.path, r"[\[{]", r"[\]}]", _NOT_BRACKETS):
        if text[position - 1] == "{":
            openings.append(position)
        elif text[position - 1] == "}" and (opening := openings.pop()) and next(in_order) == record:
            return text.count("\n", 0, opening) + 1
    return None


def _sharing_ids(record: dict[str, Any]) -> dict[str, Any]:
    for key in record.keys() & _IDS:
        if isinstance(record[key], str):
            record[key] = intern(record[key])
    return record


def _read_graph(graph: dict[str, Any], triples: Triples) -> None:
    name = _value(graph, "id", str)
    if name:
        triples.link(name, terms.TYPE, terms.ONTOLOGY)
    _read_values(name, _value(graph, "meta", dict), triples)
    nodes, edges, axioms, equivalences = [_list(graph, key, dict) for key in _PARTS]
    graph.clear()
    not_classes = set()
    for node in _taken(nodes):
        _read_node(node, triples)
        if node.get("type") in ("INDIVIDUAL", "PROPERTY"):
            not_classes.add(_iri(node, "id"))
    not_classes = {iri for iri in not_classes if terms.CLASS not in triples.targets(iri, terms.TYPE)}
    for edge in _taken(edges):
        subject, predicate, target = (
            _iri(edge, "sub" if "sub" in edge else "subj"),
            _iri(edge, "pred"),
            _iri(edge, "obj"),
        )
        predicate = _EDGES.get(predicate, predicate)
        if predicate in terms.LINK_PREDICATES:
            triples.link(subject, predicate, target)
        elif predicate not in _BETWEEN_PROPERTIES and subject not in not_classes:
            triples.link(subject, terms.SUBCLASS, triples.some(predicate, target))
    for axiom in _taken(axioms):
        defined = _iri(axiom, "definedClassId")
        for genus in _list(axiom, "genusIds", str):
            triples.link(defined, terms.SUBCLASS, obo_iri(genus))
        for link in _list(axiom, "restrictions", dict):
            if link.get("propertyId") and link.get("fillerId"):
                triples.link(defined, terms.SUBCLASS, triples.some(_iri(link, "propertyId"), _iri(link, "fillerId")))
    for equivalents in equivalences:
        members = [obo_iri(member) for member in _list(equivalents, "nodeIds", str)]
        for other in members[1:]:
            triples.link(members[0], terms.EQUIVALENT, other)


def _read_node(node: dict[str, Any], triples: Triples) -> None:
    iri, meta = _iri(node, "id"), _value(node, "meta", dict)
    if node.get("type") == "CLASS":
        triples.link(iri, terms.TYPE, terms.CLASS)
    elif node.get("propertyType") == "OBJECT":
        triples.link(iri, terms.TYPE, terms.OBJECT_PROPERTY)
    triples.text(iri, terms.LABEL, _value(node, "lbl", str))
    triples.text(iri, terms.DEFINITION, _value(_value(meta, "definition", dict), "val", str))
    for comment in _list(meta, "comments", str):
        triples.text(iri, terms.COMMENT, comment)
    for synonym in _list(meta, "synonyms", dict):
        scope = _value(synonym, "pred", str).rpartition("#")[2].rpartition(":")[2] or "hasRelatedSynonym"
        triples.text(iri, OBO_IN_OWL + scope, _value(synonym, "val", str))
        if _value(synonym, "synonymType", str).endswith(terms.LAY_TYPES):
            triples.text(iri, terms.LAY_NAME, _value(synonym, "val", str))
    if meta.get("deprecated") in (True, "true"):
        triples.text(iri, terms.DEPRECATED, "true")
    _read_values(iri, meta, triples)


def _read_values(subject: str, meta: dict[str, Any], triples: Triples) -> None:
    for statement in _list(meta, "basicPropertyValues", dict):
        predicate, value = obo_iri(_value(statement, "pred", str)), statement.get("val")
        if isinstance(value, str) and predicate in terms.LINK_PREDICATES:
            triples.link(subject, predicate, obo_iri(value))
        elif isinstance(value, str):
            triples.text(subject, predicate, value)


def _value(record: dict[str, Any], key: str, kind: type) -> Any:
    """An absent or null value is an empty one."""
    value = record.get(key)
    if value is not None and not isinstance(value, kind):
        raise _Invalid(f"{key!r} has the wrong type in {json.dumps(record)[:120]}", record)
    return value or kind()


def _list(record: dict[str, Any], key: str, kind: type) -> list[Any]:
    members = [member for member in _value(record, key, list) if member is not None]
    if not all(isinstance(member, kind) for member in members):
        raise _Invalid(f"a member of {key!r} has the wrong type", record)
    return members


def _taken(records: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each record is let go once it is read, to make room for its statements."""
    records.reverse()
    while records:
        yield records.pop()


def _iri(record: dict[str, Any], key: str) -> str:
    if not (identifier := _value(record, key, str)):
        raise _Invalid(f"{key!r} is missing from {json.dumps(record)[:120]}", record)
    return obo_iri(identifier)
