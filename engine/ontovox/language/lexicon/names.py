"""The word sequences by which concepts are named."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import product

from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.spelling import plural
from ontovox.ontology import Concept

MAX_NAME_WORDS = 30
_QUALIFIER = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_ARTICLE = re.compile(r"^(a|an|any) ")
_FOR_THE = [(owner, *side) for owner in ("the", "her", "his", "my") for side in ((), ("left",), ("right",))]
_FOR_THE += [(), ("either",), ("left",), ("right",)]


class Fit(IntEnum):
    """How well a name fits its concept. Where concepts share a name, the best fit takes it."""

    LABEL = 0
    EXACT = 1
    NARROW = 2
    LOOSE = 3


def names_of(concept: Concept, *labels: str) -> Iterator[tuple[Name, Fit]]:
    fits = (
        (Fit.LABEL, (concept.label, *labels)),
        (Fit.EXACT, concept.synonyms),
        (Fit.NARROW, concept.narrow),
        (Fit.LOOSE, concept.broad + concept.related),
    )
    for fit, texts in fits:
        for text in texts:
            for form in (text, _QUALIFIER.sub("", text)) if "(" in text or "[" in text else (text,):
                if 0 < len(name := name_of(form)) <= MAX_NAME_WORDS:
                    yield name, fit


def name_of(text: str) -> Name:
    return tuple(tokenize(_ARTICLE.sub("", text), apostrophes=True))


def identifier(text: str) -> str:
    """The text as part of a tag, or of a rule's name."""
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")


def spoken(name: Name) -> Name:
    """The name with no punctuation, and its numerals in words."""
    if "".join(name).isalpha():
        return name
    words = (english().spell(word) if word.isascii() and word.isdigit() else (word,) for word in name)
    return tuple(word for group in words for word in group if word.replace("'", "").isalpha())


def inflections(name: Name) -> list[Name]:
    last = plural(name[-1]) if name and not english().kind_of(name[-1]) else None
    return [name, (*name[:-1], last)] if last else [name]


def written(name: Name) -> list[Name]:
    """Other ways that the name is typed. Its "the" may be "her" or "his left", as in "under the arm"."""
    forms = [name, tuple(word for word in name if word not in PUNCTUATION)]
    if "the" in name[1:]:
        at = name.index("the", 1)
        forms += [(*form[:at], *the, *form[at + 1 :]) for form, the in product(inflections(name), _FOR_THE)]
    return [form for form in forms if form]
