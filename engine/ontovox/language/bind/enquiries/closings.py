"""Reads a reply that only takes leave, or only says that more is coming."""

from collections.abc import Sequence

from ontovox.doubts import Doubt
from ontovox.language.bind.enquiries.terms import Line, Term, has
from ontovox.language.senses import VALUE
from ontovox.language.utterance import BREAKS, Phrase
from ontovox.meaning import Claim, Reading, Request

_ANSWERS = {"no": "no", "nope": "no", "yes": "yes"}
_OTHER = "other"


def closing(line: Line, phrases: Sequence[Phrase], terms: list[Term], asked: str, general: Reading) -> Reading | None:
    """The `phrases` are those of the lexicon's layer for closings, and the `terms` the same words as a question."""
    tags = _opening_tags(phrases)
    asks = any(phrase.kind == "query" for phrase in phrases)
    is_further = "further" in tags and tags.isdisjoint({"done", _OTHER})
    names_something = any(line.is_thing(term) and not term.has("guessed") for term in terms)
    if not is_further and (names_something or not _takes_leave(line, tags, terms, asks)):
        return None
    # "No, wait", "perfect" and "that's it?" may lead on to something.
    is_sure = not asks and tags.isdisjoint({"further", _OTHER})
    is_sure &= "done" in tags or ("apology" not in tags and not tags.isdisjoint({"no", "thanks"}))
    if asked == line.goal:
        # A line with no "anything else?" may have values of its own for taking leave.
        stops = is_sure and not tags.isdisjoint({"no", "done"}) and (line.questions.more or not has(terms, VALUE))
        return Reading(request=Request.STOP) if stops else None
    if is_further or is_sure:
        return Reading([Claim(line.model.key(asked), is_further)])
    is_request = general.request not in (None, Request.OBJECT)
    return None if is_request else Reading([Claim(line.model.key(asked), False, doubt=Doubt.INFERRED)])


def _opening_tags(phrases: Sequence[Phrase]) -> set[str]:
    """Those of the phrases before any that is no part of a closing, which is tagged `_OTHER`."""
    tags: set[str] = set()
    for phrase in (phrase for phrase in phrases if phrase.kind not in BREAKS):
        tags.add(phrase.value if phrase.kind == "closing" else _ANSWERS.get(phrase.kind, _OTHER))
        if _OTHER in tags:
            break
    return tags


def _takes_leave(line: Line, tags: set[str], terms: list[Term], asks: bool) -> bool:
    if _OTHER in tags:
        # One value alone is no further question: it may be the time of "that's all for today".
        goes_on = asks or sum(t.has(VALUE) for t in terms) > 1 or line.named_goals(terms) or has(terms, "wh", "and")
        return "done" in tags and not goes_on
    return "done" in tags or (tags.isdisjoint({"yes", "sequel"}) and not tags.isdisjoint({"no", "thanks", "praise"}))
