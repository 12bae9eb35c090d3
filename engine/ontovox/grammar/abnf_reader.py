"""Reads the ABNF form of SRGS 1.0."""

import re
from pathlib import Path

from ontovox.grammar.document import Document, add_tag
from ontovox.grammar.srgs import SPECIAL_RULES, SrgsDocument, weighted
from ontovox.grammar.text_reader import TextReader, symbols
from ontovox.grammar.tree import NULL, Node, Tagged, Words, sequence

_HEADER = r"#ABNF 1\.0(?: [\w.:-]+)?;[ \t]*\n"
_WORD = r'[^\s;=|*+?<>()\[\]{}/"$!~]+'
_SYMBOLS = symbols(
    word=_WORD,
    rule=rf"\${_WORD}",
    external=r"\$<[^<>]*>",
    tag=r"\{!\{.*?\}!\}|\{(?!!\{)[^}]*\}",
    quoted=r'"[^"]*"',
    angled=r"<[^<>]*>",
    weight=r"/(?!\*)[^/\n]*/",
    language=rf"!{_WORD}",
)
_STRING = symbols(string=r""""[^"]*"|'[^']*'""")
_SCOPES = ("public", "private")


class _AbnfReader(TextReader):
    document: SrgsDocument

    def read(self) -> Document:
        tags, lexicons, meta = [], [], []
        declared: set[str] = set()
        while self.kind not in ("rule", "end") and self.text not in _SCOPES:
            if self.kind == "tag":
                tags.append(self._tag())
            elif self.text == "lexicon":
                self.take()
                lexicons.append((self._angled(), self._media_type()))
            elif self.text in ("meta", "http-equiv"):
                meta.append(self._meta())
            elif self.text in declared:
                raise self.fail(f"{self.text!r} may be declared only once")
            else:
                declared.add(self.text)
                self._declaration()
            self.expect(";")
        self.rules(*_SCOPES)
        return self.document.finish(tags, lexicons, meta)

    def _declaration(self) -> None:
        if self.text not in ("language", "mode", "root", "base", "tag-format"):
            raise self.unexpected("a rule, or one of language, mode, root, tag-format, base, lexicon and meta")
        line, name = self.line, self.take()
        if name == "root":
            value = self.expect("rule", "a rule name such as $main")[1:]
        else:
            value = self.expect("word", f"a {name}") if name in ("language", "mode") else self._angled()
        self.document.declare(name, value, line)

    def _meta(self) -> tuple[str, str, str]:
        kind = "name" if self.take(_STRING) == "meta" else "http-equiv"
        name = self.expect("string", "a name in quotes")
        if self.text != "is":
            raise self.unexpected("'is'")
        self.take(_STRING)
        return kind, name[1:-1], self.expect("string", "a value in quotes")[1:-1]

    def _angled(self) -> str:
        return self.expect("angled", "an address in angle brackets")[1:-1].strip()

    def _media_type(self) -> str:
        if self.kind != "~":
            return ""
        self.take()
        return self._angled()

    def _tag(self) -> str:
        tag = self.take()
        return tag[3:-3] if tag.startswith("{!{") else tag[1:-1]

    def rule_name(self) -> str:
        line = self.line
        return self.document.rule_name(self.expect("rule", "a rule definition (declarations come first)")[1:], line)

    def items(self, parts: list[Node], depth: int) -> None:
        document, line = self.document, self.line
        node: Node
        if self.kind == "tag":
            tag = self._tag()
            if self.kind != "angled":
                add_tag(parts, tag)
                return
            node = Tagged(NULL, tag.strip())
        elif self.kind in ("word", "quoted"):
            node = document.token(self.take().strip('"'), line)
        elif self.kind == "rule":
            name = self.take()[1:]
            node = SPECIAL_RULES.get(name) or document.reference(f"#{name}", "", line)
        elif self.kind == "external":
            node = document.reference(self.take()[2:-1], self._media_type(), line)
        elif self.kind in ("*", "+", "?"):
            raise self.fail(f"{self.text!r} is reserved; put it in quotes, or write a repeat such as <0-1> or <1->")
        else:
            node = self.group(depth, empty=NULL)
        if self.kind == "language":
            node = sequence([node], document.language(self.take()[1:], line))
        if self.kind == "angled":
            line = self.line
            counts, slash, probability = self.take()[1:-1].strip().partition("/")
            if slash and not probability.endswith("/"):
                raise document.fail("a repeat probability stands between slashes, as in <0-1 /0.6/>", line)
            node = document.repeated(node, counts, probability[:-1] if slash else None, line)
        parts.append(node)

    def words(self, text: str) -> Words:
        return self.document.token(text, self.line)

    def weight(self, text: str) -> float:
        return self.document.number("weight", text, self.line)

    def choice(self, options: list[Node], weights: list[float | None]) -> Node:
        return weighted(options, weights)


def parse_abnf(path: Path, text: str) -> Document:
    document = SrgsDocument(path, "srgs-abnf")
    if not (header := re.match(_HEADER, text)):
        raise document.fail("the first line must be just '#ABNF 1.0;', with any encoding before the ';'", 1)
    return _AbnfReader(document, text, header.end(), _SYMBOLS).read()
