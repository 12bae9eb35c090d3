"""People answer, and then go on talking. An answer that opens a reply stands unless what follows could reverse it."""

from itertools import pairwise, takewhile

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.phrases import QUIET, phrase_at
from ontovox.language.utterance import (
    ANOTHER,
    ASKED,
    BREAKS,
    DENIALS,
    NUMBER,
    PEOPLE,
    SKIPPED,
    SUBJECTS,
    Clause,
    Phrase,
    Role,
)
from ontovox.meaning import Answer

_REACH = 12
"""How many words after an answer may qualify it. Later ones reverse it only by saying so."""
_LEADING = QUIET | {"ok", "so", "and", "unit"}
"""A unit with no number is a noise, such as "mm"."""
_QUALIFYING = frozenset(
    {"but", "if", "wh", "query", "request", "fix", "wrong", "unknown", "person", "not_blood", "past", "future", PEOPLE}
)
_AGAINST_YES = _QUALIFYING | {"absent", "normal"}
_AGAINST_NO = _QUALIFYING | {"only", "other", "a", "describing", NUMBER}
_RESERVING = DENIALS | {"but", "only", "if", "query", "wh", "request", "fix", "unknown"}
_OTHER_DAYS = (("filler", "earlier"), ("filler", "calendar"))
_LESSENING = frozenset({"degree", "frequency", "understating", "limiting", "unable"})
_UNPLACED = frozenset({SKIPPED, "describing", "quality", "word", "place", "value", "unit"})
_NARROW_QUESTIONS = ("universal", "exclusive", "of_others", "ever")


class Opening:
    """The answers with which a reply to a yes/no question starts, and what comes after them."""

    def __init__(self, context: Context, statements: list[Statement]) -> None:
        assert context.asked
        self._context, self._phrases = context, context.phrases
        own = [statement for statement in statements if context.settles_question(statement)]
        starts = own and isinstance(own[0].value, bool) and _LEADING.issuperset(context.kinds[: own[0].clause.start])
        self._answers = list(takewhile(lambda later: self._goes_on(own[0], later), own)) if starts else []
        self._later = own[len(self._answers) :]
        said = (later for later in self._later if not later.clause.implied and Doubt.INFERRED not in later.doubts)
        says_it_again = any(later.value is False for later in said)
        self._is_firm = says_it_again or any(s.clause.implied or s.clause.about or not s.answers for s in self._answers)
        """"No, I don't" is firmer than "no", after which "I'm in remission" may be the real answer."""
        self._is_narrow = bool(context.asked.ruled_out_by) or any(map(context.question_has, _NARROW_QUESTIONS))
        """Whether a word that was not understood could well reverse any answer, as after "did you take them all?"."""

    def clear_answer(self) -> Statement | None:
        sure = (s for s in self._answers if not (_doubts(s) or s.clause.inherited_doubt))
        is_said = not all(answer.clause.implied for answer in self._answers)
        if not is_said or not (plain := next(sure, None)) or any(map(_is_reserved, self._answers)):
            return None
        end = self._answers[-1].clause.end
        turns_away = "person" in self._context.kinds and self._turns_to_another(end, bool(plain.value))
        if self._is_narrow and not turns_away:
            return None
        if any(self._contradicts(plain, statement) for statement in self._later):
            return None
        if any(self._takes_back(at, bool(plain.value)) for at in range(plain.clause.end, len(self._phrases))):
            return None
        said = [] if turns_away else self._said_from(end)
        return None if said and self._may_reverse(bool(plain.value), said) else plain

    def _said_from(self, start: int) -> list[tuple[int, Clause]]:
        rest = ((at, c) for c in self._context.clauses for at in range(max(c.start, start), c.end))
        return [(at, clause) for at, clause in rest if self._phrases[at].kind not in _LEADING or self._dates(at)]

    def _turns_to_another(self, end: int, value: bool) -> bool:
        """Whether the rest only adds what somebody else had, or who noticed it. "Yes, her mum had one" does more."""
        context = self._context
        kinds = [kind for kind in context.kinds[end:] if kind not in ("filler", "the")]
        rest = [c for c in context.clauses if c.start >= end and not QUIET.issuperset(context.kinds[c.start : c.end])]
        is_of_a_finding = context.asked and context.asked.concept and not context.question_has("of_others")
        if not (is_of_a_finding and _RESERVING.isdisjoint(kinds) and (theirs := _of_another(rest))):
            return False
        if any(clause.perceives for clause in theirs):
            names = any(group.head or group.places for clause in rest for group in clause.groups)
            return value and ("seen", "it") in pairwise(kinds) and not names
        heads = [group.head for clause in theirs for group in clause.groups if group.head]
        return bool(heads) and (not value or self._only_adds(kinds, heads))

    def _only_adds(self, kinds: list[str], heads: list[Phrase]) -> bool:
        is_joined = kinds[0] == "and" or kinds[:2] == ["comma", "and"]
        return is_joined or (kinds[0] == "stop" and not any(map(self._is_asked, heads)))

    def _is_asked(self, head: Phrase) -> bool:
        topic, is_a = self._context.topic or "", self._context.model.ontology.is_a
        return any(is_a(topic, concept) or is_a(concept, topic) for concept in self._context.senses.concepts_of(head))

    def _goes_on(self, first: Statement, later: Statement) -> bool:
        """Whether it says the same again, with nothing but pauses between them."""
        context = self._context
        between = (c for c in context.clauses if first.clause.end <= c.start and c.end <= later.clause.start)
        is_next = all(c.answer or _LEADING.issuperset(context.kinds[c.start : c.end]) for c in between)
        is_bare = later.answers and not (later.clause.implied or later.clause.about)
        return later is first or (is_next and later.value == first.value and (is_bare or not _doubts(later)))

    def _contradicts(self, answer: Statement, later: Statement) -> bool:
        """A "yeah", an "I don't know" or an "it's not" in the middle of a story is no answer to the question."""
        clause = later.clause
        if later.value == answer.value:
            return later.is_narrowed or (Doubt.PAST in _doubts(later) and not clause.implied)
        if clause.about and clause.doubt and clause.opener == "stop" and self._is_firm:
            # "No, I don't. Smoking is gross."
            return False
        is_aside = later.answers and not clause.about and (clause.implied or clause.answer is not Answer.NO)
        distance = self._phrases[later.at].start - self._phrases[self._answers[-1].at].end
        is_near = distance < _REACH // 2 and not (later.value and self._answers[1:] and self._is_firm)
        return not is_aside or clause.opener in ("fix", "but") or is_near

    def _takes_back(self, at: int, value: bool) -> bool:
        """What reverses an answer at any distance."""
        phrase = self._phrases[at]
        if phrase.kind in ("fix", "wrong") or phrase.value == ANOTHER:
            return bool(phrase.value != "mild")
        if value:
            return (
                phrase.kind == "absent" or "ceasing" in phrase.classes or (phrase.kind == "past" and phrase.value != "")
            )
        is_lessened = phrase[:2] == ("filler", "partly") or "persisting" in phrase.classes
        return phrase.kind == "but" or is_lessened or not _LESSENING.isdisjoint(phrase.classes)

    def _may_reverse(self, value: bool, said: list[tuple[int, Clause]]) -> bool:
        phrases = self._phrases
        near = [(at, clause) for at, clause in said if phrases[at].start < phrases[said[0][0]].start + _REACH]
        if any(self._hedges(at) for at, _ in near) or self._bids_somebody(said):
            return True
        if value:
            return any(self._goes_against_yes(at, is_first=clause is said[0][1]) for at, clause in near)
        if any((phrases[at].kind in _AGAINST_NO and phrases[at].value != "mild") or self._dates(at) for at, _ in near):
            return True
        is_all_well = not said[0][1].negative and any(self._is_well(at) for at, _ in near)
        return not (self._is_firm or is_all_well) and not all(self._agrees_with_no(at, clause) for at, clause in said)

    def _bids_somebody(self, said: list[tuple[int, Clause]]) -> bool:
        """The yes of "yes, put it on the desk" is said to someone else."""
        at, clause = said[0]
        is_unread = any(self._phrases[at].kind == SKIPPED for at, _ in said)
        opens_with_an_order = "bidding" in self._phrases[at].classes and not clause.subject
        return opens_with_an_order or (is_unread and self._context.has("entreating"))

    def _dates(self, at: int) -> bool:
        phrase = self._phrases[at]
        is_a_year = phrase.kind == NUMBER and phrase.value.role in (Role.YEAR, Role.AGE)
        return phrase.kind == "ago" or phrase[:2] in _OTHER_DAYS or is_a_year

    def _hedges(self, at: int) -> bool:
        """ "Yes, sort of" and "yes, I think" do. "It sort of started on Monday" and "I think I've had it" do not."""
        phrase, following = self._phrases[at], phrase_at(self._phrases, at + 1)
        if phrase.kind == "think":
            return following.kind not in SUBJECTS
        is_loose = "approximating" in phrase.classes and following.kind not in BREAKS
        return phrase.kind == "hedge" and not (is_loose or following.kind == NUMBER)

    def _goes_against_yes(self, at: int, is_first: bool) -> bool:
        phrase = self._phrases[at]
        if self._dates(at):
            return not self._context.has("beginning")
        return (phrase.kind in _AGAINST_YES and phrase.value != "mild") or (is_first and phrase.kind in DENIALS)

    def _is_well(self, at: int) -> bool:
        """ "My ears are fine", but not "it's fine now" or "it's fine with the tablets"."""
        phrase, following = self._phrases[at], phrase_at(self._phrases, at + 1)
        is_last = following.kind in BREAKS | {"fix"} or following.value == "pause"
        is_for_now = self._context.has("present") or "with" in self._context.kinds
        return (phrase.kind in ("normal", "ok") or "sound" in phrase.classes) and is_last and not is_for_now

    def _agrees_with_no(self, at: int, clause: Clause) -> bool:
        """Words that were not understood do in "I don't hear a thing", but not in "I haven't had the test"."""
        phrase = self._phrases[at]
        if phrase.kind not in _UNPLACED:
            return clause.negative or phrase.kind in SUBJECTS | DENIALS | {"verb", "normal", "the", "fix"}
        tenses = (each.classes for each in self._phrases[clause.start : at])
        is_present = clause.subject in ("first", "third") and any("tense:present" in each for each in tenses)
        return at in self._context.utterance.negated and (is_present or ASKED in phrase.classes)


def _of_another(clauses: list[Clause]) -> list[Clause]:
    """The first clauses, which are about somebody else; or none, if a new statement follows them."""
    theirs = list(takewhile(lambda clause: clause.inert == "person" and clause.subject in ("", "person"), clauses))
    return [] if any(clause.opener in ("stop", "and", "comma") for clause in clauses[len(theirs) :]) else theirs


def _doubts(statement: Statement) -> set[str]:
    return {*statement.doubts, statement.clause.doubt} - {Doubt.NONE}


def _is_reserved(answer: Statement) -> bool:
    """The hedge of "no, I don't think so" is a manner of speaking, where that of "yes, I think so" is meant."""
    if answer.clause.opener == "but" or answer.is_narrowed:
        return True
    return bool(_doubts(answer) - ({Doubt.HEDGED} if answer.value is False else set()))
