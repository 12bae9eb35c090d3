"""One grammar file as read, before its references are followed, and the checks that all formats share."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from ontovox.errors import OntovoxError, Place
from ontovox.files import read_bytes
from ontovox.grammar.limits import MAX_MEGABYTES, MAX_NESTING, MAX_REPEAT
from ontovox.grammar.tree import NULL, VOID, Header, Node, Reference, Tagged, Words, sequence

TOO_DEEP = f"this is nested more deeply than the limit of {MAX_NESTING} levels"
LANGUAGE_CODE = r"[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*"

_DECLARED_ENCODING = rb"""#(?:ABNF|JSGF)[ \t]+[^\s;]+[ \t]+([\w.:-]+)|<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)"""
_OPENINGS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"#\0": "utf-16-le",
    b"<\0": "utf-16-le",
    b"\0#": "utf-16-be",
    b"\0<": "utf-16-be",
}
_JAVA_ENCODINGS = {"JIS": "iso2022_jp"}


class Use(NamedTuple):
    """A reference as written. Following it changes the node's rule to its name in the joined grammar."""

    node: Reference
    line: int
    address: str = ""
    media_type: str = ""


class Document:
    def __init__(self, path: Path, format: str) -> None:
        self.path = path
        self.format = format
        self.name = path.stem
        self.header = Header()
        self.base = ""
        self.root: Use | None = None
        self.rules: dict[str, Node] = {}
        self.lines: dict[str, int] = {}
        self.public: dict[str, None] = {}
        self.uses: list[Use] = []
        self.imports: dict[str, int] = {}

    def fail(self, cause: str, line: int | None) -> OntovoxError:
        return OntovoxError(cause, Place(self.path, line))

    def define(self, name: str, body: Node, public: bool, line: int) -> None:
        if name in self.rules:
            raise self.fail(f"the rule {name!r} is already defined on line {self.lines[name]}", line)
        self.rules[name], self.lines[name] = body, line
        if public:
            self.public[name] = None

    def refer(self, name: str, line: int, address: str = "", media_type: str = "") -> Reference:
        self.uses.append(Use(Reference(name), line, address, media_type))
        return self.uses[-1].node

    def count(self, digits: str, line: int) -> int:
        digits = digits.lstrip("0") or "0"
        if len(digits) > len(str(MAX_REPEAT)) or int(digits) > MAX_REPEAT:
            raise self.fail(f"this repeat count is above the limit of {MAX_REPEAT:,}", line)
        return int(digits)


def decode(path: Path) -> str:
    """The text in the encoding that its byte order mark or header gives, as both specifications require.

    Bytes that do not fit become U+FFFD, which the readers refuse in a word or tag but not in a comment.
    """
    content = read_bytes(path, MAX_MEGABYTES)
    encoding = next((name for opening, name in _OPENINGS.items() if content.startswith(opening)), "")
    declared = None if encoding else re.match(_DECLARED_ENCODING, content[:500])
    encoding = declared[declared.lastindex or 0].decode() if declared else encoding or "utf-8"
    codec = _JAVA_ENCODINGS.get(encoding, encoding)
    try:
        if declared and declared[0].decode(codec, "replace")[:1] not in ("#", "<"):
            raise OntovoxError(f"the file is not in the encoding that it declares, {encoding}", Place(path, 1))
        text = content.decode(codec, "replace")
        text.encode()
    except (LookupError, UnicodeError) as error:
        raise OntovoxError(f"unknown character encoding {encoding!r}", Place(path, 1)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_characters(text: str, document: Document, line: int) -> str:
    if "\ufffd" in text:
        raise document.fail("this is not in the file's declared encoding (UTF-8 if none); save it as UTF-8", line)
    return text


def joined(parts: list[Node], language: str = "") -> Node:
    """A sequence in which neighbouring words are one node."""
    if len(parts) == 1 and not language:
        return parts[0]
    merged: list[Node] = []
    words: list[str] = []
    for part in [*parts, None]:
        if isinstance(part, Words):
            words += part.words
            continue
        if words:
            merged.append(Words(tuple(words)))
            words = []
        if part is not None:
            merged.append(part)
    return sequence(merged, language)


def add_tag(parts: list[Node], tag: str) -> None:
    """Tags what comes last. A row of tags stays flat, so that it does not count as nesting."""
    if parts and parts[-1] is not VOID and not isinstance(parts[-1], Tagged):
        parts[-1] = Tagged(parts[-1], tag.strip())
    else:
        parts.append(Tagged(NULL, tag.strip()))
