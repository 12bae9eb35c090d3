"""Spells out the expressions of `grammars/everyday` that mean something to a plan, for its speech grammars."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, product

from ontovox.language.lexicon.english import Name
from ontovox.language.lexicon.sayable import is_said
from ontovox.language.lexicon.spelling import regular_forms
from ontovox.linking.everyday import Everyday, Link, Nearness, layer, listed, names_in

_MOST_FORMS = 12
"""Of one expression."""
_NEAREST_PARTS = 3


def everyday_phrases(
    everyday: Everyday, tag_of: Callable[[str], str | None], places: bool
) -> Iterator[tuple[str, Name]]:
    """`tag_of` gives a concept's handle, or None if the turn does not listen for it.

    A plan that has `places` of its own puts a sensation and a part together in its own words.
    """

    def tag(link: Link | None) -> str | None:
        handle = link and tag_of(link.concept)
        return f"{'finding' if link.nearness is Nearness.SAME else 'kind_of'}:{handle}" if link and handle else None

    body = layer("body")
    for key, entry in (layer("findings") | body["sensations"]).items():
        if (own := tag(everyday.finding(key))) and (key not in body["sensations"] or "said" in entry):
            texts = [*names_in(key, entry), *listed(entry.get("said", "")), *listed(entry.get("either", ""))]
            yield from ((own, form) for text in texts for form in _forms(text))
    for (key, entry), (part, names) in product(body["sensations"].items(), () if places else body["parts"].items()):
        if (link := everyday.placed(key, part)) and (own := tag(link)):
            sites = [form for text in (part, *listed(names.get("said", ""))) for form in _forms(text)[:1]]
            felt = [form for text in (key, *listed(entry.get("placed", ""))) for form in _forms(text)[:1]]
            yield from ((own, form) for form in _placed(felt, sites[:_NEAREST_PARTS], link.nearness is Nearness.SAME))


def _placed(felt: list[Name], sites: list[Name], is_exact: bool) -> Iterator[Name]:
    """A part that only belongs to the concept's own, as a tonsil does to the throat, is said in the plainest ways."""
    for sensation, site in product(felt[: _MOST_FORMS if is_exact else 2], sites if is_exact else sites[:1]):
        if len(sensation) == 1 and is_said(f"{sensation[0]}s"):
            yield from ((*site, *sensation), (*sensation, "in", "my", *site), ("my", *site, f"{sensation[0]}s"))
        yield from ((*sensation, *site), ("my", *site, "is", *sensation))


@cache
def _forms(text: str) -> list[Name]:
    """A gap is closed, and a class stands for the first few of its phrases."""
    slots = [_choices(slot) for slot in text.replace("-", " ").split() if slot != "..."]
    return [sum(parts, ()) for parts in islice(product(*slots), _MOST_FORMS)]


def _choices(slot: str) -> list[Name]:
    found: list[Name] = []
    for word in slot.split("/"):
        if word.startswith("<"):
            texts = listed(layer("words")["classes"].get(word[1:-1], word[1:-1]))
            found += [form for text in texts[:_NEAREST_PARTS] for form in _forms(text)[:_NEAREST_PARTS]]
        else:
            found += [(form,) for form in (regular_forms(word[:-1]) if word.endswith("*") else [word]) if is_said(form)]
    return found
