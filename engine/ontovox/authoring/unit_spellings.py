"""Warns of a unit that the engine would not take as its author meant it."""

from rapidfuzz.distance import DamerauLevenshtein

from ontovox.errors import Problems
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.names import name_of
from ontovox.plan.model import Plan
from ontovox.scripts.written import folded

_SHORTEST_MISSPELT = 4
_SHORTEST_WITH_TWO_SLIPS = 8
_ABBREVIATED = {"degc": "celsius", "degf": "fahrenheit", "f": "fahrenheit"}


def check_units(plan: Plan, problems: Problems) -> None:
    for item in plan.all_items().values():
        for unit in filter(None, (item.unit, *item.units)):
            if meant := _meant(unit):
                cause = f"the unit {unit[:80]!r} is not known, so answers will not be converted"
                problems.warn(f"{cause}; did you mean {meant!r}?", item.place)
        if item.unit.casefold() in ("pound", "pounds") and item.currency:
            cause = f"{item.unit!r} may be money or weight; write `unit: GBP` for money, or `unit: lb` for weight"
            problems.warn(cause, item.place)


def _meant(unit: str) -> str | None:
    """The known unit that this one narrowly misses. Short names and ratios, such as mg/L, differ by one letter."""
    known = [(tag.removeprefix("unit:"), words) for tag, words in english().tagged("more_units")]
    if "/" in unit or any(words == name_of(unit) or name == folded(unit) for name, words in known):
        return None
    key = folded(unit).replace("_", "")
    spellings = {"".join(words): " ".join(words) for name, words in known if name != "count"}
    if exact := _ABBREVIATED.get(key) or spellings.get(key):
        return exact
    if len(key) < _SHORTEST_MISSPELT:
        return None
    # Centilitres are two slips from centimetres, but are a known unit with a prefix.
    prefixed = key.endswith(tuple(own for own in spellings if len(own) >= _SHORTEST_MISSPELT))
    slips = 2 if len(key) >= _SHORTEST_WITH_TWO_SLIPS and not prefixed else 1
    alike = (own for own in spellings if own[0] == key[0] and len(own) >= _SHORTEST_MISSPELT)
    distances = ((DamerauLevenshtein.distance(key, own, score_cutoff=slips), own) for own in alike)
    distance, nearest = min(distances, default=(slips + 1, ""))
    return spellings[nearest] if distance <= slips else None
