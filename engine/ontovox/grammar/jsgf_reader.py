"""Reads JSGF 1.0."""

import math
import re
from pathlib import Path

from ontovox.grammar.document import LANGUAGE_CODE, Document, add_tag, decode
from ontovox.grammar.text_reader import TextReader, symbols
from ontovox.grammar.tree import NULL, VOID, Header, Node, Words, choice, repeat

SPECIAL_RULES: dict[str, Node] = {"NULL": NULL, "VOID": VOID}
PLAIN_WORD = r'[^\s;=|*+<>()\[\]{}/"]+'

_HEADER = r"#JSGF[ \t]+[Vv]1\.0(?:[ \t]+[\w.:-]+(?:[ \t]+([\w-]+))?)?[ \t]*;"
_GRAMMAR_NAME = r"[\w$-]+(?:\.[\w$-]+)*"
_RULE_CHARACTER = r"""[^\s\x00-\x1f\x7f"'*.<>?`{}]"""
_RULE_NAME = re.compile(rf"(?:{_GRAMMAR_NAME}\.)?{_RULE_CHARACTER}+")
_WEIGHT = r"\+?((?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[fFdD]?"
_SYMBOLS = symbols(
    word=PLAIN_WORD,
    rule=r"<[^<>\n]*>",
    tag=r"\{[^}\\]*(?:\\.[^}\\]*)*\}",
    quoted=r'"[^"\\]*(?:\\.[^"\\]*)*"',
    weight=r"/(?!\*)[^/\n]*/",
)


class _JsgfReader(TextReader):
    def read(self) -> Document:
        if self.text != "grammar":
            raise self.unexpected("the grammar's name, as in 'grammar drinks;'")
        self.take()
        if not re.fullmatch(_GRAMMAR_NAME, self.text):
            raise self.unexpected("a grammar name made of letters, digits and dots")
        self.document.name = self.take()
        self.expect(";")
        while self.text == "import":
            self.take()
            if not re.fullmatch(rf"<{_GRAMMAR_NAME}\.(?:\*|{_RULE_CHARACTER}+)>", self.text):
                raise self.unexpected("<grammar.rule> or <grammar.*>")
            self.document.imports.setdefault(self.text[1:-1], self.line)
            self.take()
            self.expect(";")
        self.rules("public")
        return self.document

    def rule_name(self) -> str:
        name = self._name()
        if name in SPECIAL_RULES or "." in name:
            raise self.fail(f"<{name}> cannot be defined: the name is {'qualified' if '.' in name else 'reserved'}")
        self.take()
        return name

    def _name(self) -> str:
        if self.kind != "rule":
            raise self.unexpected("a rule definition, as in '<drink> = tea;'")
        if not _RULE_NAME.fullmatch(self.text[1:-1]):
            raise self.fail(f"{self.text[:80]} is not a legal rule name")
        return self.text[1:-1]

    def items(self, parts: list[Node], depth: int) -> None:
        node: Node
        if self.kind == "word":
            node = Words((self.take(),))
        elif self.kind == "quoted":
            words = tuple(re.sub(r'\\(["\\])', r"\1", self.take()[1:-1]).split())
            node = Words(words) if words else NULL
        elif self.kind == "rule":
            name = self._name()
            node = SPECIAL_RULES.get(name) or self.document.refer(name, self.line)
            self.take()
        else:
            node = self.group(depth)
        if self.kind in ("*", "+"):
            parts.append(repeat(node, int(self.take() == "+"), None))
        else:
            parts.append(node)
            while self.kind == "tag":
                tag = self.take()[1:-1]
                add_tag(parts, re.sub(r"\\([}\\])", r"\1", tag) if "\\" in tag else tag)
        if self.kind in ("*", "+", "tag"):
            raise self.fail("'*' and '+' cannot be joined to each other or to a tag; use brackets, as in (a+) {tag}")

    def words(self, text: str) -> Words:
        return Words(tuple(text.split()))

    def weight(self, text: str) -> float:
        number = re.fullmatch(_WEIGHT, text)
        if not number or not math.isfinite(float(number[1])):
            raise self.fail(f"a weight is a number from 0 up, not {text[:40]!r}; put quotes round a word with a '/'")
        return float(number[1])

    def choice(self, options: list[Node], weights: list[float | None]) -> Node:
        if weights.count(None) == len(weights):
            return choice(options)
        given = [weight for weight in weights if weight is not None]
        if len(given) < len(options):
            raise self.fail("if one alternative has a weight, all must")
        if not any(given):
            raise self.fail("at least one alternative must have a weight above zero")
        return choice([option if weight else VOID for option, weight in zip(options, given, strict=True)], given)


def is_rule_name(name: str) -> bool:
    return name not in SPECIAL_RULES and "." not in name and _RULE_NAME.fullmatch(name) is not None


def parse_jsgf(path: Path, text: str) -> Document:
    document = Document(path, "jsgf")
    if not (header := re.match(_HEADER, text)):
        raise document.fail("the file must begin '#JSGF V1.0;', with any encoding and locale before the ';'", 1)
    language = (header[1] or "").replace("_", "-")
    if language and not re.fullmatch(LANGUAGE_CODE, language):
        raise document.fail(f"{header[1]!r} is not a locale such as en or en_GB", 1)
    document.header = Header(language)
    return _JsgfReader(document, text, header.end(), _SYMBOLS).read()


def read_jsgf(path: Path) -> dict[str, Node]:
    """The rules of one file, which may refer to rules that it leaves undefined."""
    return parse_jsgf(path, decode(path)).rules
