"""Walks an XML file within limits. External entities and DTDs are never opened."""

import re
from collections.abc import Callable
from typing import Protocol
from urllib.parse import urljoin
from xml.parsers import expat

from ontovox.errors import OntovoxError, Place
from ontovox.files import MEGABYTE
from ontovox.files.xml_entities import Entities, EntityLimits
from ontovox.ontology.readers.limits import MAX_NESTING, TOO_DEEP
from ontovox.ontology.sources import Source

MAX_ENTITY_CHARACTERS = 10_000
MAX_ENTITY_GROWTH = 20
"""Times the size of the file, with a megabyte allowed to any file."""
XML = "http://www.w3.org/XML/1998/namespace"
_CHUNK = 16 * MEGABYTE
"""Large, since expat starts a tag afresh with each chunk that it runs into."""
_UTF_16 = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
"""By a file's first two bytes."""
_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
_CUT_OFF = {
    expat.errors.XML_ERROR_NO_ELEMENTS,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN,
    expat.errors.XML_ERROR_PARTIAL_CHAR,
    expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
}


class Visitor(Protocol):
    """A name is its namespace and local name run together. A ValueError is reported with the present line."""

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...
    def end(self, tag: str) -> None: ...


def walk(
    source: Source,
    visitor_for: Callable[[str, dict[str, str]], Visitor],
    text: list[str],
    prefix: Callable[[str, str], None] = lambda name, namespace: None,
) -> None:
    """The first element chooses the visitor. Character data is appended to `text`, which it empties as it sees fit."""
    parser = expat.ParserCreate(namespace_separator="")
    parser.buffer_text = True
    depth, path, encoding = 0, source.path, "utf-8"
    visitor: Visitor

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, visitor
        if not depth:
            visitor = visitor_for(tag, attributes)
        elif depth > MAX_NESTING:
            raise ValueError(TOO_DEEP)
        depth += 1
        visitor.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        visitor.end(tag)

    def declaration(_version: str, declared: str | None, _standalone: int) -> None:
        nonlocal encoding
        encoding = declared or encoding

    def doctype(*_: object) -> None:
        content = source.content()
        in_all = MAX_ENTITY_GROWTH * len(content) + MEGABYTE
        limits = EntityLimits(MAX_ENTITY_CHARACTERS, in_all, f"{MAX_ENTITY_GROWTH} times the size of the file")
        entities = Entities(content.decode(_UTF_16.get(content[:2], encoding), errors="replace"), limits)
        parser.EntityDeclHandler, parser.SkippedEntityHandler = entities.declare, entities.refuse

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    parser.StartNamespaceDeclHandler = lambda name, namespace: prefix(name or "", namespace or "")
    parser.XmlDeclHandler, parser.StartDoctypeDeclHandler = declaration, doctype
    try:
        with source.opened() as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        cause = "the file ends too soon; it may be cut off" if cause in _CUT_OFF else f"not valid XML: {cause}"
        raise OntovoxError(cause, Place(path, error.lineno)) from error
    except (ValueError, LookupError) as error:
        raise OntovoxError(str(error), Place(path, parser.CurrentLineNumber)) from error


def resolve(reference: str, base: str) -> str:
    """Unlike urljoin alone, this keeps a final `#` and works under a base such as `urn:x`."""
    reference = reference.strip()
    if _SCHEME.match(reference):
        return reference
    address, mark, fragment = reference.partition("#")
    base = base.partition("#")[0]
    return (urljoin(base, address) if address else base) + mark + fragment
