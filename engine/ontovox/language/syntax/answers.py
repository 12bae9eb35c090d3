"""Phrases that answer the question, or give a value to something just named."""

from itertools import dropwhile, takewhile

from ontovox.doubts import Doubt
from ontovox.language.lexicon.english import word_class
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.syntax.groups import describe, stand_in
from ontovox.language.syntax.qualifiers import negate, on_past, on_verb
from ontovox.language.syntax.scan import AFTER_DETERMINER, Scan
from ontovox.language.syntax.scope import reach_back
from ontovox.language.syntax.structure import on_fix
from ontovox.language.terms import TROUBLE
from ontovox.language.utterance import (
    BREAKS,
    EARLIEST_YEAR,
    HEADS,
    LATEST_YEAR,
    MEMBERS,
    NOMINALS,
    NUMBER,
    SKIPPED,
    SUBJECTS,
    Group,
    Number,
    Phrase,
    Said,
)
from ontovox.meaning import Answer, Request

_AFTER_NOT = AFTER_DETERMINER | MEMBERS | {"a"}
_NEGATORS = frozenset({"no", "nope", "none", "not", "deny", "absent"})
_PAUSES = frozenset({"filler", "comma", "colon"})
_BEFORE_CHOICE = frozenset({"the", "a", "any", "in", "or", "filler"})
_AROUND_REPAIR = frozenset({"filler", "comma", "the", "a", "in"})
_BEFORE_DENIED = frozenset({"verb", "item", "about", "only"})
_IN_RELATIVE_CLAUSE = SUBJECTS | {SKIPPED, "verb", "filler", "in", "the", "quality"}


def add_answer(scan: Scan, answer: Answer, doubt: str = "") -> None:
    negated = scan.negation and not scan.clause.groups
    if negated and (scan.peek(-1) == "a" or (scan.phrases[scan.at - 1].kind == "not" and not scan.clause.verb)):
        # "She hasn't, no" loses its comma in speech, but "that's not a no" and "not no" are no answers.
        scan.clause.inert = "disclaimer"
    if scan.clause.inert == "disclaimer":
        return
    if scan.clause.request in (Request.WAIT, Request.BACK) or not scan.clause.is_empty:
        scan.begin()
    clause = scan.clause
    if clause.inert == "person" or scan.peek(-1) == "comma":
        clause.inert = ""
    clause.at, clause.answer, clause.doubt = scan.at, answer, doubt
    clause.inherited_doubt = clause.inherited_doubt and Doubt.WHOSE
    scan.begin()


def on_full_answer(scan: Scan, phrase: Phrase) -> None:
    scan.begin()
    clause = scan.clause
    clause.about, clause.answer, clause.doubt = phrase.value
    scan.begin()


def on_future(scan: Scan, phrase: Phrase) -> None:
    alone = scan.peek() in BREAKS | SUBJECTS | {"no"} and not (scan.clause.groups or scan.clause.said)
    if phrase.value == "yet" and alone:
        add_answer(scan, Answer.NO)
    elif "also_an_adjective" in phrase.classes and scan.peek(-1) in ("verb", "who_is", "seen", "word"):
        scan.skip(phrase)
    else:
        on_past(scan, phrase)


def on_yes(scan: Scan, phrase: Phrase) -> None:
    if phrase.value and scan.peek(-1) == "request":
        # The "exactly" of "what does that mean exactly".
        return
    if phrase.value == "closing" and any(clause.answer is Answer.NO for clause in scan.clauses):
        return
    if phrase.value and not (
        scan.clause.is_empty and scan.peek() in BREAKS | SUBJECTS | {"yes", "with", *verb_alone(scan)}
    ):
        if scan.group and scan.trails_group():
            scan.group.affirmed = True
        elif phrase.value == "alone":
            scan.skip(phrase)
        return
    if not scan.trails_group():
        add_answer(scan, Answer.YES)
        return
    last = scan.clause.groups[-1]
    if last.value is False:
        # "Cough no fever yes" denies the cough, not the fever.
        scan.doubt(Doubt.SCOPE)
    scan.begin("comma")


def verb_alone(scan: Scan) -> list[str]:
    """The verb of "certainly does", if nothing follows it."""
    return ["verb"] if all(p.kind in BREAKS | {"verb"} for p in scan.phrases[scan.at + 1 : scan.at + 3]) else []


def on_no(scan: Scan, phrase: Phrase) -> None:
    following = scan.peek()
    if phrase.kind == "no" and _turns_back(scan):
        on_fix(scan, phrase)
    elif phrase.kind == "nope" and scan.ends_in(phrase, "negator") and following in _AFTER_NOT:
        negate(scan, phrase)
    elif phrase.kind == "none" and _has_relative_clause(scan):
        negate(scan, phrase)
        if scan.negation:
            scan.embedded = scan.negation.is_subject = True
    elif phrase.kind != "nope" and (_determines(scan) or (phrase.kind == "none" and _is_subject(scan))):
        _deny_next(scan, phrase)
    elif scan.trails_group():
        reach_back(scan.clause.groups, False, "" if scan.joint or phrase.kind == "none" else Doubt.SCOPE)
        scan.begin("fix" if following == "fix" else "comma")
    elif _parts_values(scan):
        on_fix(scan, phrase)
    else:
        _answer_no(scan, phrase)


def _answer_no(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    is_its_object = clause.subject in ("there", "it", "third") or (clause.perceives and phrase.kind == "none")
    if is_its_object and not (clause.groups or clause.said):
        clause.negative = True
    add_answer(scan, Answer.NO, {"hedged": Doubt.HEDGED, "ceased": Doubt.PAST}.get(phrase.value, ""))


def _parts_values(scan: Scan) -> bool:
    """Whether a no is the repair of "45 no 54" or "the red, no, the green"."""
    if scan.peek(-1) in (NUMBER, "value", "years_old") and scan.peek() in (NUMBER, "value", "fix"):
        return True
    before, after = (nearest(scan.phrases, scan.at, step, _AROUND_REPAIR) for step in (-1, 1))
    return before.kind == after.kind == "value"


def _turns_back(scan: Scan) -> bool:
    """The no of "45, no, 54" repairs. So does one that denies nothing after a member: "my niece, no, my cousin"."""
    before, onward = (nearest(scan.phrases, scan.at, step, _PAUSES) for step in (-1, 1))
    if before.kind == onward.kind == NUMBER:
        return onward.value.unit in ("", before.value.unit)
    if not scan.named_a_member:
        return False
    following = nearest(scan.phrases, scan.at, 1, {"filler"})
    if following.kind in MEMBERS:
        return not following.value.is_bare
    if following.kind in HEADS | {"place"}:
        return scan.peek(-1) == "fix"
    return onward.kind not in BREAKS | {"in", "yes", "no"} and not _determines(scan)


def _determines(scan: Scan) -> bool:
    """Whether a no or none is the start of a noun phrase: "no rash", "she has no big one"."""
    following, after = scan.peek(), phrase_at(scan.phrases, scan.at + 1)
    if following in AFTER_DETERMINER or after.value == "modifier":
        return "after_an_answer" not in after.classes
    if following in MEMBERS:
        return bool(next(phrase for phrase in scan.phrases[scan.at :] if phrase.kind in MEMBERS).value.is_bare)
    if after.kind == NUMBER and after.value.unit and not scan.numeric:
        return True
    midway = bool(scan.clause.verb or scan.link) and following not in BREAKS | SUBJECTS | {"fix", "no", "not"}
    return midway and not scan.trails_group()


def _is_subject(scan: Scan) -> bool:
    """ "Nothing in the wrist", "nothing is swollen"."""
    is_predicated = scan.peek() == "verb" and phrase_at(scan.phrases, scan.at + 2).kind in HEADS
    is_described = scan.peek() == "verb" and nearest(scan.phrases, scan.at, 1, {"verb", "filler"}).kind == "quality"
    return scan.peek() in ("in", "near") or (is_predicated and scan.clause.is_empty) or is_described


def _has_relative_clause(scan: Scan) -> bool:
    """ "Nothing that I take helps" is no no: it denies what comes after its subject and verb."""
    kinds = takewhile(_IN_RELATIVE_CLAUSE.__contains__, (phrase.kind for phrase in scan.phrases[scan.at + 1 :]))
    from_subject = dropwhile(lambda kind: kind not in SUBJECTS, kinds)
    return "quality" in dropwhile(SKIPPED.__ne__, from_subject)


def _deny_next(scan: Scan, phrase: Phrase) -> None:
    """After a label, as in "cough: no fever", it may be the label that is denied."""
    labelled = scan.joint == "colon" and any(group.head for group in scan.clause.groups[-1:])
    if labelled and phrase.kind == "none":
        reach_back(scan.clause.groups, False)
    elif labelled or scan.phrases[scan.at + 1].value == "pause":
        scan.doubt(Doubt.SCOPE)
    elif scan.clause.groups and nearest(scan.phrases, scan.at, 1, _BEFORE_CHOICE).kind in ("person", "past"):
        # The no of "a cough, no family history" denies no finding, and must not reach back for one.
        if not scan.joint and scan.peek(-1) != NUMBER:
            scan.doubt(Doubt.SCOPE)
        scan.begin("comma")
    negate(scan, phrase)
    if phrase.kind == "none" and scan.peek() in ("in", "place") and not labelled:
        stand_in(scan, phrase)


def on_wrong(scan: Scan, phrase: Phrase) -> None:
    if scan.clause.groups and not any(group.head for group in scan.clause.groups):
        describe(scan, phrase._replace(kind=TROUBLE))
    else:
        scan.corrections.append(scan.at)
        scan.clause.request = Request.OBJECT
        if phrase.value == "unsaid" and scan.peek() not in BREAKS | {"fix"}:
            scan.begin()
            scan.clause.inert = "disclaimer"
        elif scan.peek() not in HEADS | {"item", "the", "a", "no"}:
            scan.begin("fix")


def on_assent(scan: Scan, phrase: Phrase) -> None:
    scan.assent = phrase.kind


def on_unknown(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    if scan.trails_group() and scan.peek() in BREAKS | {"so"}:
        reach_back(_freed_from_denial(scan) or clause.groups, None)
        scan.begin("comma")
    elif clause.said and scan.phrases[clause.said[-1].at].kind == "item":
        clause.said[-1] = clause.said[-1]._replace(unknown=True)
    else:
        if scan.trails_group():
            scan.doubt(Doubt.HEDGED)
        if clause.groups or clause.said:
            scan.begin()
        scan.negation = None
        scan.clause.unknown = scan.not_knowing = True
        scan.embedded |= scan.ends_in(phrase, "embedding")


def _freed_from_denial(scan: Scan) -> list[Group]:
    """The last of a list has a value of its own in "no cough, fever unknown", so the no does not reach it."""
    groups = scan.clause.groups
    first = max((at for at, group in enumerate(groups) if group.joint in ("comma", "and")), default=0)
    if not first or groups[first].value is not False:
        return []
    if any(phrase.kind in _NEGATORS for phrase in scan.phrases[groups[first - 1].at : scan.at]):
        return []
    for group in groups[first:]:
        group.value = True
    return groups[first:]


def on_absent(scan: Scan, phrase: Phrase) -> None:
    clause = scan.clause
    doubt = {"hedged": Doubt.PAST, "unticked": Doubt.INFERRED}.get(phrase.value, "")
    if scan.ends_in(phrase, "becoming") and scan.peek() in NOMINALS | {"a", "in"}:
        on_verb(scan, Phrase("verb", "be", phrase.start, phrase.end))
    elif scan.ends_in(phrase, "denying_suffix") and scan.peek(-1) not in HEADS | {"trouble", "word"}:
        scan.skip(phrase)
    elif scan.awaits_denied:
        scan.negation = None
        scan.doubt(Doubt.SCOPE)
    elif not any(group.head for group in clause.groups) and scan.peek() in HEADS | {"a", "any"}:
        scan.doubt(Doubt.SCOPE)
        negate(scan, phrase)
    elif clause.groups:
        reach_back(clause.groups, False, doubt or (Doubt.SCOPE if scan.peek() in NOMINALS else ""))
        scan.group = scan.negation = None
    else:
        add_answer(scan, Answer.NO, doubt)


def _is_a_date(scan: Scan, number: Number) -> bool:
    """A year, or the time of life at which somebody had something. "Since 2015" goes on to the present."""
    if isinstance(number.value, list):
        return scan.clause.verb == "had" and bool(scan.clause.groups)
    if number.unit or type(number.value) is not int or not EARLIEST_YEAR <= number.value < LATEST_YEAR:
        return False
    since = scan.at > 0 and scan.words[scan.phrases[scan.at - 1].start] in word_class("ever_since")
    return not since and (scan.peek(-1) == "in" or (bool(scan.clause.groups) and not scan.numeric))


def _is_denied_choice(scan: Scan) -> bool:
    """ "Not the red", "neither red nor green"."""
    before = takewhile(lambda phrase: phrase.kind in _BEFORE_CHOICE, reversed(scan.phrases[: scan.at]))
    between = [phrase.kind for phrase in before]
    at = scan.at - len(between) - 1
    if at < 0:
        return False
    if scan.phrases[at].kind == "value":
        return "or" in between and any(said.at == at and said.denied for said in scan.clause.said[-1:])
    return scan.phrases[at].kind in ("not", "deny") and bool(scan.negation) and "or" not in between


def on_value(scan: Scan, phrase: Phrase) -> None:
    nominal_follows = scan.peek() in NOMINALS
    if phrase.kind == NUMBER and not (phrase.value.unit or scan.numeric) and _stands_for_noun(scan, phrase):
        return
    denied = _is_denied(scan, phrase)
    if denied and not (phrase.kind == "item" and scan.peek() == NUMBER):
        scan.negation = None
    elif scan.awaits_denied and phrase.kind != "item":
        scan.clause.unsure_fragments.setdefault(scan.fragment, Doubt.SCOPE)
    scan.clause.said.append(Said(scan.at, scan.fragment, denied, scan.not_knowing))
    scan.denies_a_value |= denied
    scan.clause.ends_unsure = False
    if phrase.kind == NUMBER and _is_a_date(scan, phrase.value):
        scan.doubt(Doubt.PAST)
    if phrase.kind != NUMBER or not phrase.value.unit:
        counts = phrase.kind == NUMBER and nominal_follows
        scan.group, scan.determiner, scan.link = (None, "a", scan.link) if counts else (None, "", "")


def _stands_for_noun(scan: Scan, phrase: Phrase) -> bool:
    """Take the number of "she has one" as a pronoun, and that of "0 lumps" as a denial."""
    nominal_follows = scan.peek() in NOMINALS
    if "number_pronoun" in phrase.classes and phrase.end - phrase.start == 1 and not nominal_follows:
        if scan.awaits_denied and scan.link == "verb" and scan.at >= len(scan.phrases) - 1 - (scan.peek() == "stop"):
            # "She hasn't got one" denies any, unless it goes on: "she has two".
            scan.determiner = scan.determiner or "any"
        scan.open_group().stands_in = True
        return True
    if phrase.value.value == 0 and (nominal_follows or scan.trails_group()):
        on_no(scan, phrase._replace(kind="none"))
        return True
    return False


def _is_denied(scan: Scan, phrase: Phrase) -> bool:
    before = scan.peek(-1) if scan.awaits_denied else ""
    if before in ("not", "a", "aged"):
        return True
    if phrase.kind != "item" and before in _BEFORE_DENIED and scan.peek() not in NOMINALS:
        return True
    return phrase.kind == "value" and _is_denied_choice(scan)
