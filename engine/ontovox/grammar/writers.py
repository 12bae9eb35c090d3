"""Writes a grammar as JSGF, SRGS XML or SRGS ABNF."""

import re
from collections.abc import Callable
from decimal import Decimal
from html import escape
from json.encoder import encode_basestring_ascii as script_string

from ontovox.errors import OntovoxError, unknown
from ontovox.files import MEGABYTE
from ontovox.grammar import jsgf_reader, srgs
from ontovox.grammar.conversion import for_jsgf, srgs_header, with_legal_names
from ontovox.grammar.limits import MAX_MEGABYTES
from ontovox.grammar.tree import (
    GARBAGE,
    LEAST_WEIGHT,
    NULL,
    Choice,
    Grammar,
    Node,
    Reference,
    Repeat,
    Sequence,
    Tagged,
    Words,
)

_LINE_WIDTH = 100
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def _decimal(number: float) -> str:
    """Without an exponent, which SRGS forbids."""
    return format(Decimal(repr(number)), "f").removesuffix(".0")


class _Writer:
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

    def write(self) -> str:
        raise NotImplementedError


class _TextWriter(_Writer):
    """What JSGF and ABNF share."""

    def special(self, rule: str) -> str:
        raise NotImplementedError

    def word(self, word: str) -> str:
        raise NotImplementedError

    def weight(self, weight: float) -> str:
        return f"/{_decimal(weight)}/ "

    def words(self, node: Words) -> str:
        plain = "".join(node.words).isalnum()
        return " ".join(node.words if plain else map(self.word, node.words)) or self.special("NULL")

    def sequence(self, node: Sequence) -> str:
        return " ".join([self.unit(p) if isinstance(p, Choice) else self.expansion(p) for p in node.parts])

    def choice(self, node: Choice) -> str:
        return " | ".join(self.options(node)) or self.special("VOID")

    def options(self, node: Choice) -> list[str]:
        writers = self.writers
        options = [self.unit(o) if type(o) is Choice else writers[type(o)](o) for o in node.options]
        return [self.weight(w) + o for w, o in zip(node.weights, options, strict=True)] if node.weights else options

    def unit(self, node: Node) -> str:
        """The node as something that an operator can follow."""
        text = self.writers[type(node)](node)
        return text if type(node) is Reference or (type(node) is Words and len(node.words) < 2) else f"({text})"

    def body(self, node: Node) -> str:
        options = self.options(node) if isinstance(node, Choice) and node.options else [self.expansion(node)]
        return (" | " if sum(map(len, options)) < _LINE_WIDTH else "\n    | ").join(options)


class _JsgfWriter(_TextWriter):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(for_jsgf(with_legal_names(grammar, jsgf_reader.is_rule_name)))
        self._room = MAX_MEGABYTES * MEGABYTE

    def special(self, rule: str) -> str:
        return f"<{rule}>"

    def reference(self, node: Reference) -> str:
        return f"<{node.rule}>"

    def word(self, word: str) -> str:
        if re.fullmatch(jsgf_reader.PLAIN_WORD, word):
            return word
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def weight(self, weight: float) -> str:
        return super().weight(weight or LEAST_WEIGHT)

    def repeated(self, node: Repeat) -> str:
        if node is GARBAGE:
            raise OntovoxError("JSGF has no rule like GARBAGE, so this grammar can be written only as SRGS")
        if (node.least, node.most) == (0, 1):
            return f"[{self.expansion(node.body)}]"
        unit = self.unit(node.body)
        self._room -= len(unit) * max((node.most or node.least) - 1, 0)
        if self._room < 0:
            raise OntovoxError(f"JSGF must spell out counted repeats, which here pass the limit of {MAX_MEGABYTES} MB")
        if node.most is None:
            return " ".join([unit] * (node.least - 1) + [unit + ("+" if node.least else "*")])
        return " ".join([unit] * node.least + [f"[{unit}]"] * (node.most - node.least))

    def tagged(self, node: Tagged) -> str:
        tag = node.tag.replace("\\", "\\\\").replace("}", "\\}")
        return f"{self.unit(node.body)} {{{tag}}}"

    def write(self) -> str:
        header = self.grammar.header
        locale = "en" if header is None else header.language.replace("-", "_")
        lines = [f"#JSGF V1.0 UTF-8 {locale}".rstrip() + ";", f"grammar {self.grammar.name};", ""]
        for name, node in self.grammar.rules.items():
            lines.append(f"{'public ' * (name in self.public)}<{name}> = {self.body(node)};")
        return "\n".join(lines) + "\n"


class _PlainJsgfWriter(_JsgfWriter):
    """For tools that know no tags or repeats, and read a rule a line. An endless repeat stops after one round."""

    def repeated(self, node: Repeat) -> str:
        endless = node.most is None and node is not GARBAGE
        return super().repeated(Repeat(node.body, node.least, max(node.least, 1)) if endless else node)

    def tagged(self, node: Tagged) -> str:
        return self.unit(node.body)

    def weight(self, weight: float) -> str:
        return ""

    def body(self, node: Node) -> str:
        return self.expansion(node)


class _SrgsWriter(_Writer):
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


class _AbnfWriter(_SrgsWriter, _TextWriter):
    def special(self, rule: str) -> str:
        return f"${rule}"

    def word(self, word: str) -> str:
        # An ABNF token is an XML name token, which has no apostrophe.
        return word if word.isalnum() else f'"{self.token(word)}"'

    def tag(self, content: str) -> str:
        if "}" not in content and not content.startswith("!{"):
            return f"{{{content}}}"
        if self._scripted:
            return self.tag(content.replace("}", "\\u007d"))
        if "}!}" in content:
            raise OntovoxError("ABNF has no way to write a tag that holds '}!}'")
        return f"{{!{{ {content} }}!}}"

    def reference(self, node: Reference) -> str:
        return f"(${node.rule} {self.after_reference})" if self.after_reference else f"${node.rule}"

    def sequence(self, node: Sequence) -> str:
        text = _TextWriter.sequence(self, node)
        return f"({text})!{node.language}" if node.language else text

    def repeated(self, node: Repeat) -> str:
        if node is GARBAGE:
            return self.special("GARBAGE")
        if (node.least, node.most, node.probability) == (0, 1, None):
            return f"[{self.expansion(node.body)}]"
        chance = "" if node.probability is None else f" /{_decimal(node.probability)}/"
        return f"{self.unit(node.body)}<{self.counts(node)}{chance}>"

    def tagged(self, node: Tagged) -> str:
        return self.tag_of(node) if node.body is NULL else f"{self.unit(node.body)} {self.tag_of(node)}"

    def write(self) -> str:
        header = self.header
        lines = ["#ABNF 1.0 UTF-8;", *[f"language {header.language};"] * bool(header.language)]
        lines += [f"mode {header.mode};", f"root ${self.grammar.root};"]
        lines += [f"tag-format {_angled(header.tag_format)};"] * bool(header.tag_format)
        lines += [f"lexicon {_angled(uri)}{f'~{_angled(kind)}' * bool(kind)};" for uri, kind in header.lexicons]
        for kind, name, content in header.meta:
            lines.append(f"{'meta' if kind == 'name' else kind} {_quoted(name)} is {_quoted(content)};")
        lines += [*(f"{self.tag(tag)};" for tag in header.tags), ""]
        for name, node in self.grammar.rules.items():
            body = f"{self.opening} ({self.body(node)})" if self.opening else self.body(node)
            lines.append(f"{'public ' * (name in self.public)}${name} = {body};")
        return "\n".join(lines) + "\n"


def _angled(uri: str) -> str:
    return "<" + uri.replace("<", "%3C").replace(">", "%3E") + ">"


def _quoted(text: str) -> str:
    """ABNF has no escapes, so text with both kinds of quote loses one."""
    return f"'{text}'" if '"' in text and "'" not in text else '"' + text.replace('"', "'") + '"'


class _XmlWriter(_SrgsWriter):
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
        items = [f'\n  <item weight="{_decimal(w)}">{o}</item>' for w, o in zip(node.weights, options, strict=True)]
        return f"<one-of>{''.join(items)}</one-of>"

    def repeated(self, node: Repeat) -> str:
        if node is GARBAGE:
            return '<ruleref special="GARBAGE"/>'
        chance = "" if node.probability is None else f' repeat-prob="{_decimal(node.probability)}"'
        return f'<item repeat="{self.counts(node)}"{chance}>{self.expansion(node.body)}</item>'

    def reference(self, node: Reference) -> str:
        return f'<ruleref uri="#{node.rule}"/>{self.after_reference}'

    def tagged(self, node: Tagged) -> str:
        return ("" if node.body is NULL else self.expansion(node.body)) + self.tag_of(node)

    def write(self) -> str:
        header = self.header
        declared = {"xmlns": srgs.NAMESPACE, "version": "1.0", "xml:lang": header.language, "mode": header.mode}
        declared |= {"root": self.grammar.root, "tag-format": header.tag_format}
        lines = ['<?xml version="1.0" encoding="UTF-8"?>', f"<grammar{_attributes(declared)}>"]
        lines += [f"<lexicon{_attributes({'uri': uri, 'type': kind})}/>" for uri, kind in header.lexicons]
        lines += [f'<meta {kind}="{escape(name)}" content="{escape(text)}"/>' for kind, name, text in header.meta]
        lines += map(self.tag, header.tags)
        for name, node in self.grammar.rules.items():
            scope = ' scope="public"' * (name in self.public)
            lines.append(f'<rule id="{name}"{scope}>{self.opening}{self.expansion(node)}</rule>')
        text = "\n".join([*lines, "</grammar>\n"])
        if not text.replace("\n", "").isprintable() and (control := re.search(_NOT_IN_XML, text)):
            raise OntovoxError(f"XML has no way to write the character {control[0]!r}")
        return text


def _attributes(values: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in values.items() if value)


FORMATS: dict[str, type[_Writer]] = {
    "jsgf": _JsgfWriter,
    "jsgf-plain": _PlainJsgfWriter,
    "srgs-xml": _XmlWriter,
    "srgs-abnf": _AbnfWriter,
}


def write_grammar(grammar: Grammar, format: str) -> str:
    """A generated grammar is pruned first. An author's keeps every rule, since tags may name them."""
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, FORMATS))
    return FORMATS[format](grammar if grammar.header else grammar.pruned()).write()
