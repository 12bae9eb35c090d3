"""What the writers of every format share."""

from collections.abc import Callable
from decimal import Decimal
from json.encoder import encode_basestring_ascii as script_string

from ontovox.errors import OntovoxError
from ontovox.grammar import srgs
from ontovox.grammar.conversion import srgs_header, with_legal_names
from ontovox.grammar.tree import (
    HEADER,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
)


def decimal(number: float) -> str:
    """Without an exponent, which SRGS forbids."""
    return format(Decimal(repr(number)), "f").removesuffix(".0")


class Writer:
    ending = ""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.public = set(grammar.public)
        # A table, because `match` on a node's class takes most of the time of a large export.
        self.writers: dict[type, Callable[..., str]] = {
            Words: self.words,
            Sequence: self.sequence,
            Choice: self.choice,
            Repeat: self.repeated,
            Reference: self.reference,
            Tagged: self.tagged,
        }

    def expansion(self, node: Node) -> str:
        return self.writers[type(node)](node)

    def words(self, node: Words) -> str:
        raise NotImplementedError

    def sequence(self, node: Sequence) -> str:
        raise NotImplementedError

    def choice(self, node: Choice) -> str:
        raise NotImplementedError

    def repeated(self, node: Repeat) -> str:
        raise NotImplementedError

    def reference(self, node: Reference) -> str:
        raise NotImplementedError

    def tagged(self, node: Tagged) -> str:
        raise NotImplementedError

    def heading(self) -> list[str]:
        raise NotImplementedError

    def rule(self, name: str, node: Node) -> str:
        raise NotImplementedError

    def write(self) -> str:
        name = HEADER
        try:
            lines = self.heading()
            for name, node in self.grammar.rules.items():
                lines.append(self.rule(name, node))
        except OntovoxError as error:
            raise OntovoxError(error.cause, self.grammar.places.get(name)) from error
        return "\n".join([*lines, self.ending])


class SrgsWriter(Writer):
    """An author's tags are kept. Meaning tags become SISR scripts, by which each rule returns those on its path."""

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(with_legal_names(grammar, srgs.is_rule_name))
        self.header = srgs_header(grammar)
        self._scripted = grammar.header is None
        self.opening = self.tag("out=[];") if self._scripted else ""
        self.after_reference = self.tag("out=out.concat(rules.latest());") if self._scripted else ""
        if self._scripted:
            self.public.add(self.grammar.root)

    def tag(self, content: str) -> str:
        raise NotImplementedError

    def tag_of(self, node: Tagged) -> str:
        return self.tag(f"out.push({script_string(node.tag)});" if self._scripted else node.tag)

    @staticmethod
    def counts(node: Repeat) -> str:
        return str(node.least) if node.least == node.most else f"{node.least}-{node.most or ''}"

    @staticmethod
    def token(text: str) -> str:
        if '"' in text:
            raise OntovoxError(f"SRGS has no way to write the double quote in {text[:40]!r}")
        return text
