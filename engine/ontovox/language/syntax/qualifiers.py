"""Verbs, and the phrases that deny a clause, hedge it or put it in the past."""

from ontovox.doubts import Doubt
from ontovox.language.phrases import nearest, next_position, phrase_at
from ontovox.language.syntax.scan import Scan
from ontovox.language.syntax.scope import Negation, reach_back
from ontovox.language.utterance import BREAKS, HEADS, MEMBERS, NOMINALS, NUMBER, SUBJECTS, Phrase

_ASKED_ABOUT = HEADS | MEMBERS | {"a", "the", "place"}
_SENSED = HEADS | {"a", "any", "no", "none", "the", NUMBER}
_ENDING = BREAKS | {"filler"}
_WEAK_DENIALS = {"past": Doubt.PAST, "hedged": Doubt.HEDGED, "unticked": Doubt.INFERRED}
_JUDGING = frozenset({"ok", "normal", "also", "skipped", "describing", "yes", "trouble", "a", "wrong"})


def on_verb(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    is_joined = scan.joint in ("and", "comma") and (clause.groups or clause.said)
    if is_joined and not (scan.embedded or scan.awaits_denied):
        scan.begin()
        scan.clause.subject = "" if scan.peek() in SUBJECTS else clause.subject
    elif scan.negation and scan.has_denied:
        if not scan.joint and _says_a_quality(scan):
            # "No tablets have helped" denies the helping, unless it was "no, tablets have helped".
            scan.doubt(Doubt.SCOPE)
        elif scan.joint != "or" and not scan.negation.is_subject:
            _end_denial(scan)
    clause = scan.clause
    if not clause.subject and _opens_question(scan, phrase):
        clause.inert = clause.inert or "question"
    if phrase.kind == "verb" or not clause.verb:
        clause.verb = "have" if clause.verb and phrase.value == "had" else phrase.value
    scan.group, scan.link, scan.determiner = None, "verb", ""


def _end_denial(scan: Scan) -> None:
    scan.negation, last = None, scan.clause.groups[-1]
    if last.only_locates and last.joint == "comma" and not last.link:
        # The wrist of "no cough, wrist is swollen" is a subject, and no part of the list.
        last.value, last.doubt = True, ""


def _says_a_quality(scan: Scan) -> bool:
    """Whether this verb joins one quality to another."""
    subject, predicate = scan.clause.groups[-1], nearest(scan.phrases, scan.at, 1, {"verb", "filler"})
    return bool(subject.qualities) and not subject.head and predicate.kind == "quality"


def _opens_question(scan: Scan, phrase: Phrase) -> bool:
    """ "Is the wrist swollen" asks, though speech has no question mark."""
    if phrase.value not in ("do", "be", "was") or "auxiliary" not in phrase.classes:
        return False
    if not (scan.clause.is_empty and scan.clause.opener in ("stop", "")):
        return False
    before = scan.phrases[scan.at - 1]
    follows_words = scan.at and before.kind in ("only", "filler") and before.value != "pause"
    return not follows_words and (scan.peek() in _ASKED_ABOUT or _judges_number(scan))


def _judges_number(scan: Scan) -> bool:
    """ "Is 80 too high" asks, where "is 80" answers."""
    kinds = [phrase.kind for phrase in scan.phrases[scan.at + 1 : scan.at + 3]]
    return len(kinds) == 2 and kinds[0] == NUMBER and kinds[1] in _JUDGING


def negate(scan: Scan, phrase: Phrase) -> None:
    if scan.embedded and scan.not_knowing:
        return
    if scan.negation and not scan.negation.groups and phrase.kind != "or":
        scan.doubt(Doubt.SCOPE)
    if phrase.value == "verb":
        on_verb(scan, phrase)
    if scan.clause.groups and not scan.joint and scan.link != "verb":
        scan.joint = "not"
    scan.group, scan.determiner = None, ""
    scan.negation = Negation(lists=phrase.kind == "deny")
    scan.prefixed = phrase.value == "prefix"
    scan.clause.negative = True
    if phrase.value in _WEAK_DENIALS:
        scan.doubt(_WEAK_DENIALS[phrase.value])


def on_skipped(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "nobody":
        # "Nobody has a cough" denies one, but "nobody looked for a cough" does not.
        negate(scan, phrase)
        scan.doubt(Doubt.SKIPPED)
        return
    if scan.clause.inert == "person" and "speakers_own" in phrase.classes and scan.peek(-1) != "in":
        # "Mine" turns from somebody else to the speaker, except in "a friend of mine".
        scan.begin(subject="first")
    scan.skip(phrase)


def on_hedge(scan: Scan, phrase: Phrase) -> None:
    if "past_ability" in phrase.classes and scan.clause.subject == "first" and _senses_something(scan):
        scan.phrases[scan.at] = phrase._replace(kind="verb", value="do")
        on_verb(scan, scan.phrases[scan.at])
        return
    scan.doubt(Doubt.HEDGED)
    if phrase.kind == "hedge" and scan.negation and scan.negation.groups and scan.joint not in ("", "or"):
        scan.negation = None
    if phrase.kind == "think" and scan.negation and not scan.negation.groups:
        scan.embedded = True
    scan.group = None
    scan.assent = scan.assent or phrase.kind


def _senses_something(scan: Scan) -> bool:
    """The "could" of "I could feel it" is the past of "can". That of "I could see it being a rash" is a hedge."""
    verb, thing, after = (phrase_at(scan.phrases, scan.at + step) for step in (1, 2, 3))
    return "sensing" in verb.classes and (thing.kind in _SENSED or (thing.kind == "it" and after.kind in _ENDING))


def on_past(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    if scan.embedded and scan.not_knowing:
        return
    if "lasting" in phrase.classes and scan.peek() in (NUMBER, "a"):
        # "The past three days" reaches the present.
        scan.phrases[scan.at] = phrase._replace(kind="filler", value="")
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
    leads = scan.peek() in NOMINALS | {"a", "none", "colon"}
    if clause.groups and not scan.negation and scan.joint in ("and", "comma") and leads:
        scan.begin()
    scan.clause.future |= phrase.kind == "future"
    scan.clause.over |= phrase.value in ("over", "habit") and not scan.clause.negative
    scan.doubt(Doubt.PAST)


def perceive(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "hearsay" and scan.clause.negative:
        # What was not mentioned is unknown, not absent.
        scan.doubt(Doubt.SCOPE)
    if scan.group and not scan.link:
        scan.group.affirmed = True
    passive = scan.clause.groups and scan.clause.verb in ("be", "was") and scan.link == "verb"
    if passive and scan.negation and not scan.negation.groups:
        reach_back(scan.clause.groups, False)
        scan.negation = None
    if scan.awaits_denied and scan.clause.subject == "first" and not scan.clause.groups and _names_only_a_place(scan):
        # "I didn't feel behind the knee" has not looked.
        scan.negation, scan.not_knowing = None, True
        scan.doubt(Doubt.INFERRED)
    scan.clause.perceives = True
    scan.clause.ends_unsure = False


def _names_only_a_place(scan: Scan) -> bool:
    at = next_position(scan.phrases, scan.at, 1, {"in", "near", "the"})
    following = nearest(scan.phrases, at, 1, {"filler"})
    return phrase_at(scan.phrases, at).kind == "place" and following.kind in ("", "stop", "but", "so")


def _dates_clause(scan: Scan) -> bool:
    """Whether a day dates what somebody had, or a whole clause or answer: "yes, yesterday"."""
    clause = scan.clause
    if clause.is_empty:
        return scan.peek(-1) in ("", "stop", "comma", "yes") or (scan.peek(-1) == "in" and scan.at == 1)
    return clause.verb == "had" and bool(clause.groups) and not clause.perceives


def on_filler(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    if (phrase.value == "earlier" and clause.negative) or (
        phrase.value in ("earlier", "calendar") and _dates_clause(scan)
    ):
        scan.doubt(Doubt.PAST)
    elif scan.negation and not scan.negation.groups and "saying" in phrase.classes:
        # What was never said is unknown, not absent.
        scan.doubt(Doubt.SCOPE)
    elif "afterthought" in phrase.classes and scan.peek() in BREAKS and scan.peek(-1) in NOMINALS | MEMBERS | {NUMBER}:
        scan.corrections.append(scan.at)
    elif phrase.value == "greeting" and scan.peek(-1) in ("yes", "comma") and scan.peek() in ("", "query", "stop"):
        scan.doubt(Doubt.SKIPPED)
