"""Phrases that name members of a collection, or say that there are none."""

from ontovox.doubts import Doubt
from ontovox.language.phrases import next_position, phrase_at
from ontovox.language.syntax.answers import add_answer
from ontovox.language.syntax.qualifiers import negate
from ontovox.language.syntax.scan import Scan
from ontovox.language.utterance import HEADS, MEMBERS, PEOPLE, SIDED, Phrase
from ontovox.meaning import Answer

_PREDICATES = frozenset({"verb", "not", "death", "tells", "measure"})
_AFTER_SUBJECT = frozenset({"filler", "also", "both", "only", "hedge"})
_BESIDE_A_NOMINAL = MEMBERS | SIDED | {"and", "or", "comma", "in", "filler", "both"}


def on_nominal(scan: Scan, phrase: Phrase) -> None:
    """A nominal is a group, so a denial reaches it as it does a finding. As a subject it starts a clause."""
    nominal, is_subject = phrase.value, _is_subject(scan)
    if is_subject and not _goes_on(scan):
        asked = scan.clause.inert == "question" and scan.clause.subject == "who"
        scan.begin()
        if asked:
            # "Where do I start, my mum had" has no mark in speech at which its question ends.
            scan.clause.inert = ""
            scan.doubt(Doubt.HEDGED)
    if is_subject:
        scan.clause.subject = phrase.kind
    # "I don't think the bed is fragile" denies nothing of the bed.
    negation = scan.negation if is_subject and scan.embedded else None
    scan.negation = None if negation else scan.negation
    scan.group, scan.determiner = None, "" if nominal.is_bare else "a"
    group = scan.open_group()
    group.head = nominal.head if nominal.head and nominal.head.kind in HEADS else None
    scan.group, scan.negation, scan.named_a_member = None, negation or scan.negation, True


def _is_subject(scan: Scan) -> bool:
    """Whether a verb follows, at once or after the rest of "my mum and my aunt"."""
    phrases = scan.phrases
    at = next_position(phrases, scan.at, 1, _AFTER_SUBJECT)
    if not scan.link and phrase_at(phrases, at).kind in _BESIDE_A_NOMINAL:
        at = next_position(phrases, scan.at, 1, _BESIDE_A_NOMINAL)
        if phrases[at - 1].kind in ("and", "comma", "in"):
            return False
    following = phrase_at(phrases, at)
    return following.kind in _PREDICATES and (following.kind != "not" or following.value == "verb")


def _goes_on(scan: Scan) -> bool:
    """Whether a subject is within a denial ("none of my aunts"), or is one of several."""
    clause = scan.clause
    is_denied = (scan.awaits_denied and not scan.joint) or (scan.has_denied and scan.link == "in" and not clause.verb)
    is_joined = clause.subject in MEMBERS and not (clause.verb or clause.said) and scan.peek(-1) in _BESIDE_A_NOMINAL
    return scan.embedded or is_denied or is_joined


def on_side(scan: Scan, _: Phrase) -> None:
    scan.group, scan.determiner = None, ""
    scan.open_group()
    scan.group = None


def on_pronoun(scan: Scan, phrase: Phrase) -> None:
    """ "Hers was", "they had", "when I was"."""
    if phrase[:2] == ("uncounted", "speaker"):
        scan.begin("so", subject="first")
    elif phrase.kind == "pronoun" and scan.peek() in _PREDICATES | {"both"} and not scan.embedded:
        scan.begin(subject="first" if phrase.value == "speaker" else "third")


def on_likewise(scan: Scan, _: Phrase) -> None:
    scan.begin()


def on_nobody(scan: Scan, phrase: Phrase) -> None:
    """It is an answer by itself, and otherwise the subject of a denial."""
    if scan.not_knowing:
        scan.doubt(Doubt.HEDGED)
    elif scan.peek() in ("verb", "in", "with", "tells", "death", PEOPLE) and scan.clause.inert != "disclaimer":
        scan.begin(subject="there")
        negate(scan, phrase)
    elif scan.clause.groups and scan.peek(-1) in SIDED | {"comma", "colon", "there_is"}:
        negate(scan, phrase)
    else:
        add_answer(scan, Answer.NO)


def on_gone(scan: Scan, phrase: Phrase) -> None:
    """What is lost is no longer had."""
    negate(scan, phrase)
    scan.doubt(Doubt.INFERRED)
