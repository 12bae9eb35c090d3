"""Values as people write them in scripts and case tables. Whether one is allowed is left to `Item.checked`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from ontovox.errors import OntovoxError, unknown
from ontovox.files.notation import Notation, read_date, read_number
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.rough_dates import days_of
from ontovox.plan.units import currency_of
from ontovox.scripts.money import is_currency_sign, without_currency

_TRUTHS = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "1,0", "present"), True)
_TRUTHS |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0", "0,0", "absent"), False)
_UNKNOWN = frozenset({"", "unknown", "unk", "not_known", "don_t_know", "dont_know", "n_a", "na", "nan", "null"})
_BLANK = "?-\N{EN DASH}\N{EM DASH}. "
_SPAN = re.compile(r"\[([^,]+),([^,]+)\]|(.*?\d) ?(?:-|\N{EN DASH}|to) ?(.+)")
_SPREADSHEET_TEXT = re.compile(r"""="(.*)"|'(\d.*)""")
_MAX_CHARACTERS = 200
"""No number or date is longer."""


def folded(name: str) -> str:
    """One spelling for "Worn Pad", "worn-pad" and "worn_pad"."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def spelt(name: str, names: Iterable[str]) -> str | None:
    """The one name that this is, apart from case and what lies between its words."""
    names = list(names)
    if name in names:
        return name
    # A sign is part of a name such as "A+" or "<5", so only what parts words is dropped.
    squeezed = [re.sub(r"\s+|_|(?<=\w)-(?=\w)", "", text).casefold() for text in (name, *names)]
    alike = [own for own, key in zip(names, squeezed[1:], strict=True) if key == squeezed[0]]
    return alike[0] if len(alike) == 1 else None


def as_words(values: Iterable[Value]) -> list[str]:
    """`str` alone would turn "don't know" into the word "None", which may name a value."""
    return ["unknown" if value is None else str(value) for value in values]


def truth(text: str) -> bool | None:
    return _TRUTHS.get(text.casefold())


def typed(item: Item, written: Value, notation: Notation, model: DomainModel | None = None) -> Value:
    """Text, or a list or mapping that holds text, as a value of the item's type. None is "don't know".

    With the `model`, a choice among concepts also takes the ontology's names for them.
    """
    if isinstance(written, str):
        try:
            return _from_text(item, written.strip(), notation, model)
        except OntovoxError as error:
            raise OntovoxError(f"{item.path}: {error.cause}") from error
    if isinstance(written, list):
        if item.members:
            return [_member(item, member, notation, model) for member in written]
        if item.type is ItemType.MULTIPLE:
            return [_choice(item, word, model) for word in as_words(written)]
        return [part if isinstance(part, list) else typed(item, part, notation) for part in written]
    if written is None or isinstance(written, dict) or item.is_numeric or item.derive:
        return written
    if item.type is ItemType.FINDING:
        return bool(written) if written in (0, 1) else written
    return typed(item, str(written), notation, model)


def _member(item: Item, written: Value, notation: Notation, model: DomainModel | None) -> Value:
    if not isinstance(written, dict):
        return written
    member = {}
    for key, value in written.items():
        name = spelt(key, item.members) or key
        if name in member:
            raise OntovoxError(f"{item.path}: {name!r} is given twice")
        part = item.members.get(name) or item.life.get(name)
        member[name] = typed(part, value, notation, model) if part else value
    return member


def _from_text(item: Item, text: str, notation: Notation, model: DomainModel | None) -> Value:
    if item.type in (ItemType.TEXT, ItemType.QUANTITY):
        return text or None
    text = " ".join(text.split())
    if not spelt(text, item.values) and (not text.strip(_BLANK) or (folded(text) or text) in _UNKNOWN):
        return None
    if item.members:
        raise OntovoxError(f"expected a list of members, or [] for none, not {text[:80]!r}")
    if item.type is ItemType.MULTIPLE:
        return _choices(item, text, model)
    if item.values:
        return _choice(item, text, model)
    if item.type is ItemType.DIGITS:
        guarded = _SPREADSHEET_TEXT.fullmatch(text)
        return re.sub(r"(?<=\d)[ -](?=\d)", "", guarded[1] or guarded[2] or "" if guarded else text)
    if item.derive:
        with suppress(OntovoxError):
            return read_number(text, notation, lambda _: True)
        return text if truth(text) is None else truth(text)
    if len(text) > _MAX_CHARACTERS:
        raise OntovoxError(f"a value of {len(text):,} characters is too long")
    if item.type is ItemType.DATE:
        return _date(item, text, notation)
    if item.is_numeric:
        return _quantity(item, text, notation)
    if truth(text) is None:
        raise OntovoxError(f"expected yes, no or unknown, not {text[:80]!r}")
    return truth(text)


def _date(item: Item, text: str, notation: Notation) -> Value:
    return text if "." in item.path and days_of(text) else read_date(text, notation)


def is_unit_of(item: Item, text: str) -> bool:
    """Whether some text is the item's own unit and nothing else."""
    if currency := currency_of(item.unit):
        return currency_of(text) == currency
    return bool(item.unit) and (folded(text) or text.strip()) == (folded(item.unit) or item.unit)


def figures_of(item: Item, text: str) -> str:
    """A quantity without the item's own unit."""
    text, unit = " ".join(text.casefold().split()), item.unit.casefold()
    if currency_of(unit):
        return without_currency(text, unit).strip()
    return (text.removeprefix(unit) if is_currency_sign(unit) else text).removesuffix(unit).strip()


def _quantity(item: Item, text: str, notation: Notation) -> Value:
    text = figures_of(item, text)
    span = _SPAN.fullmatch(text)
    if not span:
        return read_number(text, notation, item.admits)
    return [read_number(end.strip(), notation, item.admits) for end in span.groups() if end]


def _choice(item: Item, text: str, model: DomainModel | None) -> str:
    if value := spelt(text, item.values):
        return value
    if len(named := [value for value, synonyms in item.value_synonyms.items() if spelt(text, synonyms)]) == 1:
        return named[0]
    initials = {value[0].casefold(): value for value in item.values}
    if text.isalpha() and len(initials) == len(item.values) and text.casefold() in initials:
        return initials[text.casefold()]
    alike = [value for value in item.values if truth(text) is not None and truth(value) is truth(text)]
    return alike[0] if len(alike) == 1 else _value_of_concept(item, text, model) or text


def _value_of_concept(item: Item, name: str, model: DomainModel | None) -> str | None:
    """None unless the name settles the choice: it may be too general, or be shared by kinds of different values."""
    if not (model and (choice := model.choices.get(item.path))):
        return None
    values = {choice.value(concept) for concept in model.ontology.named(name) if choice.covers(concept)}
    return values.pop() if len(values) == 1 else None


def _choices(item: Item, text: str, model: DomainModel | None) -> list[str]:
    if value := spelt(text, item.values):
        return [value]
    if text.casefold() == "none":
        return []
    parts = [_choice(item, part.strip(), model) for part in re.split(r"[,;|]", text) if part.strip()]
    if not parts:
        raise OntovoxError(unknown("value", text, item.values))
    return parts
