"""Marks the phrases that tell of somebody's health, death or twin, whatever else they were matched as."""

from collections.abc import Sequence
from functools import cache

from ontovox.language.lexicon.english import phrase_class
from ontovox.language.lexicon.phrase_trie import Phrases
from ontovox.language.phrases import nearest
from ontovox.language.utterance import PEOPLE, Phrase

_MARKS = ("well", "again", "alive", "died", "over", "lost", "late", "unreal", "twin", "identical", "fraternal")
_OWN, _OF_A_PAIR = "life_own", "life_pair"


@cache
def _marks() -> Phrases:
    return Phrases(((f"life_{mark}", name) for mark in _MARKS for name in phrase_class(f"life_{mark}")), hiding=())


def with_lives(phrases: list[Phrase], words: Sequence[str], marked: Sequence[str]) -> list[Phrase]:
    """`marked` is the words with their apostrophes."""
    marks: dict[int, set[str]] = {}
    for start, end, tags in _marks().find(words):
        for place in range(start, end):
            marks.setdefault(place, set()).update(tags)
    if not marks:
        return phrases
    found = []
    for at, phrase in enumerate(phrases):
        own = {tag for place in _marked_span(phrase, marked) for tag in marks.get(place, ())}
        phrase = phrase._replace(classes=phrase.classes | own) if own else phrase
        found.append(_as_description(phrase) if _is_said_to_be_a_twin(phrases, at, own) else phrase)
    return found


def _marked_span(phrase: Phrase, marked: Sequence[str]) -> range:
    """The daughter of "my twin sister's daughter" is no twin."""
    if phrase.kind != PEOPLE or not phrase.value.steps[1:]:
        return range(phrase.start, phrase.end)
    owners = [at for at in range(phrase.start, phrase.end - 1) if "'" in marked[at] or marked[at].endswith("s")]
    return range(owners[-1] + 1 if owners else phrase.end, phrase.end)


def _is_said_to_be_a_twin(phrases: list[Phrase], at: int, marks: set[str]) -> bool:
    """In "my sisters are twins" and "my sister, my twin" it names nobody new."""
    phrase = phrases[at]
    if phrase.kind != PEOPLE or "life_twin" not in marks or len(phrase.value.steps) > 1:
        return False
    before = nearest(phrases, at, -1, {"filler", "both", "not"})
    is_linked = before.kind in ("who_is", "pronoun", "so", "comma") or before[:2] in (("verb", "be"), ("verb", "was"))
    step = phrase.value.steps[0]
    is_bare = not (step and step.sex) or before.kind == "who_is"
    return is_linked and is_bare and any(each.kind in (PEOPLE, "who", "who_is", "pronoun") for each in phrases[:at])


def _as_description(phrase: Phrase) -> Phrase:
    whose = {_OWN} if phrase.value.owner == "my" else {_OF_A_PAIR} if phrase.value.plural else set()
    return phrase._replace(kind="filler", value="", classes=phrase.classes | whose | {"aside"})
