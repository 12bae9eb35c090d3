"""What the JSGF and ABNF readers share: symbols, alternatives, groups and rule definitions."""

import re

from ontovox.errors import OntovoxError
from ontovox.grammar.document import TOO_DEEP, Document, check_characters, joined
from ontovox.grammar.limits import MAX_NESTING
from ontovox.grammar.tree import Node, Words, repeat

_CLOSERS = {"(": ")", "[": "]"}
_ENDS = frozenset({"|", ")", "]", ";", "end"})
_UNCLOSED = {'"': "quotation", "{": "tag", "/*": "comment", "<": "angle bracket"}


def symbols(**kinds: str) -> re.Pattern[str]:
    """A pattern for the next symbol. Any other character is a symbol whose kind is itself."""
    named = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"\s*(?:(?P<comment>//[^\n]*|/\*.*?\*/)|{named}|(?P<end>\Z)|(?P<mark>/\*|.))", re.DOTALL)


# Whole alternatives on one line that hold only words, in either format. Most of a long list is read by this alone.
_PLAIN = r"""[^\s;=|*+?<>()\[\]{}/"$!~\ufffd][^\n;=|*+?<>()\[\]{}/"$!~\ufffd]*+(?=[|)\];])"""
_PLAIN_LIST = re.compile(rf"{_PLAIN}(?:\| *{_PLAIN})*+")


class TextReader:
    def __init__(self, document: Document, text: str, start: int, pattern: re.Pattern[str]) -> None:
        self.document = document
        self._source = text
        self._pattern = pattern
        self._counted, self._line = 0, 1
        self._start = self._end = start
        self.kind = self.text = ""
        self.take()

    def items(self, parts: list[Node], depth: int) -> None:
        """Adds one expansion to the sequence, with the operators that follow it."""
        raise NotImplementedError

    def words(self, text: str) -> Words:
        raise NotImplementedError

    def weight(self, text: str) -> float:
        raise NotImplementedError

    def choice(self, options: list[Node], weights: list[float | None]) -> Node:
        raise NotImplementedError

    def rule_name(self) -> str:
        raise NotImplementedError

    @property
    def line(self) -> int:
        self._line += self._source.count("\n", self._counted, self._start)
        self._counted = self._start
        return self._line

    def fail(self, cause: str) -> OntovoxError:
        return self.document.fail(cause, self.line)

    def unexpected(self, wanted: str) -> OntovoxError:
        if self.kind in _UNCLOSED:
            return self.fail(f"this {_UNCLOSED[self.kind]} is not closed")
        found = "the end of the file" if self.kind == "end" else repr(self.text[:40])
        hint = "; is a ';' missing before this rule?" if self.kind == "=" else ""
        return self.fail(f"expected {wanted}, not {found}{hint}")

    def take(self, pattern: re.Pattern[str] | None = None) -> str:
        """Gives the present symbol and moves to the next."""
        taken, kind = self.text, "comment"
        while kind == "comment":
            found = (pattern or self._pattern).match(self._source, self._end)
            assert found
            kind = found.lastgroup or ""
            self._start, self._end = found.span(kind)
        self.text = self._source[self._start : self._end]
        self.kind = self.text if kind == "mark" else kind
        if not pattern and not self.text.isascii():
            check_characters(self.text, self.document, self.line)
        return taken

    def expect(self, kind: str, wanted: str = "") -> str:
        if self.kind != kind:
            raise self.unexpected(wanted or repr(kind))
        return self.take()

    def rules(self, *scopes: str) -> None:
        while self.kind != "end":
            line = self.line
            public = self.text in scopes and self.take() == "public"
            name = self.rule_name()
            self.expect("=")
            self.document.define(name, self.alternatives(0), public, line)
            self.expect(";")

    def alternatives(self, depth: int) -> Node:
        options: list[Node] = []
        weights: list[float | None] = []
        while True:
            weights.append(self.weight(self.take()[1:-1].strip()) if self.kind == "weight" else None)
            if self.kind == "word" and (plain := _PLAIN_LIST.match(self._source, self._start)):
                options += map(self.words, plain[0].split("|"))
                weights += [None] * (len(options) - len(weights))
                self._end = plain.end()
                self.take()
            elif self.kind in _ENDS:
                raise self.fail("a rule, group or alternative may not be empty; use the NULL rule for silence")
            else:
                parts: list[Node] = []
                while self.kind not in _ENDS:
                    self.items(parts, depth)
                options.append(joined(parts))
            if self.kind != "|":
                return self.choice(options, weights)
            self.take()

    def group(self, depth: int, empty: Node | None = None) -> Node:
        if self.kind not in _CLOSERS:
            raise self.unexpected("a word, a rule or a group")
        if depth >= MAX_NESTING:
            raise self.fail(TOO_DEEP)
        closer = _CLOSERS[self.take()]
        body = empty if empty and self.kind == closer == ")" else self.alternatives(depth + 1)
        self.expect(closer)
        return repeat(body, 0, 1) if closer == "]" else body
