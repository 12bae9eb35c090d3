"""Tells whether unknown words are the very thing that is asked, and not a name or an aside that can be passed over."""

from itertools import pairwise

from ontovox.language.bind.enquiries.forms import asks_which, is_polar
from ontovox.language.bind.enquiries.parts import Question
from ontovox.language.bind.enquiries.terms import NO_TERM, Line, Term, has
from ontovox.language.senses import MARKER, STRANGE
from ontovox.linking.criteria import OUTSIDE, WITHIN


def asks_for_unknown(line: Line, question: Question, invited: bool) -> bool:
    """As in "what is showing?", "how hard is it?" and "is it hard?". With `invited`, any question may come."""
    terms = question.terms
    is_route = any(goal in line.lookups.route_goals for goal in question.goals)
    if not has(terms, STRANGE) or is_route or question.checks or has(terms, WITHIN, OUTSIDE):
        return False
    for before, term in pairwise([NO_TERM, *(term for term in terms if not term.has("article", "leading"))]):
        asks_what = invited and not question.goals and {"wh", "which"} <= before.kinds
        if term.has(STRANGE) and (term.has("wh") or before.has("degree") or asks_what):
            return True
    # A line with no table tells no row, so it cannot answer the wrong question about one.
    return bool(line.rows) and _ends_in_property(line, terms)


def _ends_in_property(line: Line, terms: list[Term]) -> bool:
    """Unknown words that end "is the exam…" or "which are…", and follow no preposition, are said of the thing."""
    known = list(terms)
    while known and known[-1].has(STRANGE, "padding"):
        known.pop()
    if not has(terms[len(known) :], STRANGE):
        return False
    last = next((term for term in reversed(known) if not term.has("article")), NO_TERM)
    if asks_which(line, known):
        return last.has("be")
    is_request = has(known[:2], "speaker")
    is_of_something = has(known, "back") or any(term.values for term in known)
    is_name = last.has(MARKER, "preposition", "locative", "among", "to", "and", "or")
    return is_polar(known) and is_of_something and not (is_request or is_name)
