"""Phrases that start a clause, and say whether it asserts anything."""

from ontovox.language.doubts import Doubt
from ontovox.language.lexicon.english import word_class
from ontovox.language.syntax.qualifiers import negate, on_verb
from ontovox.language.syntax.scan import Scan
from ontovox.language.utterance import BREAKS, NUMBER, SUBJECTS, Phrase
from ontovox.meaning import QUESTIONS, Answer, Request


def on_break(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "trailing":
        _on_afterword(scan)
    elif phrase.kind != "so":
        scan.begin(phrase.kind)
    elif "limiting" in phrase.classes:
        # "Not until today" says that there is one now.
        last = scan.clause if not scan.clause.is_empty or not scan.clauses else scan.clauses[-1]
        if last.negative or last.answer is Answer.NO:
            last.put_in_doubt(Doubt.PAST)
        _begin_subordinate(scan, phrase)
    elif not (scan.has_denied and scan.peek() == "seen"):
        _begin_subordinate(scan, phrase)


def _on_afterword(scan: Scan) -> None:
    """ "Though" and "however" may stand inside their clause, or after it."""
    ends = scan.peek() in BREAKS
    if not ends and scan.peek(-1) in ("verb", "who", "comma"):
        return
    groups = scan.clause.groups
    # "No rash though" may be "no, a rash though".
    if ends and groups and groups[0].value is False and not scan.clauses and not scan.clause.subject:
        groups[0].doubt = Doubt.SCOPE
    scan.begin("but")


def _begin_subordinate(scan: Scan, phrase: Phrase) -> None:
    if word_class("temporal").isdisjoint(scan.words[phrase.start : phrase.end]):
        scan.begin("relative" if phrase.value == "relative" else phrase.kind)
    else:
        _begin_time_clause(scan)


def _begin_time_clause(scan: Scan) -> None:
    """ "I'll ring when I get a cough" supposes one, and "she had a cough when pregnant" is in the past."""
    before = scan.clause
    future = before.future or (not (before.verb or before.opener) and any(c.future for c in scan.clauses[-1:]))
    scan.begin("so")
    if future:
        scan.clause.inert = "supposition"
    elif before.verb == "had" and before.groups and not (before.negative or before.perceives):
        before.put_in_doubt(Doubt.PAST)


def on_join(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    leads_nowhere = (scan.not_knowing or clause.request) and not clause.groups
    if phrase.kind == "comma" and (leads_nowhere or clause.inert == "disclaimer"):
        scan.begin("comma")
        return
    if phrase.kind == "or" and clause.groups and not (scan.negation or scan.not_knowing or phrase.value):
        clause.offers_choice = True
    if phrase.value == "adding" and scan.has_denied:
        scan.negation = None
    if phrase.value == "nor" and not scan.negation:
        negate(scan, phrase)
    if phrase.kind in ("comma", "and"):
        if _is_whole_without_object(scan, phrase):
            scan.begin(phrase.kind)
            return
        scan.fragment += 1
    scan.group = None
    scan.link = scan.determiner = ""
    scan.joint = phrase.kind if phrase.kind != "comma" or not scan.joint else scan.joint


def _is_whole_without_object(scan: Scan, joint: Phrase) -> bool:
    """The "she doesn't" of "she doesn't, a rash though"."""
    clause = scan.clause
    if clause.groups or clause.said or clause.is_empty or scan.embedded:
        return False
    return clause.negative or clause.perceives or joint.kind == "and" or scan.peek() in ("and", "with")


def on_query(scan: Scan, _: Phrase) -> None:
    if scan.clause.inert or scan.clause.request:
        scan.begin("stop")
    else:
        scan.doubt(Doubt.HEDGED)
        scan.group, scan.joint = None, "colon"


def on_subject(scan: Scan, phrase: Phrase) -> None:
    clause, kind = scan.clause, phrase.kind
    if _is_inverted(scan, kind):
        clause.inert, clause.subject = clause.inert or "question", kind
        return
    if kind == "who" and clause.groups and scan.peek(-1) in ("verb", "not") and scan.peek() in ("", "query", "stop"):
        # "She has a rash, hasn't she" denies nothing.
        scan.doubt(Doubt.HEDGED)
        scan.negation = None if scan.awaits_denied else scan.negation
    if scan.embedded or _is_object(scan, phrase):
        return
    if "thing_pronoun" in phrase.classes and scan.peek(-1) in ("in", "near", "with"):
        if kind == "it_is":
            on_verb(scan, Phrase("verb", "be", phrase.start, phrase.end))
    elif "relative" in phrase.classes and (clause.groups or clause.inert) and not scan.joint:
        scan.begin("relative")
    else:
        scan.begin(subject=phrase.value or kind.removesuffix("_is"))
        if kind.endswith("_is"):
            scan.clause.verb = "be"


def _is_inverted(scan: Scan, kind: str) -> bool:
    """ "Has she", "is it"."""
    clause = scan.clause
    if not clause.verb or clause.subject or clause.groups or clause.said or kind.endswith("_is"):
        return False
    return scan.peek(-1) in ("verb", "not") and (kind != "it" or clause.verb in ("be", "do", "was"))


def _is_object(scan: Scan, phrase: Phrase) -> bool:
    if phrase.kind in ("it", "there"):
        return scan.peek() not in ("verb", "not", "hedge", "unknown")
    return phrase.value == "patient" and bool(scan.link or scan.peek(-1) == "value") and scan.peek() != "verb"


def suppose(scan: Scan, phrase: Phrase) -> None:
    if scan.not_knowing:
        scan.embedded = True
        return
    if "conditional" in phrase.classes and scan.peek(-1) not in ("stop", "but", "and"):
        before = scan.clause if scan.clause.groups or not scan.clauses else scan.clauses[-1]
        before.put_in_doubt(Doubt.HEDGED)
    scan.begin()
    scan.clause.inert = "supposition"


def on_question(scan: Scan, phrase: Phrase) -> None:
    if scan.peek() in SUBJECTS and not scan.not_knowing:
        scan.begin("but")
    elif scan.not_knowing:
        scan.embedded = True
        scan.clause.doubt = scan.clause.doubt or ("" if scan.peek() == "past" else Doubt.PARTIAL)
        scan.clause.inert = "" if scan.peek() != "past" or scan.numeric else "question"
    elif scan.clause.is_empty or scan.joint or scan.peek() in ("verb", "about"):
        scan.begin()
        scan.clause.inert = "question"
    else:
        scan.skip(phrase)


def on_person(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    agent = scan.at and any(p.value == "loose" for p in scan.phrases[max(scan.at - 2, 0) : scan.at])
    following = scan.words[phrase.end : phrase.end + 1]
    if (following and following[0] in word_class("telling")) or (clause.groups and (agent or scan.link == "with")):
        scan.skip(phrase)
    elif scan.link == "in" and clause.groups and not scan.joint:
        clause.inert = "person"
    else:
        if scan.peek(-1) in (NUMBER, "years_old", "value") and clause.said:
            clause.said.pop()
        if not clause.groups and not clause.said:
            # "No family history" and "she has a sister" answer nothing.
            clause.inert = clause.inert or "person"
        scan.begin(subject="person")
        scan.clause.inert = "person"
    scan.someone_else = True


def on_request(scan: Scan, phrase: Phrase) -> None:
    request = Request(phrase.value)
    is_long = phrase.end - phrase.start > 1
    starts = scan.clause.is_empty or scan.joint or is_long or request is Request.WAIT
    runs_on = not is_long and request.is_drastic and scan.peek() not in BREAKS
    if not starts or runs_on or scan.awaits_denied:
        scan.skip(phrase)
        return
    if request is Request.WAIT:
        scan.corrections.append(scan.at)
    if (request in QUESTIONS or request is Request.REPEAT) and _asks_about_name(scan, request):
        return
    scan.begin()
    # "Go back to the rash" points at an answer, and does not give one.
    scan.clause.request = Request.OBJECT if request is Request.BACK and scan.peek() == "in" else request
    if request in (Request.WHY, Request.DEFINE):
        scan.clause.inert = "question"
        scan.embedded = True


def _asks_about_name(scan: Scan, request: Request) -> bool:
    """ "A rash, what's that" repeats the word in order to ask about it. Before another question, it may."""
    named = scan.clauses[-1] if scan.clause.is_empty and scan.clauses else scan.clause
    if not named.only_names or named.inert:
        return False
    if request in (Request.EXPLAIN, Request.DEFINE) and scan.peek() in BREAKS:
        named.request, named.inert = Request.DEFINE, "question"
        scan.begin("stop")
        return True
    if not any(earlier.answer for earlier in scan.clauses):
        named.put_in_doubt(Doubt.HEDGED)
    return False


def on_fix(scan: Scan, phrase: Phrase) -> None:
    scan.corrections.append(scan.at)
    if phrase.value != "mild" and (phrase.value != "ought" or "aim" not in phrase.classes):
        scan.begin("fix")
