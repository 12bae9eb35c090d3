"""OWL functional syntax, through py-horned-owl, which hands it on as OWL/XML."""

import re
from itertools import pairwise

from pyhornedowl import open_ontology_from_string

from ontovox.errors import OntovoxError, Place
from ontovox.ontology.readers.limits import STRING, brackets
from ontovox.ontology.readers.xml_formats import read_xml
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import PREFIXES, Triples

BATCH_CHARACTERS = 1_000_000
_SKIPPED = rf'[^()"<#]++|{STRING}|<[^>]*+>?|#[^\n\r]*+'
_STANDARD_PREFIXES = "".join(f"Prefix({name}:=<{PREFIXES[name]}>)" for name in ("rdf", "rdfs", "owl", "xsd"))
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(text: str, source: Source, triples: Triples) -> None:
    text = _STANDARD_PREFIXES + _NOT_XML.sub(" ", text)
    opening, cuts = _batches(text, source)
    for start, end in pairwise([opening, *cuts, len(text)]):
        batch = text[:opening] + text[start:end] + (")" if end in cuts else "")
        try:
            ontology = open_ontology_from_string(batch, "ofn")
        except ValueError as error:
            raise _explained(str(error), batch.encode(), text.count("\n", opening, start), source) from error
        # With prefixes left in, its writer puts CURIEs where IRIs belong.
        for name, namespace in list(ontology.prefix_mapping):
            triples.prefix(name, namespace)
            ontology.prefix_mapping.remove_prefix(name)
        read_xml(ontology.save_to_string("owx").encode(), source, triples)


def _batches(text: str, source: Source) -> tuple[int, list[int]]:
    """Where `Ontology(` ends, and where to cut between axioms: parsed whole, a file takes 40 times its size."""
    opening, cuts, before = 0, list[int](), 0
    for position, depth in brackets(text, source.path, r"\(", r"\)", _SKIPPED):
        if (before, depth) == (0, 1) and not cuts:
            opening = position
        elif (before, depth) == (2, 1) and position - (cuts[-1] if cuts else opening) > BATCH_CHARACTERS:
            cuts.append(position)
        before = depth
    if before:
        place = Place(source.path, text.rstrip().count("\n") + 1)
        raise OntovoxError("a bracket is never closed; the file may be cut off", place)
    return opening, cuts


def _explained(message: str, batch: bytes, lines_left_out: int, source: Source) -> OntovoxError:
    offsets = re.findall(r"Byte(?:Position|Span)\((\d+)", message)
    if not offsets:
        return OntovoxError(f"not valid functional syntax: {message[:200]}", Place(source.path))
    at = int(offsets[-1])
    reason = invalid[1] if (invalid := re.search(r'ValidityError\("([^"]*)', message)) else "unexpected text"
    found = batch[at : at + 40].decode(errors="ignore").partition("\n")[0]
    place = Place(source.path, lines_left_out + batch.count(b"\n", 0, at) + 1)
    return OntovoxError(f"not valid functional syntax: {reason} at {found!r}", place)
