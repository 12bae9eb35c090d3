"""Reads the XML form of SRGS 1.0. No DTD or external entity is ever opened."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from ontovox.errors import OntovoxError, unknown
from ontovox.files.xml_entities import Entities, EntityLimits
from ontovox.grammar.document import TOO_DEEP, Document, add_tag, check_characters, joined
from ontovox.grammar.limits import MAX_ENTITY_CHARACTERS, MAX_NESTING
from ontovox.grammar.srgs import NAMESPACE, SPECIAL_RULES, SrgsDocument, weighted
from ontovox.grammar.tree import Node, sequence

_XML = "http://www.w3.org/XML/1998/namespace "
_LEAVES = ("token", "ruleref", "tag")
_EXPANSIONS = (*_LEAVES, "item", "one-of")
_CHILDREN = {
    "grammar": ("lexicon", "meta", "metadata", "tag", "rule"),
    "rule": (*_EXPANSIONS, "example"),
    "item": _EXPANSIONS,
    "one-of": ("item",),
}
_ATTRIBUTES = {
    "grammar": ("version", "mode", "root", "tag-format"),
    "rule": ("id", "scope"),
    "item": ("repeat", "repeat-prob", "weight"),
    "ruleref": ("uri", "special", "type"),
    "lexicon": ("uri", "type"),
    "meta": ("name", "http-equiv", "content"),
}
_DECLARATIONS = {name: name for name in ("mode", "root", "tag-format")}
_DECLARATIONS |= {f"{_XML}base": "base", f"{_XML}lang": "language"}
_ENTITY_LIMITS = EntityLimits(MAX_ENTITY_CHARACTERS, MAX_ENTITY_CHARACTERS, f"{MAX_ENTITY_CHARACTERS:,} characters")


@dataclass(slots=True)
class _Element:
    name: str
    attributes: dict[str, str]
    line: int
    depth: int
    text: list[str] = field(default_factory=list)
    parts: list[Node] = field(default_factory=list)
    weights: list[float | None] = field(default_factory=list)


class _XmlReader:
    def __init__(self, path: Path, text: str) -> None:
        self._document = SrgsDocument(path, "srgs-xml")
        self._text = text
        self._open: list[_Element] = []
        self._ignored_depth = 0
        self._tags: list[str] = []
        self._lexicons: list[tuple[str, str]] = []
        self._meta: list[tuple[str, str, str]] = []
        self._entities = Entities(text, _ENTITY_LIMITS)
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._entity
        parser.SkippedEntityHandler = self._skipped_entity

    def read(self) -> Document:
        try:
            self._parser.Parse(self._text, True)
        except expat.ExpatError as error:
            raise self._document.fail(f"not valid XML: {expat.ErrorString(error.code)}", error.lineno) from error
        except ValueError as error:
            raise self._fail(str(error)) from error
        return self._document.finish(self._tags, self._lexicons, self._meta)

    def _fail(self, cause: str) -> OntovoxError:
        return self._document.fail(cause, self._parser.CurrentLineNumber)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if not is_parameter:
            self._entities.declare(name, is_parameter, value)

    def _skipped_entity(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            self._entities.refuse(name)

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        namespace, _, name = qualified.rpartition(" ")
        # A <one-of> and its <item> are one level, as a group is in ABNF.
        depth = self._open[-1].depth + (self._open[-1].name != "one-of") if self._open else 0
        if depth + self._ignored_depth - (name in _LEAVES) > MAX_NESTING + 1:
            raise self._fail(TOO_DEEP)
        if not self._open:
            if (namespace, name) != (NAMESPACE, "grammar"):
                raise self._fail(f'an SRGS document is a <grammar> element with xmlns="{NAMESPACE}"')
        elif self._ignored_depth or namespace not in (NAMESPACE, ""):
            self._characters(" ")
            self._ignored_depth += 1
            return
        else:
            self._make_room(self._open[-1], name if namespace else f'{name} xmlns=""')
        if name == "metadata":
            self._ignored_depth = 1
            return
        for attribute in attributes:
            if " " not in attribute and attribute not in _ATTRIBUTES.get(name, ()):
                raise self._fail(unknown(f"<{name}> attribute", attribute, _ATTRIBUTES.get(name, ())))
        if attributes and name != "meta":
            check_characters("".join(attributes.values()), self._document, self._parser.CurrentLineNumber)
        self._open.append(_Element(name, attributes, self._parser.CurrentLineNumber, depth))
        if name == "grammar":
            self._declare(self._open[0])

    def _make_room(self, parent: _Element, name: str) -> None:
        if name not in _CHILDREN.get(parent.name, ()):
            raise self._fail(f"<{name}> is not allowed inside <{parent.name}>")
        if parent.name == "grammar" and name != "rule" and self._document.rules:
            raise self._fail(f"<{name}> must come before the first rule")
        self._add_tokens(parent)

    def _declare(self, grammar: _Element) -> None:
        if grammar.attributes.get("version", "").strip() != "1.0":
            raise self._fail('<grammar> needs version="1.0"')
        for attribute, name in _DECLARATIONS.items():
            if attribute in grammar.attributes:
                self._document.declare(name, grammar.attributes[attribute].strip(), grammar.line)

    def _characters(self, text: str) -> None:
        if not self._ignored_depth:
            self._open[-1].text.append(text)

    def _take_text(self, element: _Element) -> str:
        text, element.text = "".join(element.text), []
        return check_characters(text, self._document, element.line)

    def _add_tokens(self, element: _Element) -> None:
        if not element.text or not (text := self._take_text(element).strip()):
            return
        if element.name not in ("rule", "item"):
            raise self._fail(f"the text {text[:40]!r} is not allowed directly inside <{element.name}>")
        pieces = text.split('"')
        if len(pieces) % 2 == 0:
            raise self._fail("this quotation is not closed")
        for position, piece in enumerate(pieces):
            if position % 2 or piece.strip():
                element.parts.append(self._document.token(piece, element.line))

    def _end(self, _: str) -> None:
        if self._ignored_depth:
            self._ignored_depth -= 1
            return
        element = self._open.pop()
        if element.name == "tag":
            if len(self._open) == 1:
                self._tags.append(self._take_text(element))
            else:
                add_tag(self._open[-1].parts, self._take_text(element))
        elif element.name in _EXPANSIONS:
            weight = element.attributes.get("weight")
            self._open[-1].parts.append(self._expansion(element))
            self._open[-1].weights.append(
                weight if weight is None else self._document.number("weight", weight, element.line)
            )
        elif element.name != "example":
            self._add_tokens(element)
            self._add_definition(element)

    def _expansion(self, element: _Element) -> Node:
        document, attributes, line = self._document, element.attributes, element.line
        language = attributes.get(f"{_XML}lang", "").strip()
        language = language and document.language(language, line)
        if element.name == "token":
            if '"' in (text := self._take_text(element)):
                raise document.fail("a <token> may not hold a double quote", line)
            return sequence([document.token(text, line)], language)
        self._add_tokens(element)
        if element.name == "ruleref":
            return sequence([self._reference(element)], language)
        if element.name == "one-of":
            if not element.parts:
                raise document.fail("<one-of> needs at least one <item>", line)
            return sequence([weighted(element.parts, element.weights)], language)
        body = joined(element.parts, language)
        if "repeat" not in attributes:
            return body
        return document.repeated(body, attributes["repeat"], attributes.get("repeat-prob"), line)

    def _reference(self, element: _Element) -> Node:
        attributes = element.attributes
        if self._one_of(element, "uri", "special") == "uri":
            return self._document.reference(attributes["uri"], attributes.get("type", ""), element.line)
        if (special := attributes["special"].strip()) not in SPECIAL_RULES:
            raise self._document.fail(unknown("special rule", special, SPECIAL_RULES), element.line)
        return SPECIAL_RULES[special]

    def _add_definition(self, element: _Element) -> None:
        document, attributes, line = self._document, element.attributes, element.line
        if element.name == "rule":
            name = document.rule_name(attributes[self._one_of(element, "id")].strip(), line)
            scope = attributes.get("scope", "private").strip()
            if scope not in ("public", "private"):
                raise document.fail(f"a scope is public or private, not {scope[:40]!r}", line)
            if not element.parts:
                raise document.fail(f"the rule {name!r} may not be empty; use <item/> for silence", line)
            document.define(name, joined(element.parts), scope == "public", line)
        elif element.name == "lexicon":
            self._lexicons.append((attributes[self._one_of(element, "uri")], attributes.get("type", "")))
        elif element.name == "meta":
            kind = self._one_of(element, "name", "http-equiv")
            self._meta.append((kind, attributes[kind], attributes[self._one_of(element, "content")]))

    def _one_of(self, element: _Element, *names: str) -> str:
        given = [name for name in names if name in element.attributes]
        if len(given) != 1:
            wanted = " or ".join(map(repr, names)) + (", but not both" if given else "")
            raise self._document.fail(f"<{element.name}> needs the attribute {wanted}", element.line)
        return given[0]


def parse_xml(path: Path, text: str) -> Document:
    return _XmlReader(path, text).read()
