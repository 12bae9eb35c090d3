"""Holds a bare yes or no against the rest of its reply, in which every word must be accounted for."""

from functools import cached_property

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context, Statement, put_in_doubt
from ontovox.language.phrases import QUIET, nearest, next_position, phrase_at
from ontovox.language.utterance import ANOTHER, ASKED, DENIALS, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Move
from ontovox.plan.items import Item
from ontovox.plan.units import TIMES

_LONG_PREAMBLE = 6
"""So many words of something else make a later "yeah" or "I don't know" a manner of speaking."""
_LONGEST_LEAD = 4
"""How many phrases after a no may come before the "only" or "except" that takes it back."""
_STRUCTURE = QUIET | SUBJECTS | {"verb", "the", "a", "any", "in", "with", "and", "also", "fix", "ok", "seen", "request"}
_AFTER_NO = _STRUCTURE | DENIALS | {"or", "normal", "something", "other", "absent", "unknown", "wrong", "yes", "so"}
_UNREAD_AFTER_YES = frozenset({"skipped", "person", "not_blood", "if", "not"})
_UNPLACED = frozenset({SKIPPED, "word", "quality", "describing"})
_CIRCUMSTANCES = frozenset({"in", "near", "so", "if", "describing", "value", "past", NUMBER, "place"})
_LIMITING = frozenset({NUMBER, "but", "only", "quality"})
_ADDING = frozenset({"and", "also", "other", "or"})
_RESERVING = frozenset({"but", "or", "query", "wh", "if", "unknown", "wrong", "item"})
_HEDGED_YES = QUIET | {"yes", "think", "hedge", "who", "so"}
_MARKING_A_CHANGE = frozenset({"but", "fix", "item", "who", "who_is"})


class Account:
    """The `rest` of a reply is the phrases from which nothing but a bare answer was taken."""

    def __init__(self, context: Context, statements: list[Statement]) -> None:
        self._context, self._statements = context, statements
        self.answers = [statement for statement in statements if statement.answers]
        # The "left" of "no, only on the left" is no choice of a hand that accounts for its clause.
        others = [
            s for s in statements if not (s.answers or (s.policy is Policy.CHOICE and Doubt.INFERRED in s.doubts))
        ]
        self.says_more = bool(others)
        telling = {id(s.clause) for s in others if not _may_be_of_the_question(context, s.clause)}
        told = [("item", statement.about) for statement in statements]
        self.rest: list[tuple[int, Phrase, Clause]] = [
            (at, context.phrases[at], clause)
            for clause in context.clauses
            if id(clause) not in telling and not clause.about
            for at in range(clause.start, clause.end)
            if context.phrases[at][:2] not in told
        ]
        self.kinds = {phrase.kind for _, phrase, _ in self.rest}

    def settle(self) -> None:
        context = self._context
        if not self.answers or context.expectation.amending:
            return
        if context.awaits_yes_or_no:
            self._settle_answer(self.answers[-1 if context.utterance.corrections else 0])
        elif context.expectation.move in (Move.CONFIRM, Move.REVIEW) and self.answers[0].value is True:
            self._settle_agreement()

    def settle_echo(self) -> None:
        context = self._context
        is_open = context.awaits_yes_or_no and not context.expectation.amending
        if is_open and self._may_be_of_the_echo(self.answers[0]):
            put_in_doubt(self.answers, Doubt.WHICH)

    def _may_restate(self, phrase: Phrase, items: list[Item]) -> bool:
        """Whether it is a number or a unit that one of the items could have."""
        if phrase.kind not in (NUMBER, "unit"):
            return False
        unit = phrase.value.unit if phrase.kind == NUMBER else phrase.value
        return any(not unit or self._context.senses.can_measure(item, unit) for item in items)

    def _settle_answer(self, answer: Statement) -> None:
        if answer.value is None:
            return
        rest = [(at, phrase, clause) for at, phrase, clause in self.rest if at > answer.at and not clause.request]
        if not self.says_more and any(p.kind == "but" and "excepting" in p.classes for _, p, _ in rest):
            put_in_doubt(self.answers, Doubt.PARTIAL)
        if self._is_late(answer) or self._is_spoken_of(answer):
            put_in_doubt(self.answers, Doubt.SKIPPED)
        if answer.value is False and self._follows_an_exception(answer):
            self._statements[:] = [s for s in self._statements if not s.answers or s is answer]
            answer.doubt(Doubt.INFERRED).value = True
        elif answer.value:
            self._settle_yes(answer, [phrase for _, phrase, _ in rest])
        else:
            self._settle_no(answer, rest)

    def _settle_no(self, answer: Statement, rest: list[tuple[int, Phrase, Clause]]) -> None:
        if not self.says_more and any(self._concedes(at) for at, _, _ in rest[:_LONGEST_LEAD]):
            self._statements[:] = [answer.doubt(Doubt.INFERRED)]
            answer.value = True
        elif not all(self._bears_out_no(at, phrase) for at, phrase, clause in rest if not self._is_aside(clause)):
            put_in_doubt(self.answers, Doubt.SKIPPED)

    def _follows_an_exception(self, answer: Statement) -> bool:
        """ "There was a spot of blood, but apart from that, no"."""
        before = [(phrase, clause) for at, phrase, clause in self.rest if at < answer.at and phrase.kind not in QUIET]
        excepts = [phrase.kind for phrase, _ in before[-2:]] == ["but", "it"]
        return excepts and any(phrase.kind in _UNPLACED and not clause.negative for phrase, clause in before)

    def _is_late(self, answer: Statement) -> bool:
        """Whether it trails a long stretch that was not understood, with nothing else to bear it out."""
        if self._context.phrases[answer.at].start < _LONG_PREAMBLE or answer.clause.implied:
            return False
        is_borne_out = any(
            s.about == answer.about and s.value == answer.value and not s.answers for s in self._statements
        )
        return not is_borne_out and any(
            phrase.kind in _UNREAD_AFTER_YES | {"word"} for at, phrase, _ in self.rest if at < answer.at
        )

    def _is_spoken_of(self, answer: Statement) -> bool:
        """ "That's a yes" answers, but "the first of those was a yes" is about another answer."""
        before = [phrase.kind for at, phrase, _ in self.rest if at < answer.at]
        return before[-1:] == ["a"] and not _AFTER_NO.issuperset(before)

    def _may_be_of_the_echo(self, answer: Statement) -> bool:
        """ "That's right", "yes, a rash", "wait, no" and "no, it's in the wrist" may be said of the echo."""
        context, ontology = self._context, self._context.model.ontology
        present = [claim.about for claim in context.expectation.echoed if claim.value is True]
        said = (s for s in self._statements if s.value is True and s.clause.only_names and s.about in ontology)
        named = [s.about for s in said if s.clause.opener in ("", "comma")]
        if answer.value:
            agrees = not self.says_more and self.kinds <= QUIET | {"yes", "describing"} and context.has("agreeing")
            return (agrees and bool(context.expectation.echoed)) or any(
                ontology.is_a(old, new) for old in present for new in named
            )
        return answer.value is False and bool(present) and (bool(named) or self._moves_it())

    def _moves_it(self) -> bool:
        kinds = self.kinds
        moves = kinds & {"it", "it_is"} and kinds & {"place", "person"} and not kinds & {"normal", "but", "and"}
        return bool(moves) or any(phrase.value in ("wait", "meant") for phrase in self._context.phrases)

    def _settle_yes(self, answer: Statement, later: list[Phrase]) -> None:
        """A yes that goes on to name what was asked is borne out, unless what is unread may yet rule it out."""
        context = self._context
        same = [s for s in self._statements if s.value is True and not s.answers and context.settles_question(s)]
        unread = [at for at, phrase in enumerate(later) if phrase.kind in _UNREAD_AFTER_YES]
        may_be_ruled_out = context.asked is not None and context.asked.ruled_out_by
        if unread and (may_be_ruled_out or any(phrase.kind == "but" for phrase in later[: unread[-1]])):
            put_in_doubt([*same, *self.answers], Doubt.SKIPPED)
        elif not same:
            is_anothers = nearest(context.phrases, answer.at, 1, {"comma", "stop"})[:2] == ("filler", ANOTHER)
            put_in_doubt(self.answers if unread else (), Doubt.SKIPPED)
            put_in_doubt(self.answers if is_anothers and not context.question_has("of_others") else (), Doubt.WHOSE)

    @cached_property
    def _has_aside(self) -> bool:
        """Whether a finding is supposed, asked about or said of somebody else whom the question does not cover."""
        names = any(group.head for clause in self._context.clauses if clause.inert for group in clause.groups)
        return names and not self._context.question_has("of_others")

    def _is_aside(self, clause: Clause) -> bool:
        return bool(clause.inert) and self._has_aside

    def _bears_out_no(self, at: int, phrase: Phrase) -> bool:
        """ "No, the wrist is fine" and "no, nothing on the left" add nothing. "No, not for years" does."""
        group = self._context.utterance.group_at.get(at)
        if "understating" in phrase.classes or ("persisting" in phrase.classes and not self._is_denied_after(at)):
            return False
        if phrase[:2] == ("filler", "partly"):
            return False
        if ASKED in phrase.classes and at in self._context.utterance.negated:
            return True
        if phrase.kind == "but":
            return self.says_more or self._has_aside
        if phrase.kind == "so":
            return "limiting" not in phrase.classes
        if phrase.kind == NUMBER:
            # "Not for years" is a no, unless the question was whether it has ever been so.
            is_denied = phrase.value.unit in TIMES and self._context.kinds[at - 2] in ("not", "none")
            return is_denied and not self._context.question_has("ever")
        if group is None or phrase.kind in _AFTER_NO or group.skipped:
            return phrase.kind in _AFTER_NO or phrase.kind in ("years_old", "aged", "hedge", "think", "query")
        return (group.value is False and phrase.kind not in ("describing", "quality")) or "normal" in self.kinds

    def _is_denied_after(self, at: int) -> bool:
        return any(kind in DENIALS or kind == "normal" for kind in self._context.kinds[at:])

    def _concedes(self, at: int) -> bool:
        """Whether what starts here says yes after all: "just a bit", "only on the left", "apart from the cough"."""
        context, phrase = self._context, self._context.phrases[at]
        if any(c.negative for c in context.clauses if c.end > at) or self.kinds & {"normal", "future"}:
            return False
        if phrase.kind not in ("only", "but", "if"):
            return phrase.kind == "a" and QUIET.issuperset(context.kinds[at + 1 :]) and phrase.end > phrase.start + 1
        if "excepting" in phrase.classes or "unless" in phrase.classes:
            return True
        after = next_position(context.phrases, at, 1, {"filler", "the", "a"})
        following = phrase_at(context.phrases, after).kind
        if "person" in self.kinds:
            return context.question_has("of_others") or (phrase.kind == "only" and following == "in")
        if phrase.kind != "only":
            return False
        opens_one = not phrase_at(context.phrases, after).classes.isdisjoint(("temporal", "concerning"))
        return opens_one or following in _CIRCUMSTANCES or (following in ("", "stop") and after > at + 1)

    def _settle_agreement(self) -> None:
        """A yes to what is checked or read back, with a reservation that gave no value: "yes, but it was 95"."""
        context, kinds = self._context, self._context.kinds
        reserved = any(self._reserves(phrase, clause) for _, phrase, clause in self.rest)
        if context.expectation.move is Move.CONFIRM:
            put_in_doubt(self.answers if reserved else (), Doubt.HEDGED)
            return
        if reserved or (kinds[0] == "yes" and _HEDGED_YES.issuperset(kinds)):
            # A no asks what to change, and "yes, I think so" is enough for the user's own answers.
            for answer in self.answers:
                answer.value, answer.doubts = not reserved, set()
        if _MARKING_A_CHANGE.isdisjoint(kinds):
            # The number in "yes, all 16 are right" corrects nothing.
            put_in_doubt((statement for statement in self._statements if kinds[statement.at] == NUMBER), Doubt.WHICH)

    def _reserves(self, phrase: Phrase, clause: Clause) -> bool:
        context = self._context
        measures = [context.model.items[name] for name in context.expectation.items if name in context.senses.measures]
        if phrase.kind in (NUMBER, "unit"):
            return (phrase.kind == NUMBER and not phrase.value.unit) or self._may_restate(phrase, measures)
        if phrase.kind == "filler":
            return phrase.value == "partly" or (bool(measures) and phrase.value in ("earlier", "calendar"))
        if phrase.kind == "but":
            return not self.says_more
        return phrase.kind in _RESERVING or clause.inert == "question"


def _may_be_of_the_question(context: Context, clause: Clause) -> bool:
    """ "No, the tablets bring it down" names something else, and yet what is unread is about the question."""
    kinds = context.kinds[clause.start : clause.end]
    return SKIPPED in kinds and "it" in kinds


def without_late_asides(context: Context, statements: list[Statement]) -> list[Statement]:
    """A "yeah", an "I don't know" or an "it's not" late in a story overrides nothing that the story said."""
    kept: list[Statement] = []
    for statement in statements:
        earlier = [each for each in kept if each.about == statement.about] if statement.answers else []
        start = context.phrases[statement.at].start
        if (earlier and _is_aside(context, statement, earlier[-1])) or _is_a_hesitation(context, statement):
            statement.clause.unknown = False
        elif not (statement.clause.implied and statement.value is False and start > 2 * _LONG_PREAMBLE):
            kept.append(statement)
    return kept


def _is_a_hesitation(context: Context, answer: Statement) -> bool:
    """The "I don't know" of "it's, I don't know, a tin a week", with words that were not understood on either side."""
    own = context.kinds[answer.clause.start : answer.clause.end + 1]
    if not answer.answers or answer.value is not None or own.count("comma") < 2:
        return False
    return SKIPPED in context.kinds[: answer.clause.start] and SKIPPED in context.kinds[answer.clause.end :]


def _is_aside(context: Context, answer: Statement, earlier: Statement) -> bool:
    between = range(earlier.clause.end, answer.at)
    if not between or (answer.value is False and not answer.clause.implied):
        return False
    start = context.phrases[answer.at].start
    repairs = (at for at in context.utterance.corrections if at in between)
    is_repair = any(start - context.phrases[at].end < _LONG_PREAMBLE for at in repairs)
    return not is_repair and start - context.phrases[between[0]].start >= _LONG_PREAMBLE


def weigh_answers(context: Context, statements: list[Statement], unsettled: bool) -> None:
    """Checks the reply's answer to the question against its findings, and against a question about all of something."""
    if not context.topic:
        return
    statements += _implied_denial(context, context.topic, statements)
    answers = [statement for statement in statements if statement.answers]
    if answers and (unsettled or len(answers) < len(statements)):
        beside = _names_another(context, context.topic, statements)
        put_in_doubt((answer for answer in answers if unsettled or (answer.value and beside)), Doubt.CONFLICT)
    if context.asked and len(context.phrases) > 1:
        _weigh_extent(context, statements)


def _names_another(context: Context, topic: str, statements: list[Statement]) -> bool:
    """ "Yes, there is a cough" does not say that it is the dry cough that was asked about."""
    model = context.model
    named = [s.about for s in statements if s.value is True and not s.answers and s.about in model.ontology]
    if any(model.ontology.is_a(concept, topic) for concept in named):
        return False
    return any(model.ontology.is_a(topic, c) or not (model.items_above(c) or model.items_below(c)) for c in named)


def _weigh_extent(context: Context, statements: list[Statement]) -> None:
    """ "No, not all" denies nothing, and "yes, and the other" is no yes to a question about only one."""
    kinds, phrases = context.kinds, context.phrases
    if context.question_has("exclusive") and len(statements) == 1 and not _ADDING.isdisjoint(kinds):
        put_in_doubt((s for s in statements if s.answers and s.value), Doubt.CONFLICT)
    if context.question_has("universal"):
        _weigh_all(context, [s for s in statements if s.about == context.topic and s.value is True])
    elif any(kind == "not" and "universal" in phrase_at(phrases, at + 1).classes for at, kind in enumerate(kinds)):
        put_in_doubt((s for s in statements if s.answers and s.value is False), Doubt.PARTIAL)


def _weigh_all(context: Context, yeses: list[Statement]) -> None:
    """ "Yes, some" is no yes to a question about all of something."""
    kinds, fillers = context.kinds, {phrase.value for phrase in context.phrases if phrase.kind == "filler"}
    if kinds[-1] == "a" or not _LIMITING.isdisjoint(kinds) or "partly" in fillers:
        for statement in yeses:
            statement.doubt(Doubt.HEDGED).value = not (kinds[-2:] == ["but", NUMBER] or context.has("excepting"))
    elif "describing" in kinds or not fillers.isdisjoint(("calendar", "earlier")):
        put_in_doubt(yeses, Doubt.PARTIAL)


def _implied_denial(context: Context, topic: str, statements: list[Statement]) -> list[Statement]:
    """Denying only a kind of what was asked is no answer, but is often meant as one, so the user is asked."""
    model = context.model
    if not context.asked or any(context.asked.name in model.items_touched(s.about, s.value) for s in statements):
        return []
    for s in statements:
        is_a_kind = s.value is False and s.about in model.ontology and model.ontology.is_a(s.about, topic)
        if is_a_kind and not model.items_below(s.about):
            return [Statement(topic, False, s.at, s.clause, Policy.FINDING, {Doubt.PARTIAL})]
    return []
