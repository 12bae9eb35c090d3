"""OBO, through fastobo, with the identifiers and axioms that the OBO Foundry's own OWL files have."""

import os
import re
from collections import deque
from collections.abc import Iterable
from typing import Any

import fastobo

from ontovox.errors import OntovoxError, Place
from ontovox.ontology import triples as terms
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import OBO, Triples, obo_iri

BATCH_CLAUSES = 50_000
_THREADS = min(os.cpu_count() or 1, 4)
_TEXTS = {"name": terms.LABEL, "comment": terms.COMMENT}
_LINKS = {"is_a": terms.SUBCLASS, "equivalent_to": terms.EQUIVALENT, "replaced_by": terms.REPLACED_BY}
_OLD_SYNONYM_TAGS = {f"{scope.lower()}_synonym": scope for scope in terms.SYNONYMS}
_READ: dict[str, set[str]] = {
    "header": {"ontology", "import", "idspace"},
    "[Term]": {*_TEXTS, *_LINKS, "id", "def", "synonym", "alt_id", "is_obsolete", "property_value"}
    | {"relationship", "intersection_of", "union_of", *_OLD_SYNONYM_TAGS},
    "[Typedef]": {"id", "name", "xref", "is_metadata_tag"},
    "[Instance]": set(),
}
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_DEFINITION = re.compile(_QUOTED)
_SYNONYM = re.compile(rf"({_QUOTED})\s*(?:(EXACT|NARROW|BROAD|RELATED)\b)?\s*([^\s\[]*)")
_PLAIN_TEXT = re.compile(r"(?:[^\\!{\s]++|\\.|\s++(?![!{])|\s++(?=\{(?![^\s={]++=))|(?<=\S)!|\{)*+")
_NAMING_PROPERTY = re.compile(r"\S*(?:(?:pref|alt|hidden)Label|[:#]label|[:#]definition|IAO[:_]0000118)\s+\"")
_CONDITIONAL = re.compile(r"[^!{]*+\{[^!]*?\b(gci_relation|all_only|(min|max)?[cC]ardinality)\s*=")
_CURIE = re.compile(r"\w+:\d+\b")
_TAG = re.compile(r"[\w-]+")


Clauses = list[tuple[int, str]]
"""Each with the number of its line."""


def read(source: Source, triples: Triples) -> list[str]:
    def parsed(clauses: Clauses, threads: int) -> Any:
        try:
            return fastobo.loads("".join([f"{clause}\n" for _, clause in clauses]), threads=threads)
        except SyntaxError as error:
            if threads != 1:
                return parsed(clauses, 1)  # Only a single thread reports the right line.
            line, _ = clauses[min(error.lineno or 1, len(clauses)) - 1]
            cause = f"not valid OBO: {error.msg} in {_lines(source)[line - 1][:80]!r}"
            raise OntovoxError(cause, Place(source.path, line)) from error

    lines = _lines(source)
    unended_line = len(lines) if lines[-1] else None
    batches, strangers = _essentials(lines, source)
    del lines
    translation = _Translation(parsed(batches.popleft(), 1), triples)
    while batches:
        for frame in parsed(batches.popleft(), _THREADS):
            translation.term(frame)
    warnings = translation.warnings()
    if warnings and unended_line:
        raise OntovoxError(f"the last line has no ending, and {warnings[0]}", Place(source.path, unended_line))
    return warnings + [f"the stanza {name[:80]} on line {line} is not read" for name, line in strangers.items()]


def _lines(source: Source) -> list[str]:
    text = source.text()
    return re.split(r"\r\n?|\n", text) if "\r" in text else text.split("\n")


def _essentials(lines: Iterable[str], source: Source) -> tuple[deque[Clauses], dict[str, int]]:
    """The clauses that concepts need, in OBO 1.4's form: the header and typedefs, then batches of terms.
    Last comes the first line of each unknown kind of stanza.

    fastobo refuses a whole file for one loose cross-reference or date, which published files are full of.
    """
    groups: deque[Clauses] = deque([[], []])
    strangers: dict[str, int] = {}
    clauses, wanted = groups[0], _READ["header"]
    for number, line in enumerate(lines, 1):
        tag, colon, value = line.strip().partition(":")
        if tag in wanted:
            if clause := _clause(tag, value.lstrip()):
                clauses.append((number, clause))
        elif not tag or tag[0] in "!#" or (colon and (tag.isidentifier() or _TAG.fullmatch(tag))):
            continue
        elif tag[0] == "[" and "]" in tag:
            stanza = tag[: tag.index("]") + 1]
            if len(groups[-1]) >= BATCH_CLAUSES:
                groups.append([])
            clauses, wanted = groups[-1 if stanza == "[Term]" else 0], _READ.get(stanza, set())
            if stanza not in _READ:
                strangers.setdefault(stanza, number)
            if wanted:
                clauses.append((number, stanza))
        else:
            cause = f"not valid OBO: expected 'tag: value', not {line[:80]!r}"
            raise OntovoxError(cause, Place(source.path, number))
    return groups, strangers


def _clause(tag: str, value: str) -> str:
    if tag.endswith("synonym") and (synonym := _SYNONYM.match(value)):
        kind = "layperson " if synonym[3].endswith(terms.LAY_TYPES) else ""
        return f"synonym: {synonym[1]} {_OLD_SYNONYM_TAGS.get(tag) or synonym[2] or 'RELATED'} {kind}[]"
    if tag == "def" and (definition := _DEFINITION.match(value)):
        return f"def: {definition[0]} []"
    if tag in _TEXTS:
        if ("!" in value or "{" in value) and (plain := _PLAIN_TEXT.match(value)):
            value = re.sub(r"(\\.)|[!{]", lambda found: found[1] or "\\" + found[0], plain[0])
        return f"{tag}: {value}" if value else ""
    if tag == "xref":
        return f"xref: {curie[0]}" if (curie := _CURIE.match(value)) else ""
    if tag == "property_value" and not _NAMING_PROPERTY.match(value):
        return ""
    # Such a link holds only in some species, or says "only" or "at most"; it is not plainly true of the term.
    if tag in ("is_a", "relationship", "intersection_of") and "{" in value and _CONDITIONAL.match(value):
        return ""
    return f"{tag}: {value.partition(' !')[0] if tag != 'property_value' else value}"


class _Translation:
    def __init__(self, document: Any, triples: Triples) -> None:
        self._triples = triples
        self._namespaces: dict[str, str] = {}
        self._ontology = "TEMP"
        self._shorthands: dict[str, str] = {}
        self._annotations: set[str] = set()
        self._terms: set[str] = set()
        self._parents: set[str] = set()
        self._header(document.header)
        for frame in document:
            self._typedef(frame)

    def warnings(self) -> list[str]:
        """OBO has no closing mark, so this is the only sign of a file cut off between two lines."""
        lacking = sorted(self._parents - self._terms - {terms.OWL + "Thing"})
        if not lacking or self._triples.imports:
            return []
        return [
            f"{len(lacking)} of the parents named have no [Term] here, such as {lacking[0][:200]}; is the file cut off?"
        ]

    def _header(self, clauses: Iterable[Any]) -> None:
        for clause in clauses:
            if clause.raw_tag() == "idspace":
                self._namespaces[str(clause.prefix)] = str(clause.url)
                self._triples.prefix(str(clause.prefix), str(clause.url))
            elif clause.raw_tag() == "import":
                self._triples.link("", terms.IMPORTS, clause.reference)
            elif clause.raw_tag() == "ontology":
                self._ontology = clause.ontology.strip()
                for name in (self._ontology, f"{OBO}{self._ontology}.owl", f"{OBO}{self._ontology}.obo"):
                    self._triples.link(name, terms.TYPE, terms.ONTOLOGY)

    def _iri(self, identifier: Any) -> str:
        if isinstance(identifier, fastobo.id.PrefixedIdent):
            prefix, local = identifier.prefix, identifier.local
            return self._namespaces[prefix] + local if prefix in self._namespaces else obo_iri(f"{prefix}:{local}")
        if isinstance(identifier, fastobo.id.Url):
            return str(identifier)
        name = identifier.unescaped
        return self._shorthands.get(name) or f"{'' if '://' in self._ontology else OBO}{self._ontology}#{name}"

    def _typedef(self, frame: Any) -> None:
        clauses = list(frame)
        if isinstance(frame.id, fastobo.id.UnprefixedIdent):
            # `part_of` is shorthand for the property that it cross-references, BFO's or RO's by preference.
            known_as = [self._iri(clause.xref.id) for clause in clauses if clause.raw_tag() == "xref"]
            if known_as:
                preferred = (iri for iri in known_as if iri.startswith((OBO + "BFO_", OBO + "RO_")))
                self._shorthands[frame.id.unescaped] = next(preferred, known_as[0])
        iri = self._iri(frame.id)
        if any(clause.raw_tag() == "is_metadata_tag" and clause.metadata_tag for clause in clauses):
            self._annotations.add(iri)
            return
        self._triples.link(iri, terms.TYPE, terms.OBJECT_PROPERTY)
        for clause in clauses:
            if clause.raw_tag() == "name":
                self._triples.text(iri, terms.LABEL, clause.name)
        if isinstance(frame.id, fastobo.id.UnprefixedIdent):
            self._triples.text(iri, terms.SHORTHAND, frame.id.unescaped)

    def term(self, frame: Any) -> None:
        triples, term = self._triples, self._iri(frame.id)
        self._terms.add(term)
        triples.link(term, terms.TYPE, terms.CLASS)
        for clause in frame:
            tag = clause.raw_tag()
            if tag in _TEXTS:
                triples.text(term, _TEXTS[tag], getattr(clause, tag))
            elif tag == "def":
                triples.text(term, terms.DEFINITION, clause.definition)
            elif tag in _LINKS:
                target = self._iri(clause.term)
                triples.link(term, _LINKS[tag], target)
                if tag == "is_a":
                    self._parents.add(target)
            elif tag == "synonym":
                synonym = clause.synonym
                triples.text(term, terms.SYNONYMS[synonym.scope][0], synonym.desc)
                if synonym.type is not None:
                    triples.text(term, terms.LAY_NAME, synonym.desc)
            elif tag in ("relationship", "intersection_of"):
                self._restriction(term, clause.typedef, self._iri(clause.term))
            elif tag == "union_of":
                triples.link(self._iri(clause.term), terms.SUBCLASS, term)
            elif tag == "alt_id":
                triples.text(term, terms.FORMER_ID, self._iri(clause.alt_id))
            elif tag == "is_obsolete" and clause.obsolete:
                triples.text(term, terms.DEPRECATED, "true")
            elif tag == "property_value":
                triples.text(term, self._iri(clause.property_value.relation), str(clause.property_value.value))

    def _restriction(self, term: str, typedef: Any, target: str) -> None:
        if typedef is None:
            self._triples.link(term, terms.SUBCLASS, target)
        elif (relation := self._iri(typedef)) in self._annotations:
            self._triples.link(term, relation, target)
        else:
            self._triples.link(term, terms.SUBCLASS, self._triples.some(relation, target))
