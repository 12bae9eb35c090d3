"""Writes a grammar as JSGF, SRGS XML or SRGS ABNF."""

import json
import re
from collections.abc import Callable
from html import escape

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.tree import (
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
    alternatives,
    walk,
)

LANGUAGE = "en-GB"
_LINE_WIDTH = 100
_PLAIN_WORD = re.compile(r"[\w'-]+")


class _TextWriter:
    """What JSGF and ABNF share."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def reference(self, rule: str) -> str:
        raise NotImplementedError

    def repeated(self, node: Repeat) -> str:
        raise NotImplementedError

    def tagged(self, node: Tagged) -> str:
        raise NotImplementedError

    def word(self, word: str) -> str:
        return word if _PLAIN_WORD.fullmatch(word) else '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def expansion(self, node: Node) -> str:
        match node:
            case Words(words):
                return " ".join(map(self.word, words)) or self.reference("NULL")
            case Tagged():
                return self.tagged(node)
            case Choice(options):
                return " | ".join(map(self.expansion, options)) or self.reference("VOID")
            case Sequence(parts):
                return " ".join(self.unit(p) if isinstance(p, Choice) else self.expansion(p) for p in parts)
            case Repeat(body, 0, 1):
                return f"[{self.expansion(body)}]"
            case Repeat():
                return self.repeated(node)
        return self.reference(node.rule)

    def unit(self, node: Node) -> str:
        """The node as something that an operator can follow."""
        single = isinstance(node, Reference) or (isinstance(node, Words) and len(node.words) < 2)
        return self.expansion(node) if single else f"({self.expansion(node)})"

    def body(self, node: Node) -> str:
        options = [self.expansion(option) for option in alternatives(node) or (node,)]
        return (" | " if sum(map(len, options)) < _LINE_WIDTH else "\n    | ").join(options)


class _JsgfWriter(_TextWriter):
    def reference(self, rule: str) -> str:
        return f"<{rule}>"

    def repeated(self, node: Repeat) -> str:
        unit = self.unit(node.body)
        if node.most is None:
            return " ".join([unit] * (node.least - 1) + [unit + ("+" if node.least else "*")])
        return " ".join([unit] * node.least + [f"[{unit}]"] * (node.most - node.least))

    def tagged(self, node: Tagged) -> str:
        tag = node.tag.replace("\\", "\\\\").replace("}", "\\}")
        return f"{self.unit(node.body)} {{{tag}}}"

    def write(self) -> str:
        lines = ["#JSGF V1.0 UTF-8 en;", f"grammar {self.grammar.name};", ""]
        for name, node in self.grammar.rules.items():
            lines.append(f"{'public ' if name == self.grammar.root else ''}<{name}> = {self.body(node)};")
        return "\n".join(lines) + "\n"


class _PlainJsgfWriter(_JsgfWriter):
    """For tools that know no tags or repeats, and read a rule a line. An endless repeat stops after one round."""

    def repeated(self, node: Repeat) -> str:
        return super().repeated(Repeat(node.body, node.least, node.most or max(node.least, 1)))

    def tagged(self, node: Tagged) -> str:
        return self.unit(node.body)

    def body(self, node: Node) -> str:
        return self.expansion(node)


class _Semantics:
    """SISR scripts by which every rule returns the list of tags on its path."""

    START = "out=[];"

    def __init__(self, grammar: Grammar) -> None:
        self.used = any(isinstance(node, Tagged) for rule in grammar.rules.values() for node in walk(rule))

    @staticmethod
    def after_tag(tag: str) -> str:
        literal = json.dumps(tag).replace("}", "\\u007d")
        return f"out.push({literal});"

    @staticmethod
    def after_reference(rule: str) -> str:
        return "out=out.concat(rules.latest());"


class _AbnfWriter(_TextWriter):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._semantics = _Semantics(grammar)

    def word(self, word: str) -> str:
        # An ABNF token is an XML name token, which has no apostrophe.
        return word if word.isalnum() else '"' + word.replace('"', "") + '"'

    def reference(self, rule: str) -> str:
        if rule in self.grammar.rules and self._semantics.used:
            return f"(${rule} {{{self._semantics.after_reference(rule)}}})"
        return f"${rule}"

    def repeated(self, node: Repeat) -> str:
        return f"{self.unit(node.body)}<{node.least}-{node.most or ''}>"

    def tagged(self, node: Tagged) -> str:
        return f"{self.unit(node.body)} {{{self._semantics.after_tag(node.tag)}}}"

    def write(self) -> str:
        root = self.grammar.root
        lines = ["#ABNF 1.0 UTF-8;", f"language {LANGUAGE};", "mode voice;", f"root ${root};"]
        lines += ["tag-format <semantics/1.0>;", ""]
        for name, node in self.grammar.rules.items():
            body = f"{{{_Semantics.START}}} ({self.body(node)})" if self._semantics.used else self.body(node)
            lines.append(f"{'public ' if name == root else ''}${name} = {body};")
        return "\n".join(lines) + "\n"


class _XmlWriter:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._semantics = _Semantics(grammar)

    def write(self) -> str:
        root = self._grammar.root
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<grammar xmlns="http://www.w3.org/2001/06/grammar" version="1.0" xml:lang="{LANGUAGE}" mode="voice"'
            f' root="{root}" tag-format="semantics/1.0">',
        ]
        for name, node in self._grammar.rules.items():
            scope = ' scope="public"' if name == root else ""
            lines.append(f'<rule id="{name}"{scope}>{self._script(_Semantics.START)}{self._expansion(node)}</rule>')
        return "\n".join([*lines, "</grammar>\n"])

    def _script(self, script: str) -> str:
        return f"<tag>{escape(script, quote=False)}</tag>" if self._semantics.used else ""

    def _expansion(self, node: Node) -> str:
        match node:
            case Words(words):
                return escape(" ".join(words).replace('"', ""), quote=False) or '<ruleref special="NULL"/>'
            case Tagged(body, tag):
                return self._expansion(body) + self._script(self._semantics.after_tag(tag))
            case Choice(()):
                return '<ruleref special="VOID"/>'
            case Choice(options):
                items = "".join(f"\n  <item>{self._expansion(option)}</item>" for option in options)
                return f"<one-of>{items}</one-of>"
            case Sequence(parts):
                return " ".join(map(self._expansion, parts))
            case Repeat(body, least, most):
                return f'<item repeat="{least}-{most or ""}">{self._expansion(body)}</item>'
        return f'<ruleref uri="#{node.rule}"/>{self._script(self._semantics.after_reference(node.rule))}'


FORMATS: dict[str, Callable[[Grammar], _JsgfWriter | _AbnfWriter | _XmlWriter]] = {
    "jsgf": _JsgfWriter,
    "jsgf-plain": _PlainJsgfWriter,
    "srgs-xml": _XmlWriter,
    "srgs-abnf": _AbnfWriter,
}


def write_grammar(grammar: Grammar, format: str) -> str:
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, FORMATS))
    return FORMATS[format](grammar.pruned()).write()
