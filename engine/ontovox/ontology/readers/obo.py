"""OBO, through fastobo, with the identifiers and axioms that the OBO Foundry's own OWL files have."""

import re
from collections.abc import Iterable
from typing import Any

import fastobo

from ontovox.errors import OntovoxError, Place
from ontovox.ontology import triples as terms
from ontovox.ontology.sources import Source
from ontovox.ontology.triples import OBO, Triples, obo_iri

_TEXTS = {"name": terms.LABEL, "comment": terms.COMMENT}
_LINKS = {"is_a": terms.SUBCLASS, "equivalent_to": terms.EQUIVALENT, "replaced_by": terms.REPLACED_BY}
_READ = {
    "header": {"ontology", "import", "idspace"},
    "[Term]": {*_TEXTS, *_LINKS, "id", "def", "synonym", "alt_id", "is_obsolete", "property_value"}
    | {"relationship", "intersection_of", "union_of"},
    "[Typedef]": {"id", "name", "xref", "is_metadata_tag"},
}
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_DEFINITION = re.compile(_QUOTED)
_SYNONYM = re.compile(rf"({_QUOTED})\s*(EXACT|NARROW|BROAD|RELATED)?")
_OLD_SYNONYM_TAGS = {f"{scope.lower()}_synonym": scope for scope in terms.SYNONYMS}
_PLAIN_TEXT = re.compile(r"(?:[^\\!{\s]++|\\.|\s++(?![!{])|\s++(?=\{(?![^\s={]++=))|(?<=\S)!|\{)*+")
_NAMING_PROPERTY = re.compile(r"\S*(?:(?:pref|alt|hidden)Label|[:#]label|[:#]definition|IAO[:_]0000118)\s+\"")
_CONDITIONAL = re.compile(r"\{[^!]*?\b(gci_relation|all_only|(min|max)?[cC]ardinality)\s*=")
_CURIE = re.compile(r"\w+:\d+\b")
_TAG = re.compile(r"[\w-]+")


def read(text: str, source: Source, triples: Triples) -> list[str]:
    lines = re.split(r"\r\n?|\n", text) if "\r" in text else text.split("\n")
    numbers, clauses = _essentials(lines, source)
    try:
        document = fastobo.loads("\n".join(clauses) + "\n", threads=1)
    except SyntaxError as error:
        line = numbers[min(error.lineno or 1, len(numbers)) - 1]
        cause = f"not valid OBO: {error.msg} in {lines[line - 1][:80]!r}"
        raise OntovoxError(cause, Place(source.path, line)) from error
    return _Translation(document, triples).warnings()


def _essentials(lines: Iterable[str], source: Source) -> tuple[list[int], list[str]]:
    """The clauses that concepts need, in OBO 1.4's form, with their line numbers.

    fastobo refuses a whole file for one loose cross-reference or date, which published files are full of.
    """
    numbers, clauses = [], []
    stanza = "header"
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line or line[0] in "!#":
            continue
        tag, colon, value = line.partition(":")
        if line[0] == "[" and "]" in line:
            stanza = line[: line.index("]") + 1]
            clause = stanza if stanza in _READ else ""
        elif not colon or not _TAG.fullmatch(tag):
            cause = f"not valid OBO: expected 'tag: value', not {line[:80]!r}"
            raise OntovoxError(cause, Place(source.path, number))
        elif tag in _READ.get(stanza, ()) or (stanza == "[Term]" and tag in _OLD_SYNONYM_TAGS):
            clause = _clause(tag, value.lstrip())
        else:
            continue
        if clause:
            numbers.append(number)
            clauses.append(clause)
    return numbers, clauses


def _clause(tag: str, value: str) -> str:
    if tag.endswith("synonym") and (synonym := _SYNONYM.match(value)):
        return f"synonym: {synonym[1]} {_OLD_SYNONYM_TAGS.get(tag) or synonym[2] or 'RELATED'} []"
    if tag == "def" and (definition := _DEFINITION.match(value)):
        return f"def: {definition[0]} []"
    if tag in ("name", "comment"):
        plain = _PLAIN_TEXT.match(value)
        escaped = re.sub(r"(\\.)|[!{]", lambda found: found[1] or "\\" + found[0], plain[0]) if plain else ""
        return f"{tag}: {escaped}" if escaped else ""
    if tag == "xref":
        return f"xref: {curie[0]}" if (curie := _CURIE.match(value)) else ""
    if tag == "property_value" and not _NAMING_PROPERTY.match(value):
        return ""
    # Such a link holds only in some species, or says "only" or "at most"; it is not plainly true of the term.
    if tag in ("is_a", "relationship", "intersection_of") and _CONDITIONAL.search(value):
        return ""
    return f"{tag}: {value.split()[0] if tag == 'is_a' and value and chr(92) not in value else value}"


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
        frames = list(document)
        for frame in frames:
            if isinstance(frame, fastobo.typedef.TypedefFrame):
                self._typedef(frame)
        for frame in frames:
            if isinstance(frame, fastobo.term.TermFrame):
                self._term(frame)

    def warnings(self) -> list[str]:
        """OBO has no closing mark, so this is the only sign of a file cut off between two lines."""
        lacking = sorted(self._parents - self._terms - {terms.OWL + "Thing"})
        if not lacking or self._triples.imports:
            return []
        return [f"{len(lacking)} of the parents named have no [Term] here, such as {lacking[0]}; is the file cut off?"]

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

    def _term(self, frame: Any) -> None:
        triples, term = self._triples, self._iri(frame.id)
        self._terms.add(term)
        triples.link(term, terms.TYPE, terms.CLASS)
        for clause in frame:
            tag = clause.raw_tag()
            if tag in _TEXTS:
                triples.text(term, _TEXTS[tag], clause.raw_value())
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
