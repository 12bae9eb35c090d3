"""Phrases that start a clause, and say whether it asserts anything."""

from ontovox.language import doubts
from ontovox.language.lexicon.english import word_class
from ontovox.language.syntax.qualifiers import negate, on_verb
from ontovox.language.syntax.scan import BREAKS, SUBJECTS, Scan
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.meaning import QUESTIONS, Answer, Request


def on_break(scan: Scan, phrase: Phrase) -> None:
    if phrase.value == "trailing" and scan.peek() not in BREAKS and scan.peek(-1) in ("verb", "who", "comma"):
        return
    if phrase.value == "trailing" and scan.clause.groups and scan.peek() in BREAKS:
        first = scan.clause.groups[0]
        # "No rash though" may be "no, a rash though".
        if first.value is False and not scan.clauses and not scan.clause.subject:
            first.doubt = doubts.SCOPE
    elif scan.words[phrase.start] in word_class("limiting") and phrase.kind == "so":
        # "Not until today" says that there is one now.
        last = scan.clause if not scan.clause.is_empty or not scan.clauses else scan.clauses[-1]
        last.doubt = last.doubt or (doubts.PAST if last.negative or last.answer is Answer.NO else "")
    elif phrase.kind == "so" and scan.negation and scan.negation.groups and scan.peek() == "seen":
        return
    if phrase.kind == "so" and not word_class("temporal").isdisjoint(scan.words[phrase.start : phrase.end]):
        _begin_time_clause(scan)
    else:
        scan.begin("relative" if phrase.value == "relative" else phrase.kind)


def _begin_time_clause(scan: Scan) -> None:
    """ "I'll ring when I get a cough" supposes one, and "she had a cough when pregnant" is in the past."""
    before = scan.clause
    future = before.future or (not (before.verb or before.opener) and any(c.future for c in scan.clauses[-1:]))
    scan.begin("so")
    if future:
        scan.clause.inert = "supposition"
    elif before.verb == "had" and before.groups and not (before.negative or before.perceives):
        before.doubt = before.doubt or doubts.PAST


def on_join(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    if phrase.kind == "comma" and (
        ((scan.not_knowing or clause.request) and not clause.groups) or clause.inert == "disclaimer"
    ):
        scan.begin("comma")
        return
    if phrase.kind == "or" and clause.groups and not (scan.negation or scan.not_knowing or phrase.value):
        clause.offers_choice = True
    if phrase.value == "adding" and scan.negation and scan.negation.groups:
        scan.negation = None
    if phrase.value == "nor" and not scan.negation:
        negate(scan, phrase)
    bare = not (clause.groups or clause.said or clause.is_empty or scan.embedded)
    complete = clause.negative or clause.perceives or phrase.kind == "and" or scan.peek() in ("and", "with")
    if phrase.kind in ("comma", "and") and bare and complete:
        scan.begin(phrase.kind)
        return
    scan.group = None
    scan.link = scan.determiner = ""
    scan.joint = phrase.kind if phrase.kind != "comma" or not scan.joint else scan.joint
    scan.fragment += phrase.kind in ("comma", "and")


def on_query(scan: Scan, _: Phrase) -> None:
    if scan.clause.inert or scan.clause.request:
        scan.begin("stop")
    else:
        scan.doubt(doubts.HEDGED)
        scan.group, scan.joint = None, "colon"


def on_subject(scan: Scan, phrase: Phrase) -> None:
    clause, kind = scan.clause, phrase.kind
    inverted = clause.verb and not (clause.subject or clause.groups or clause.said) and scan.peek(-1) in ("verb", "not")
    if inverted and not kind.endswith("_is") and (kind != "it" or clause.verb in ("be", "do", "was")):
        clause.inert, clause.subject = clause.inert or "question", kind
        return
    if kind == "who" and clause.groups and scan.peek(-1) in ("verb", "not") and scan.peek() in ("", "query", "stop"):
        scan.doubt(doubts.HEDGED)
    if scan.embedded or (kind in ("it", "there") and scan.peek() not in ("verb", "not", "hedge", "unknown")):
        return
    if kind.startswith("it") and scan.words[phrase.start] == "it" and scan.peek(-1) in ("in", "near", "with"):
        if kind == "it_is":
            on_verb(scan, Phrase("verb", "be", phrase.start, phrase.end))
        return
    if phrase.value == "patient" and (scan.link or scan.peek(-1) == "value") and scan.peek() != "verb":
        return
    if scan.words[phrase.start] in word_class("relative") and (clause.groups or clause.inert) and not scan.joint:
        scan.begin("relative")
        return
    scan.begin(subject=phrase.value or kind.removesuffix("_is"))
    if kind.endswith("_is"):
        scan.clause.verb = "be"


def suppose(scan: Scan, phrase: Phrase) -> None:
    if scan.not_knowing:
        scan.embedded = True
        return
    if scan.words[phrase.start] in word_class("conditional") and scan.peek(-1) not in ("stop", "but", "and"):
        before = scan.clause if scan.clause.groups or not scan.clauses else scan.clauses[-1]
        before.doubt = before.doubt or doubts.HEDGED
    scan.begin()
    scan.clause.inert = "supposition"


def on_question(scan: Scan, phrase: Phrase) -> None:
    if scan.peek() in SUBJECTS and not scan.not_knowing:
        scan.begin("but")
    elif scan.not_knowing:
        scan.embedded = True
        scan.clause.doubt = scan.clause.doubt or ("" if scan.peek() == "past" else doubts.PARTIAL)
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
    clause = scan.clause
    starts = clause.is_empty or scan.joint or phrase.end - phrase.start > 1 or request is Request.WAIT
    runs_on = phrase.end - phrase.start == 1 and request.is_drastic and scan.peek() not in BREAKS
    if not starts or runs_on or (scan.negation and not scan.negation.groups):
        scan.skip(phrase)
        return
    if request is Request.WAIT:
        scan.corrections.append(scan.at)
    named = scan.clauses[-1] if clause.is_empty and scan.clauses else clause
    if named.only_names and not named.inert and (request in QUESTIONS or request is Request.REPEAT):
        # "A rash, what's that" repeats the word in order to ask about it.
        if request in (Request.EXPLAIN, Request.DEFINE) and scan.peek() in BREAKS:
            named.request, named.inert = Request.DEFINE, "question"
            scan.begin("stop")
            return
        if not any(earlier.answer for earlier in scan.clauses):
            named.doubt = named.doubt or doubts.HEDGED
    scan.begin()
    # "Go back to the rash" points at an answer, and does not give one.
    scan.clause.request = Request.OBJECT if request is Request.BACK and scan.peek() == "in" else request
    if request in (Request.WHY, Request.DEFINE):
        scan.clause.inert = "question"
        scan.embedded = True


def on_fix(scan: Scan, phrase: Phrase) -> None:
    scan.corrections.append(scan.at)
    if phrase.value != "mild" and (phrase.value != "ought" or scan.words[phrase.start] not in word_class("aim")):
        scan.begin("fix")
