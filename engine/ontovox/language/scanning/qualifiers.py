"""Verbs, and the phrases that deny a clause, hedge it or put it in the past."""

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.numerals import NUMBER
from ontovox.language.scanning.scan import HEADS, NOMINALS, SUBJECTS, Scan
from ontovox.language.scope import Negation, reach_back

_AUXILIARIES = frozenset({"is", "are", "was", "were", "do", "does", "did", "can"})


def on_verb(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    awaited = scan.negation and not scan.negation.groups
    if scan.joint in ("and", "comma") and (clause.groups or clause.said) and not (scan.embedded or awaited):
        scan.begin()
        scan.clause.subject = "" if scan.peek() in SUBJECTS else clause.subject
    elif scan.negation and scan.negation.groups and scan.joint != "or":
        scan.negation = None
    clause = scan.clause
    before = scan.phrases[scan.at - 1]
    follows_words = scan.at and before.kind in ("only", "filler") and before.value != "pause"
    asks = phrase.value in ("do", "be", "was") and scan.words[phrase.start] in _AUXILIARIES
    if (
        asks
        and clause.is_empty
        and clause.opener in ("stop", "")
        and not follows_words
        and scan.peek() in HEADS | {"a", "the", "place"}
    ):
        clause.inert = clause.inert or "question"
    if phrase.kind == "verb" or not clause.verb:
        clause.verb = "have" if clause.verb and phrase.value == "had" else phrase.value
    scan.group, scan.link, scan.determiner = None, "verb", ""


def negate(scan: Scan, phrase: Phrase) -> None:
    if scan.embedded and scan.not_knowing:
        return
    if scan.negation and not scan.negation.groups and phrase.kind != "or":
        scan.doubt(doubts.SCOPE)
    if phrase.value == "verb":
        on_verb(scan, phrase)
    if scan.clause.groups and not scan.joint and scan.link != "verb":
        scan.joint = "not"
    scan.group, scan.determiner = None, ""
    scan.negation = Negation(lists=phrase.kind == "deny")
    scan.prefixed = phrase.value == "prefix"
    scan.clause.negative = True
    if phrase.value == "past":
        scan.doubt(doubts.PAST)


def on_hedge(scan: Scan, phrase: Phrase) -> None:
    scan.doubt(doubts.HEDGED)
    if phrase.kind == "hedge" and scan.negation and scan.negation.groups and scan.joint not in ("", "or"):
        scan.negation = None
    if phrase.kind == "think" and scan.negation and not scan.negation.groups:
        scan.embedded = True
    scan.group = None
    scan.assent = scan.assent or phrase.kind


def on_past(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    if scan.embedded and scan.not_knowing:
        return
    if phrase.kind == "ago":
        before = scan.phrases[scan.at - 1]
        if before.kind not in (NUMBER, "unit", "filler") or not scan.at:
            scan.skip(phrase)
            return
        years = (before.value.unit if before.kind == NUMBER else before.value) == "year"
        if clause.perceives or not (years or clause.negative or clause.verb in ("had", "was")):
            return
        clause.over |= years and clause.verb in ("had", "was")
    if clause.groups and not scan.negation and scan.joint in ("and", "comma") and scan.peek() in NOMINALS | {"a"}:
        scan.begin()
    scan.clause.over |= phrase.value == "over" and not scan.clause.negative
    scan.doubt(doubts.PAST)


def perceive(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "hearsay" and scan.clause.negative:
        # What was not mentioned is unknown, not absent.
        scan.doubt(doubts.SCOPE)
    if scan.group and not scan.link:
        scan.group.affirmed = True
    passive = scan.clause.groups and scan.clause.verb in ("be", "was") and scan.link == "verb"
    if passive and scan.negation and not scan.negation.groups:
        reach_back(scan.clause.groups, False)
        scan.negation = None
    scan.clause.perceives = True
    scan.clause.ends_unsure = False


def on_filler(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "earlier" and scan.clause.negative:
        scan.doubt(doubts.PAST)
    elif phrase.value == "greeting" and scan.peek(-1) in ("yes", "comma") and scan.peek() in ("", "query", "stop"):
        scan.doubt(doubts.SKIPPED)
