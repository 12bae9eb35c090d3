"""Binds the answers that name nothing: "yes", "she doesn't", "a little"."""

from itertools import pairwise

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import ANSWER_VALUES, NO_CONCEPT, THE_SUBJECT, Context, Statement
from ontovox.language.utterance import BREAKS, NUMBER, SKIPPED, Clause, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import Answer, Move
from ontovox.plan.conditions import Selection
from ontovox.plan.items import ItemType

_OBJECTS = frozenset({"any", "something", "none"})
_PASSED_OVER = BREAKS | {"filler"}


class AnswerBinder:
    def __init__(self, context: Context) -> None:
        self._context, self._asked = context, context.asked
        self._opening = True
        """Whether nothing but answers and asides has been said so far."""

    def statement(self, clause: Clause, answer: Answer, doubt: str = "") -> Statement:
        context, asked = self._context, self._asked
        about, value, policy = NO_CONCEPT, ANSWER_VALUES[answer], Policy.ANSWER
        if clause.about:
            about, policy = clause.about, policy if asked and clause.about == context.topic else Policy.FINDING
        elif asked and asked.type is ItemType.MULTIPLE and answer is Answer.NO:
            return Statement(asked.name, Selection(), clause.at, clause, Policy.CHOICE).doubt(doubt)
        elif asked and asked.is_numeric and context.kinds in (["none"], ["none", "stop"]) and asked.admits(0):
            return Statement(asked.name, 0, clause.at, clause, Policy.NUMBER).doubt(Doubt.INFERRED)
        elif asked and not asked.members and (context.topic or answer is Answer.UNKNOWN):
            about = context.model.key(asked.name)
        elif context.expectation.move is Move.CONFIRM and clause.implied and context.topic and clause.subject != "it":
            # "She doesn't" agrees with a denial that is being checked.
            about = context.topic
        return Statement(about, value, clause.at, clause, policy).doubt(doubt)

    def passed(self, clause: Clause) -> None:
        if self._opening:
            self._opening = bool(clause.answer or clause.inert or clause.unknown or clause.is_empty)

    def short(self, clause: Clause, following: Clause | None) -> Answer | None:
        """ "She does", "there isn't", "I can't feel any"."""
        if clause.negative and self._was_not_measured(clause):
            clause.put_in_doubt(Doubt.INFERRED)
            return Answer.UNKNOWN
        if not self._may_be_short(clause, following):
            return None
        is_speaker = clause.subject == "first" and self._context.model.plan.is_about_the_user
        speaks_of_it = clause.subject in (*THE_SUBJECT, "it", "there") or clause.perceives or is_speaker
        if clause.subject == "second" or (clause.subject == "first" and clause.verb and not speaks_of_it):
            clause.put_in_doubt(Doubt.SKIPPED)
        own = self._context.phrases[clause.at : clause.end]
        last = next((phrase.kind for phrase in reversed(own) if phrase.kind not in _PASSED_OVER), "")
        if clause.future or (last in ("in", "near", "not_blood") and not clause.perceives):
            # "It's on", "I'm adopted" and "I'm going to" say more than "it is" and "I am".
            return None
        if clause.negative:
            return self._denial(clause, own, speaks_of_it)
        return self._affirmation(clause, own) if speaks_of_it else None

    def _was_not_measured(self, clause: Clause) -> bool:
        """ "I didn't take it" and "I have no meter", where a measurement was asked for and none is given."""
        context = self._context
        if not (self._asked and self._asked.name in context.senses.measures) or NUMBER in context.kinds:
            return False
        own = context.phrases[clause.start : clause.end]
        taken = any("measuring" in one.classes and other.kind == "it" for one, other in pairwise(own))
        is_taken_by_the_user = "measuring" in context.senses.traits(self._asked)
        return (taken and not is_taken_by_the_user) or any("instrument" in phrase.classes for phrase in own)

    def _may_be_short(self, clause: Clause, following: Clause | None) -> bool:
        if clause.groups or clause.over or (clause.said and clause.verb in ("be", "was")):
            return False
        is_relative = clause.perceives and "relative" in self._context.phrases[clause.start].classes
        if (is_relative or clause.opener in ("relative", "so")) and not clause.negative:
            return False
        said = (self._context.phrases[each.at] for each in clause.said)
        if not all(phrase.kind == NUMBER and phrase.value.unit for phrase in said):
            return False
        return not (following and following.inert and not following.opener and not following.subject)

    def _denial(self, clause: Clause, own: list[Phrase], speaks_of_it: bool) -> Answer | None:
        kinds = [phrase.kind for phrase in own]
        if _perceives_nothing_named(kinds):
            # "I can't see" has not looked, where "I can't see any" has. "I didn't see" may be either.
            if any("unable" in phrase.classes for phrase in own):
                return Answer.UNKNOWN
            if clause.subject == "first":
                clause.put_in_doubt(Doubt.INFERRED)
        if any("understating" in one.classes and one.kind == "not" for one in own[:-1]) and "any" in kinds:
            # "Hardly any" is some, though not all.
            clause.put_in_doubt(Doubt.PARTIAL)
            return Answer.NO if self._context.question_has("universal") else Answer.YES
        qualified = not (clause.subject or clause.perceives or {"filler", "any", "yes"}.isdisjoint(kinds[1:]))
        if (
            qualified
            or any("seeming" in phrase.classes for phrase in own)
            or not self._opening
            or (clause.subject == "first" and "it" in kinds)
        ):
            clause.put_in_doubt(Doubt.PARTIAL)
        return Answer.NO if speaks_of_it or not (clause.subject or clause.verb) else None

    def _affirmation(self, clause: Clause, own: list[Phrase]) -> Answer | None:
        """A reply cannot end in "she's", as it can in "she is"."""
        is_cut_short = own[0].kind.endswith("_is") and own[0].start + 1 == self._context.phrases[-1].end
        is_embedded = not (self._opening or clause.opener)
        if is_cut_short or is_embedded or not (clause.verb or clause.perceives):
            return None
        only_auxiliaries = all("affirming" in phrase.classes for phrase in own if phrase.kind == "verb")
        if not (self._opening and (clause.perceives or only_auxiliaries)):
            clause.put_in_doubt(Doubt.INFERRED)
        return Answer.YES

    def weak(self, names_an_item: bool) -> list[Statement]:
        """Words that are an answer only when the reply holds no other."""
        context, clause = self._context, self._context.clauses[0]
        if self._asked and context.kinds[0] == "none" and len(clause.groups) == 1:
            return [self.statement(clause, Answer.NO, Doubt.INFERRED)]
        if context.expectation.move is Move.REVIEW and self._has_nothing_to_add():
            return [self.statement(clause, Answer.YES)]
        if names_an_item or any(
            c.inert or c.negative or c.over or c.doubt not in ("", Doubt.HEDGED) for c in context.clauses
        ):
            return []
        # These agree with what is being checked, even if that is a denial.
        clause.implied &= context.expectation.move is not Move.CONFIRM
        if self._agrees():
            return [self.statement(clause, Answer.YES)]
        hedges = context.utterance.assent in ("hedge", "think") and SKIPPED not in context.kinds
        if hedges or self._describes():
            return [self.statement(clause, Answer.YES, Doubt.INFERRED)]
        return []

    def _has_nothing_to_add(self) -> bool:
        """ "No problems" and "nothing else"."""
        said = [phrase for phrase in self._context.phrases if phrase.kind not in ("comma", "stop")]
        is_all = all(phrase.kind == "filler" for phrase in said) and any(phrase.value == "else" for phrase in said)
        return is_all or self._context.kinds == ["no", "trouble"]

    def _agrees(self) -> bool:
        """ "Right", unless a side may be meant; and "ok" or "fine" to what is being checked."""
        context, asked = self._context, self._asked
        said = [phrase for phrase in context.phrases if phrase.kind not in ("filler", "stop")]
        if len(said) == 1 and said[0].kind == "describing" and "agreeing" in said[0].classes:
            return not (asked and asked.of)
        is_fine = context.utterance.assent == "ok" or any(group.normal for group in context.clauses[0].groups)
        return is_fine and not (asked or context.expectation.several)

    def _describes(self) -> bool:
        """ "A small one" and "a little"."""
        context, asked = self._context, self._asked
        if not asked or not (context.phrases[-1].end > 1 or asked.of):
            return False
        groups = [group for clause in context.clauses for group in clause.groups]
        names = any(group.head or group.qualities or group.places for group in groups)
        return context.kinds[-1] == "a" or (any(group.describing for group in groups) and not names)


def _perceives_nothing_named(kinds: list[str]) -> bool:
    if "seen" not in kinds or not _OBJECTS.isdisjoint(kinds):
        return False
    following = (kind for kind in kinds[kinds.index("seen") + 1 :] if kind not in _PASSED_OVER)
    return next(following, "in") in ("in", "near")
