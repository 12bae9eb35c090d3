"""Writes the XML form of SRGS."""

from html import escape

from ontovox.errors import OntovoxError
from ontovox.grammar import srgs
from ontovox.grammar.tree import (
    GARBAGE,
    NULL,
    Choice,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
)
from ontovox.grammar.writing import SrgsWriter, decimal

_NOT_IN_XML = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n\r"]


class XmlWriter(SrgsWriter):
    ending = "</grammar>\n"

    def tag(self, content: str) -> str:
        return f"<tag>{escape(content, False)}</tag>"

    def words(self, node: Words) -> str:
        text = " ".join(node.words)
        if "".join(node.words).isalnum():
            return text
        return escape(self.token(text), False) or '<ruleref special="NULL"/>'

    def sequence(self, node: Sequence) -> str:
        text = " ".join([self.expansion(part) for part in node.parts])
        return f'<item xml:lang="{node.language}">{text}</item>' if node.language else text

    def choice(self, node: Choice) -> str:
        if not node.options:
            return '<ruleref special="VOID"/>'
        writers = self.writers
        options = [writers[type(option)](option) for option in node.options]
        if not node.weights:
            return "<one-of>\n  <item>" + "</item>\n  <item>".join(options) + "</item></one-of>"
        items = [f'\n  <item weight="{decimal(w)}">{o}</item>' for w, o in zip(node.weights, options, strict=True)]
        return f"<one-of>{''.join(items)}</one-of>"

    def repeated(self, node: Repeat) -> str:
        if node is GARBAGE:
            return '<ruleref special="GARBAGE"/>'
        chance = "" if node.probability is None else f' repeat-prob="{decimal(node.probability)}"'
        return f'<item repeat="{self.counts(node)}"{chance}>{self.expansion(node.body)}</item>'

    def reference(self, node: Reference) -> str:
        return f'<ruleref uri="#{node.rule}"/>{self.after_reference}'

    def tagged(self, node: Tagged) -> str:
        return ("" if node.body is NULL else self.expansion(node.body)) + self.tag_of(node)

    def heading(self) -> list[str]:
        header = self.header
        declared = {"xmlns": srgs.NAMESPACE, "version": "1.0", "xml:lang": header.language, "mode": header.mode}
        declared |= {"root": self.grammar.root, "tag-format": header.tag_format}
        lines = ['<?xml version="1.0" encoding="UTF-8"?>', f"<grammar{_attributes(declared)}>"]
        lines += [f"<lexicon{_attributes({'uri': uri, 'type': kind})}/>" for uri, kind in header.lexicons]
        lines += [f'<meta {kind}="{escape(name)}" content="{escape(text)}"/>' for kind, name, text in header.meta]
        return [_checked(line) for line in [*lines, *map(self.tag, header.tags)]]

    def rule(self, name: str, node: Node) -> str:
        scope = ' scope="public"' * (name in self.public)
        return _checked(f'<rule id="{name}"{scope}>{self.opening}{self.expansion(node)}</rule>')


def _checked(text: str) -> str:
    """A search for each character in turn is far quicker than one pattern."""
    for character in _NOT_IN_XML:
        if character in text:
            raise OntovoxError(f"XML has no way to write the character {character!r}")
    return text


def _attributes(values: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in values.items() if value)
