"""Walks an XML file within limits. External entities and DTDs are never opened."""

import re
from collections import Counter
from typing import Protocol
from urllib.parse import urljoin
from xml.parsers import expat

from ontovox.errors import OntovoxError, Place
from ontovox.files import MEGABYTE
from ontovox.ontology.readers.limits import MAX_NESTING, TOO_DEEP
from ontovox.ontology.sources import Source

MAX_ENTITIES = 1000
MAX_ENTITY_CHARACTERS = 10_000
MAX_ENTITY_GROWTH = 20
"""Times the size of the file, with a megabyte allowed to any file."""
XML = "http://www.w3.org/XML/1998/namespace"
_CHUNK = 16 * MEGABYTE
"""Large, since expat starts a tag afresh with each chunk that it runs into."""
_REFERENCE = r"&([^#&;\s]++);"
_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
_CUT_OFF = {
    expat.errors.XML_ERROR_NO_ELEMENTS,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN,
    expat.errors.XML_ERROR_PARTIAL_CHAR,
    expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
}


class Visitor(Protocol):
    """A name is its namespace and local name run together. A ValueError is reported with the present line."""

    def prefix(self, name: str, namespace: str) -> None: ...
    def start(self, tag: str, attributes: dict[str, str]) -> None: ...
    def end(self, tag: str) -> None: ...


def walk(source: Source, visitor: Visitor, text: list[str]) -> None:
    """Character data is appended to `text`, which the visitor empties as it sees fit."""
    parser = expat.ParserCreate(namespace_separator="")
    parser.buffer_text = True
    depth, path = 0, source.path

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if depth > MAX_NESTING:
            raise ValueError(TOO_DEEP)
        depth += 1
        visitor.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        visitor.end(tag)

    entities = _Entities(source)
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    parser.StartNamespaceDeclHandler = lambda name, namespace: visitor.prefix(name or "", namespace or "")
    parser.EntityDeclHandler, parser.SkippedEntityHandler = entities.declare, entities.refuse
    parser.EndDoctypeDeclHandler = entities.check_growth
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


class _Entities:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._sizes = dict.fromkeys(("lt", "gt", "amp", "quot", "apos"), 1)
        self._declared = 0

    def declare(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise ValueError(f"the entity {name!r} is external, and those are never opened")
        used = re.findall(_REFERENCE, value)
        for other in used:
            if other not in self._sizes:
                self.refuse(other)
        size = len(value) + sum(self._sizes[other] for other in used)
        self._sizes.setdefault(name, size)
        self._declared += 1
        if size > MAX_ENTITY_CHARACTERS:
            raise ValueError(f"the entity {name!r} expands beyond the limit of {MAX_ENTITY_CHARACTERS:,} characters")
        if self._declared > MAX_ENTITIES:
            raise ValueError(f"the file declares more than the limit of {MAX_ENTITIES:,} entities")

    def refuse(self, name: str, *_: object) -> None:
        raise ValueError(f"the entity {name!r} is used before this file declares it")

    def check_growth(self) -> None:
        content = self._source.content()
        # Without its zero bytes, UTF-16 spells a reference as the other encodings do.
        uses = Counter(use[1] for use in re.finditer(_REFERENCE.encode(), content.replace(b"\0", b"")))
        longest = max(self._sizes.values())  # For a name in an encoding that spells it otherwise.
        expanded = sum(count * self._sizes.get(name.decode(errors="replace"), longest) for name, count in uses.items())
        if expanded > MAX_ENTITY_GROWTH * len(content) + MEGABYTE:
            raise ValueError(f"entities expand beyond the limit of {MAX_ENTITY_GROWTH} times the size of the file")
