"""Finds which item a bare name is for. Asked where they are, users often put right where they are going."""

from collections.abc import Callable

from ontovox.doubts import Doubt
from ontovox.language.bind.enquiries.parts import Addressee
from ontovox.language.bind.enquiries.terms import Line, Term, has
from ontovox.language.senses import MARKER
from ontovox.meaning import Expectation, Move


def addressee_of(
    line: Line, terms: list[Term], rejected: frozenset[str], expectation: Expectation, earlier: Callable[[], list[Term]]
) -> Addressee:
    """`earlier` gives the terms of the last reply that stored anything."""
    if expectation.move is not Move.ASK:
        return _pending(line, expectation)
    asked, echoed = expectation.items[0], expectation.echoed
    things = [at for at, term in enumerate(terms) if line.is_thing(term)]
    follows_marked = len(echoed) == 1 and echoed[0].about in line.markers
    if asked == line.questions.more and follows_marked and has(terms, "cue") and not rejected:
        # It may correct the question, or the detail that was given since.
        return Addressee(doubt=Doubt.WHICH)
    if not things or asked not in line.markers:
        return Addressee(asked)
    lead = terms[things[-2] + 1 if things[1:] else 0 : things[-1]]
    if has(lead, "locative"):
        return Addressee(asked)
    if any(claim.value in rejected for claim in echoed):
        return Addressee()
    is_unsure = has(terms, "cue") or has(lead, "and", "or")
    if not rejected and _turns_back(terms, lead, earlier if echoed else None):
        return Addressee(doubt=_doubt_of(lead + terms[things[-1] + 1 :]))
    return Addressee(asked, Doubt.WHICH if is_unsure else Doubt.NONE)


def _pending(line: Line, expectation: Expectation) -> Addressee:
    """While a start alone is being checked, a bare name replaces it."""
    pending = [name for name in expectation.items if name in line.filters]
    return Addressee(pending[0] if len(pending) == 1 and pending[0] in line.markers else "")


def _turns_back(terms: list[Term], lead: list[Term], earlier: Callable[[], list[Term]] | None) -> bool:
    """ "To the museum" is for the question itself. So is "I meant the museum", unless the question gave a start too."""
    insists = any(sense.value == "strong" for term in terms for sense in term.of("cue"))
    return has(lead, "to", "about") or bool(insists and earlier and not has(earlier(), MARKER))


def _doubt_of(around: list[Term]) -> Doubt:
    return Doubt.NONE if all(term.has("cue", "padding", "article", "to", "about") for term in around) else Doubt.WHICH
