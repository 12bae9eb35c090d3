"""OWL functional syntax, through py-horned-owl, which hands it on as OWL/XML."""

import re
from collections.abc import Iterator

from pyhornedowl import open_ontology_from_string

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.readers import xml_formats
from ontovox.ontology.readers.limits import STRING, brackets
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import PREFIXES, Triples

BATCH_CHARACTERS = 1_000_000
_SKIPPED = rf'[^()"<#]++|{STRING}|<[^>]*+>?|#[^\n\r]*+'
_GAP = r"(?:\s++|#[^\n\r]*+)*+"
# The parser panics on a cardinality beyond 32 bits and on description graphs, and refuses some other legal axioms.
_HUGE_CARDINALITY = re.compile(rf"(Cardinality{_GAP}\({_GAP})\d{{10,}}")
_UNUSED = re.compile(
    rf"(?:{_GAP}(?:<[^>]*+>|[\w.-]*+:[\w.-]*+))*+{_GAP}(DLSafeRule|DescriptionGraph(?:Rule)?|HasKey|DisjointClasses|"
    r"DatatypeDefinition|SameIndividual|DifferentIndividuals|\w+Property(?:Of|Domain|Range)?|\w+Properties|"
    rf"(?:Negative\w+|Data)PropertyAssertion){_GAP}\("
)
_STANDARD_PREFIXES = "".join(f"Prefix({name}:=<{PREFIXES[name]}>)" for name in ("rdf", "rdfs", "owl", "xsd"))
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(source: Source, triples: Triples) -> None:
    text = _STANDARD_PREFIXES + _HUGE_CARDINALITY.sub(r"\g<1>1", _NOT_XML.sub(" ", source.text()))
    for batch, lines_left_out in _batches(text, source):
        try:
            ontology = open_ontology_from_string(batch, "ofn")
        except ValueError as error:
            raise _explained(str(error), batch.encode(), lines_left_out, source) from error
        # With prefixes left in, its writer puts CURIEs where IRIs belong.
        for name, namespace in list(ontology.prefix_mapping):
            triples.prefix(name, namespace)
            ontology.prefix_mapping.remove_prefix(name)
        xml_formats.read(source.holding(ontology.save_to_string("owx").encode()), triples)


def _batches(text: str, source: Source) -> Iterator[tuple[str, int]]:
    """Small documents of the axioms that concepts need, each with the number of lines left out before them.

    Parsed whole, a file takes 40 times its size in memory.
    """
    head, kept = "", list[str]()
    copied = batch_start = axiom_start = before = lines = 0
    is_unused = False
    for position, depth in brackets(text, source.path, r"\(", r"\)", _SKIPPED):
        if (before, depth) == (0, 1) and not copied:
            batch_start = axiom_start = position
        elif (before, depth) == (1, 2):
            if not copied:
                head, copied = text[:batch_start], batch_start
            is_unused = bool(unused := _UNUSED.match(text, axiom_start, position))
            if unused:
                kept.append(text[copied : unused.start(1)])
                copied = unused.start(1)
        elif (before, depth) == (2, 1):
            axiom_start = position
            if is_unused:
                kept.append("\n" * text.count("\n", copied, position))
                copied = position
            if position - batch_start > BATCH_CHARACTERS:
                yield "".join([head, *kept, text[copied:position], ")"]), lines
                lines += text.count("\n", batch_start, position)
                kept, copied, batch_start = [], position, position
        before = depth
    if before:
        place = Place(source.path, text.rstrip().count("\n") + 1)
        raise OntovoxError("a bracket is never closed; the file may be cut off", place)
    yield "".join([head, *kept, text[copied:]]), lines


def _explained(message: str, batch: bytes, lines_left_out: int, source: Source) -> OntovoxError:
    offsets = re.findall(r"Byte(?:Position|Span)\((\d+)", message)
    if not offsets:
        return OntovoxError(f"not valid functional syntax: {message[:200]}", Place(source.path))
    at = int(offsets[-1])
    reason = invalid[1] if (invalid := re.search(r'ValidityError\("([^"]*)', message)) else "unexpected text"
    found = batch[at : at + 40].decode(errors="ignore").partition("\n")[0]
    place = Place(source.path, lines_left_out + batch.count(b"\n", 0, at) + 1)
    return OntovoxError(f"not valid functional syntax: {reason} at {found!r}", place)
