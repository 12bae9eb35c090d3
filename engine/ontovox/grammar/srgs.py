"""What SRGS 1.0 requires of both its forms."""

import math
import re

from ontovox.grammar.document import LANGUAGE_CODE, Document, Use
from ontovox.grammar.parsing import KEY_NAMES
from ontovox.grammar.tree import GARBAGE, NULL, VOID, Node, Reference, Tagged, Words, choice, repeat

NAMESPACE = "http://www.w3.org/2001/06/grammar"
SPECIAL_RULES: dict[str, Node] = {"NULL": NULL, "VOID": VOID, "GARBAGE": GARBAGE}

# An XML name without '.', ':' or '-'.
_NAME_START = (
    "A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_RULE_NAME = f"[{_NAME_START}][{_NAME_START}0-9\xb7\u0300-\u036f\u203f\u2040]*"
_NUMBER = r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+"
_KEYS = frozenset("0123456789*#ABCD")


def is_rule_name(name: str) -> bool:
    legal = name.isidentifier() if name.isascii() else re.fullmatch(_RULE_NAME, name)
    return bool(legal) and name not in SPECIAL_RULES


class SrgsDocument(Document):
    def rule_name(self, name: str, line: int) -> str:
        if name in SPECIAL_RULES:
            raise self.fail(f"the rule name {name} is reserved", line)
        if not is_rule_name(name):
            raise self.fail(
                f"{name[:80]!r} is not a legal rule name; use letters, digits and '_', a letter first", line
            )
        return name

    def declare(self, name: str, value: str, line: int) -> None:
        if name == "root":
            self.root = Use(Reference(self.rule_name(value, line)), line)
        elif name == "base":
            self.base = value
        elif name == "language":
            self.header = self.header._replace(language=self.language(value, line))
        elif name == "tag-format":
            self.header = self.header._replace(tag_format=value)
        elif value in ("voice", "dtmf"):
            self.header = self.header._replace(mode=value)
        else:
            raise self.fail(f"the mode is voice or dtmf, not {value[:40]!r}", line)

    def finish(self, tags: list[str], lexicons: list[tuple[str, str]], meta: list[tuple[str, str, str]]) -> Document:
        if self.header.mode == "voice" and not self.header.language:
            raise self.fail("a voice grammar must declare its language, such as en-GB", 1)
        bases = [entry for entry in meta if entry[:2] == ("name", "base")]
        self.base = self.base or (bases[0][2] if bases else "")
        others = tuple(entry for entry in meta if entry[:2] != ("name", "base"))
        self.header = self.header._replace(tags=tuple(map(str.strip, tags)), lexicons=tuple(lexicons), meta=others)
        return self

    def language(self, code: str, line: int) -> str:
        if not re.fullmatch(LANGUAGE_CODE, code):
            raise self.fail(f"{code[:40]!r} is not a language code such as en or en-GB", line)
        return code

    def token(self, text: str, line: int) -> Words:
        words = text.split()
        if not words:
            raise self.fail("a token may not be empty", line)
        if self.header.mode == "dtmf":
            words = [KEY_NAMES.get(word, word) for word in words]
            if wrong := [word for word in words if word not in _KEYS]:
                raise self.fail(
                    f"{wrong[0][:40]!r} is not a DTMF key; write 0-9, *, # or A-D with spaces between", line
                )
        return Words(tuple(words))

    def reference(self, uri: str, media_type: str, line: int) -> Node:
        address, mark, name = uri.strip().partition("#")
        if not address and not mark:
            raise self.fail("a rule reference may not be empty", line)
        return self.refer(self.rule_name(name, line) if mark else "", line, address, media_type)

    def number(self, kind: str, text: str, line: int) -> float:
        if not re.fullmatch(_NUMBER, text.strip()) or not math.isfinite(float(text)):
            raise self.fail(f"a {kind} is a plain number such as 0.5, not {text[:40]!r}", line)
        return float(text)

    def repeated(self, body: Node, counts: str, probability: str | None, line: int) -> Node:
        found = re.fullmatch(r"([0-9]+)\s*(-\s*([0-9]*))?", counts.strip())
        if not found:
            raise self.fail(f"a repeat is written as 3, 1-3 or 1-, not {counts[:40]!r}", line)
        least = self.count(found[1], line)
        most = self.count(found[3], line) if found[3] else None if found[2] else least
        if most is not None and most < least:
            raise self.fail(f"the repeat {least}-{most} runs backwards", line)
        chance = None if probability is None else self.number("repeat probability", probability, line)
        if chance is not None and chance > 1:
            raise self.fail("a repeat probability lies between 0 and 1", line)
        if isinstance(body, Tagged) and body.body is NULL and most != 0:
            return body  # The specification counts any number of rounds of a lone tag as one.
        return repeat(body, least, most, chance)


def weighted(options: list[Node], weights: list[float | None]) -> Node:
    """An alternative without a weight has the weight 1."""
    if weights.count(None) == len(weights):
        return choice(options)
    return choice(options, [1.0 if weight is None else weight for weight in weights])
