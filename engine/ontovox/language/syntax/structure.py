"""Phrases that start a clause, and say whether it asserts anything."""

from ontovox.doubts import Doubt
from ontovox.language.lexicon.english import phrase_class, word_class
from ontovox.language.phrases import QUIET, nearest
from ontovox.language.syntax.qualifiers import negate, on_verb
from ontovox.language.syntax.scan import PRONOUNS, Scan
from ontovox.language.utterance import BREAKS, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.meaning import QUESTIONS, Answer, Request

_AFTER_STOP = SUBJECTS | {"request", "fix", "so", "ok"}
_GOING_ON = SUBJECTS | BREAKS | {"so", "if"}
_VERBS = frozenset({"verb", "who_is", "it_is", "there_is"})
_LONGEST_ECHO = 7
_IN_A_STORY = 12
"""So many words in, a reply is telling a story, where "I mean" corrects nothing and "I have to go" ends nothing."""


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
    is_one_denial = bool(groups) and groups[0].value is False and not any(group.joint for group in groups)
    if ends and is_one_denial and not scan.clauses and not scan.clause.subject:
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
    elif before.subject == "person" and before.verb == "was" and not before.groups:
        # The "she" of "her mum was 50 when she had a stroke" is the mum.
        scan.embedded = True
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
    if scan.has_denied and (phrase.value == "adding" or _ends_a_contrast(scan, phrase)):
        scan.negation = None
    if phrase.value == "nor" and not scan.negation:
        negate(scan, phrase)
    if phrase.kind in ("comma", "and"):
        if _is_whole_without_object(scan, phrase):
            scan.begin("and" if _only_pauses(scan) else phrase.kind)
            return
        scan.fragment += 1
    scan.group = None
    scan.link = scan.determiner = ""
    scan.joint = phrase.kind if phrase.kind != "comma" or not scan.joint else scan.joint


def _only_pauses(scan: Scan) -> bool:
    """As the comma of "she does, and the wrist is sore" does."""
    return scan.peek() == "and" and any(later.kind in _VERBS for later in scan.phrases[scan.at :])


def _ends_a_contrast(scan: Scan, joint: Phrase) -> bool:
    """After "sorry, not a cough," comes what was meant."""
    if joint.kind != "comma" or not scan.corrections or len(scan.clause.groups) != 1:
        return False
    is_list = any(phrase.kind in ("or", "and") for phrase in scan.phrases[scan.at :])
    return not is_list and nearest(scan.phrases, scan.clause.groups[0].at, -1, {"a", "filler"})[:2] == ("not", "")


def _is_whole_without_object(scan: Scan, joint: Phrase) -> bool:
    """The "she doesn't" of "she doesn't, a rash though"."""
    clause = scan.clause
    if clause.groups or clause.said or clause.is_empty or scan.embedded:
        return False
    return clause.negative or clause.perceives or joint.kind == "and" or scan.peek() in ("and", "with")


def on_query(scan: Scan, phrase: Phrase) -> None:
    if scan.clause.request is Request.RISK:
        # It only ends the request, and casts no doubt on what is said beside it.
        scan.phrases[scan.at] = phrase._replace(kind="stop")
    if scan.clause.inert or scan.clause.request:
        if scan.clause.opener in ("or", "comma", "") and scan.clauses and scan.clauses[-1].only_names:
            # "A rash, or what?" asks as a whole.
            scan.clauses[-1].put_in_doubt(Doubt.HEDGED)
        scan.begin("stop")
    else:
        scan.doubt(Doubt.HEDGED)
        scan.group, scan.joint = None, "colon"


def on_subject(scan: Scan, phrase: Phrase) -> None:
    clause, kind = scan.clause, phrase.kind
    if clause.verb and _is_inverted(scan, kind):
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
        scan.begin_with(phrase.value or kind.removesuffix("_is"))
        if kind.endswith("_is"):
            scan.clause.verb = "be"


def _is_inverted(scan: Scan, kind: str) -> bool:
    """ "Has she", "is it"."""
    clause = scan.clause
    if clause.subject or clause.groups or clause.said or kind.endswith("_is"):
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
    elif "supposing_its_subject" in phrase.classes and scan.clause.only_names and not scan.joint:
        # "A rash would be new".
        scan.clause.put_in_doubt(Doubt.HEDGED)
    scan.begin()
    scan.clause.inert = "supposition"


def on_question(scan: Scan, phrase: Phrase) -> None:
    if _asks_back(scan):
        scan.clause = Clause(scan.clause.at, "stop", request=Request.REPEAT, inert="question", start=scan.clause.start)
        scan.reset()
    elif scan.peek() in SUBJECTS and not scan.not_knowing:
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


def _asks_back(scan: Scan) -> bool:
    """ "Chest what?" and "am I what, sorry?" repeat as much of the question as was caught."""
    rest = {phrase.kind for phrase in scan.phrases[scan.at + 1 :]}
    is_short = scan.phrases[scan.at].start <= _LONGEST_ECHO and not any(clause.answer for clause in scan.clauses)
    return is_short and rest <= QUIET | {"query", "fix"} and not (scan.clause.is_empty or scan.not_knowing)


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
    scan.someone_else |= phrase.classes & PRONOUNS or PRONOUNS


def on_request(scan: Scan, phrase: Phrase) -> None:
    request = Request(phrase.value)
    if request is Request.DEFINE and _asks_own_risk(scan, phrase):
        request = Request.RISK
    is_long = phrase.end - phrase.start > 1
    starts = scan.clause.is_empty or scan.joint or is_long or request is Request.WAIT
    if not starts or scan.awaits_denied or _is_narrated(scan, phrase, request):
        scan.phrases[scan.at] = phrase._replace(kind=SKIPPED, value="")
        scan.skip(phrase)
        return
    if request is Request.WAIT:
        scan.corrections.append(scan.at)
    if (request in QUESTIONS or request is Request.REPEAT) and _asks_about_name(scan, request):
        return
    scan.begin()
    # "Go back to the rash" points at an answer, and does not give one.
    scan.clause.request = Request.OBJECT if request is Request.BACK and scan.peek() == "in" else request
    if request in (Request.WHY, Request.DEFINE, Request.RISK):
        scan.clause.inert = "question"
        scan.embedded = True


def _asks_own_risk(scan: Scan, phrase: Phrase) -> bool:
    """ "What is my flood risk" wants no definition of a flood."""
    end = next((each.start for each in scan.phrases[scan.at :] if each.kind in BREAKS), len(scan.words))
    said = scan.words[phrase.end : end]
    return not (word_class("likelihood").isdisjoint(said) or word_class("own_prospects").isdisjoint(said))


def _is_narrated(scan: Scan, phrase: Phrase, request: Request) -> bool:
    """ "I have to go to the toilet", "and then I have to go" and "they help" ask for nothing."""
    is_one_word = phrase.end == phrase.start + 1
    if not request.is_drastic:
        return is_one_word and request is not Request.WAIT and phrase.start >= _IN_A_STORY
    if scan.clause.subject and not scan.joint and scan.peek(-1) in SUBJECTS and request is not Request.STOP:
        return True
    if scan.peek() not in BREAKS and (is_one_word or (request is Request.STOP and scan.peek() not in _AFTER_STOP)):
        return True
    before = next((p for p in reversed(scan.phrases[: scan.at]) if p.kind not in QUIET - {"stop"}), phrase)
    is_sequel = before.kind == "so" and ("concluding" not in before.classes or phrase.start >= _IN_A_STORY)
    return is_sequel or before.kind == "if" or (before.kind == "and" and phrase.start >= _IN_A_STORY // 2)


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
    is_a_manner = tuple(scan.words[phrase.start : phrase.end]) in phrase_class("manner_of_speaking")
    if is_a_manner and (
        len(scan.words) > 2 * _IN_A_STORY and nearest(scan.phrases, scan.at, 1, QUIET).kind in _GOING_ON
    ):
        scan.phrases[scan.at] = phrase._replace(kind="filler", value="pause")
        return
    scan.corrections.append(scan.at)
    if phrase.value != "mild" and (phrase.value != "ought" or "aim" not in phrase.classes):
        scan.begin("fix")
