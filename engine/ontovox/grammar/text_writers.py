"""Writes JSGF and the ABNF form of SRGS."""

import re

from ontovox.errors import OntovoxError
from ontovox.files import MEGABYTE
from ontovox.grammar import jsgf_reader
from ontovox.grammar.conversion import for_jsgf, with_legal_names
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
from ontovox.grammar.writing import SrgsWriter, Writer, decimal

_LINE_WIDTH = 100


class _TextWriter(Writer):
    """What JSGF and ABNF share."""

    def special(self, rule: str) -> str:
        raise NotImplementedError

    def word(self, word: str) -> str:
        raise NotImplementedError

    def weight(self, weight: float) -> str:
        return f"/{decimal(weight)}/ "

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


class JsgfWriter(_TextWriter):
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

    def heading(self) -> list[str]:
        header = self.grammar.header
        locale = "en" if header is None else header.language.replace("-", "_")
        return [f"#JSGF V1.0 UTF-8 {locale}".rstrip() + ";", f"grammar {self.grammar.name};", ""]

    def rule(self, name: str, node: Node) -> str:
        return f"{'public ' * (name in self.public)}<{name}> = {self.body(node)};"


class PlainJsgfWriter(JsgfWriter):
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


class AbnfWriter(SrgsWriter, _TextWriter):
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
        chance = "" if node.probability is None else f" /{decimal(node.probability)}/"
        return f"{self.unit(node.body)}<{self.counts(node)}{chance}>"

    def tagged(self, node: Tagged) -> str:
        return self.tag_of(node) if node.body is NULL else f"{self.unit(node.body)} {self.tag_of(node)}"

    def heading(self) -> list[str]:
        header = self.header
        lines = ["#ABNF 1.0 UTF-8;", *[f"language {header.language};"] * bool(header.language)]
        lines += [f"mode {header.mode};", f"root ${self.grammar.root};"]
        lines += [f"tag-format {_angled(header.tag_format)};"] * bool(header.tag_format)
        lines += [f"lexicon {_angled(uri)}{f'~{_angled(kind)}' * bool(kind)};" for uri, kind in header.lexicons]
        for kind, name, content in header.meta:
            lines.append(f"{'meta' if kind == 'name' else kind} {_quoted(name)} is {_quoted(content)};")
        return [*lines, *(f"{self.tag(tag)};" for tag in header.tags), ""]

    def rule(self, name: str, node: Node) -> str:
        body = f"{self.opening} ({self.body(node)})" if self.opening else self.body(node)
        return f"{'public ' * (name in self.public)}${name} = {body};"


def _angled(uri: str) -> str:
    return "<" + uri.replace("<", "%3C").replace(">", "%3E") + ">"


def _quoted(text: str) -> str:
    """ABNF has no escapes, so text with both kinds of quote loses one."""
    return f"'{text}'" if '"' in text and "'" not in text else '"' + text.replace('"', "'") + '"'
