"""Binds answers in the question's own words or their opposites: "it isn't working", "nobody was hurt", "it's off"."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language.bind.statement import Context
from ontovox.language.echoes import Echo, Tense, Wording
from ontovox.language.phrases import phrase_at
from ontovox.language.utterance import HEADS, NOMINALS, NUMBER, SKIPPED, SUBJECTS, Clause, Phrase
from ontovox.meaning import Answer, Move

_OF_THE_DOMAIN = HEADS | {"feature", "place", "quality", "value", "item", NUMBER}
_UNSURE = frozenset({"filler", "hedge", "think"})
_PEOPLE = frozenset({"who", "who_is", "person"})
_PLAIN = SUBJECTS | {"not", "no", "none", "deny", "the", "a", "any", "verb", "also", "future"}
_BETWEEN = frozenset(
    {"stop", "comma", "query", "colon", "and", "but", "so", "if", "wh", "fix", "yes", "nope", "wrong", "request"}
)


class _Said(NamedTuple):
    answer: Answer | None
    """None for words that are about the question, and settle nothing."""
    doubt: Doubt = Doubt.NONE


def claim_restated(context: Context, wording: Wording) -> None:
    """Each part of a clause that restates a yes/no question becomes a clause that answers it."""
    clauses = context.clauses
    for clause in [clause for clause in clauses if not (clause.about or clause.request)]:
        for part in context.utterance.parts(clause):
            if not (span := _trimmed(context, wording, part)):
                continue
            restatement = _Restatement(context, wording, clause, span)
            if said := restatement.read():
                about = context.model.key(wording.item.name) if said.answer else ""
                _claim(context, clause, span, Clause(span.start, clause.opener, answer=said.answer, about=about), said)
            elif context.expectation.move is not Move.REVIEW and not context.expectation.amending:
                restatement.pass_over_subject()


def _trimmed(context: Context, wording: Wording, part: range) -> range:
    """Without the marks and conjunctions at its ends, or a yes or no that is an answer by itself."""
    answered = {clause.at for clause in context.clauses if clause.answer and not wording.echoes[clause.at].is_cue}
    own = [
        at
        for at in part
        if at not in answered
        and (context.kinds[at] not in _BETWEEN or context.phrases[at].value == "ought" or wording.echoes[at].is_modal)
    ]
    return range(own[0], own[-1] + 1) if own else range(0)


def _claim(context: Context, clause: Clause, span: range, new: Clause, said: _Said) -> None:
    """Nothing else is read from the phrases of the span."""
    clauses = context.clauses
    at = next(at for at, each in enumerate(clauses) if each is clause)
    clause.groups = [group for group in clause.groups if group.at not in span]
    clause.said = [each for each in clause.said if each.at not in span]
    new.start, new.end, new.ends_unsure = span.start, span.stop, not said.answer
    new.put_in_doubt(said.doubt)
    if clause.groups or clause.said:
        clauses.insert(at + (span.start > clause.at), new)
        return
    clauses[at] = new
    if span.stop < clause.end - 1 or span.start > clause.start + 1:
        clauses.insert(at + 1, clause)
        clause.start, clause.at = span.stop, min(span.stop, clause.end - 1)
        clause.subject = clause.verb = clause.inert = clause.doubt = ""
        clause.negative = clause.future = clause.perceives = False
    if at and clauses[at - 1].inert == "person" and clauses[at - 1].is_empty:
        clauses[at - 1] = replace(clauses[at - 1], inert="")


class _Restatement:
    """One part of a clause, held against a yes/no question: does it say what was asked, or the opposite?"""

    def __init__(self, context: Context, wording: Wording, clause: Clause, span: range) -> None:
        self._context, self._wording, self._clause, self._span = context, wording, clause, span
        self._phrases, self._echoes = context.phrases, wording.echoes
        self._kinds = context.kinds[span.start : span.stop]
        self._classes = frozenset().union(*(context.phrases[at].classes for at in span))
        self._names = [at for at in span if self._echoes[at].names]
        cues = [at for at in span if self._echoes[at].is_cue]
        self._cue = max(reversed(cues), key=lambda at: self._echoes[at].is_exact, default=None)
        """The phrase that best stands for the question's key word, or against it."""
        self._is_topic = (
            context.model.key(wording.item.name) == context.topic and context.expectation.move is not Move.CLARIFY
        )

    def pass_over_subject(self) -> None:
        """To name the light is not to say that it is on, though "no light" says that it is not."""
        for at in self._names:
            group = self._context.utterance.group_at.get(at)
            if group and self._echoes[at].is_subject and phrase_at(self._phrases, at - 1).kind not in ("no", "deny"):
                group.head, group.skipped = None, True
                self._clause.put_in_doubt(Doubt.SKIPPED)

    def read(self) -> _Said | None:
        """None leaves the part to be read like any other."""
        opener = phrase_at(self._phrases, self._span.start - 1)
        if opener.kind in ("if", "wh") or self._clause.inert == "disclaimer" or self._asks():
            return None
        is_readable = not _is_temporal(opener) and self._is_meant()
        is_readable &= not (self._wording.item.concept and "word" in self._kinds)
        said = self._as_verb() if is_readable else None
        if not said and self._is_topic:
            said = self._by_half_a_name()
        if not said and is_readable and not self._is_for_others():
            said = self._with_cue(self._cue) if self._cue is not None else self._without_cue()
        return self._in_setting(said) if said else None

    def _is_meant(self) -> bool:
        """ "No, it's on" may correct the answer that was just repeated back."""
        if self._is_topic or self._names:
            return True
        is_exact = self._cue is not None and self._echoes[self._cue].is_exact
        return self._wording.was_echoed and is_exact and self._context.kinds[0] in ("no", "fix")

    def _in_setting(self, said: _Said) -> _Said:
        following = phrase_at(self._phrases, self._span.stop)
        doubt = said.doubt or (Doubt.NONE if self._is_topic or self._names else Doubt.CORRECTED)
        if not said.answer or (doubt and _is_temporal(following)):
            return _Said(None, Doubt.SKIPPED if doubt else Doubt.NONE)
        return _Said(said.answer, Doubt.HEDGED if _is_temporal(following) or following.kind == "query" else doubt)

    def _as_verb(self) -> _Said | None:
        """ "I can't lift anything" says nothing of a lift. "I don't cough" may well answer, and is checked."""
        leading = range(self._span.start, self._names[0]) if self._names and self._wording.of_thing else ()
        before = [at for at in leading if self._phrases[at].kind != "filler"]
        if not before:
            return None
        auxiliary = next((at for at in reversed(before) if self._phrases[at][:2] != ("not", "")), before[0])
        if self._echoes[auxiliary].takes_verb:
            return _Said(None, Doubt.SKIPPED)
        if [self._phrases[at].kind for at in before if not self._is_do(at)] == ["who"]:
            return _Said(Answer.NO if self._clause.negative else Answer.YES, Doubt.INFERRED)
        return None

    def _is_do(self, at: int) -> bool:
        phrase = self._phrases[at]
        return phrase.value == "do" or (phrase.kind == "not" and "tense:perfect" not in phrase.classes)

    def _by_half_a_name(self) -> _Said | None:
        """ "No parking" does not say that there is no parking restriction."""
        named = [at for at in self._span if self._phrases[at].kind in NOMINALS]
        if len(named) != 1 or self._phrases[named[0]].kind != "word" or not self._echoes[named[0]].is_modifier:
            return None
        before = [kind for kind in self._kinds[: named[0] - self._span.start] if kind != "filler"]
        if not before or not (before[-1] in ("no", "a", "any", "seen") or before[0].startswith("there")):
            return None
        return _Said(Answer.NO if named[0] in self._context.utterance.negated else Answer.YES, Doubt.INFERRED)

    def _asks(self) -> bool:
        """ "Is it on" and "should I" ask, where "I'll be there" does not."""
        first = self._phrases[self._span.start]
        if self._clause.inert == "question":
            return first.kind != "future"
        opens = first.kind not in SUBJECTS and (self._echoes[self._span.start].tenses or "intending" in first.classes)
        return bool(opens) and phrase_at(self._phrases, self._span.start + 1).kind in ("who", "it", "there", "the")

    def _is_for_others(self) -> bool:
        """Whether it pleads ignorance, or names something that has a reading of its own."""
        is_unusual = self._is_no_one() or "future" in self._kinds
        for at in self._span:
            phrase, echo = self._phrases[at], self._echoes[at]
            if phrase.kind == "unknown" and (self._cue is None or at > self._cue):
                return True
            if phrase.kind not in _OF_THE_DOMAIN or (
                phrase.kind == NUMBER and ("ago" in self._kinds or "object" in phrase.classes)
            ):
                continue
            repeats = echo.names or (self._cue is not None and echo.is_asked)
            if not repeats or (self._wording.of_thing and not is_unusual) or (at == self._cue and not self._names):
                return True
        return False

    def _without_cue(self) -> _Said | None:
        """ "I can't", "it was", "nobody", to a question that only its wording explains."""
        wording, denies = self._wording, self._clause.negative or "denying" in self._classes
        if not (self._is_topic and self._context.asked and wording.is_worded):
            return None
        strays = self._strays(None)
        unknown = [phrase.kind for phrase in strays if phrase.kind not in _UNSURE]
        if not wording.of_thing and denies and "seen" in self._kinds:
            return _Said(Answer.UNKNOWN, Doubt.INFERRED if SKIPPED in self._kinds else Doubt.NONE)
        if not wording.of_thing and not denies and unknown == ["normal"]:
            # Whether "it's fine" is a yes depends on whether the question hopes for one.
            return _Said(None)
        if unknown or not self._is_short_answer():
            return None
        return self._judged(not denies, self._doubt(strays, is_inexact=False))

    def _is_short_answer(self) -> bool:
        """It has a tense or a "nobody", and does not end in a word of the question, as "it's the light" does."""
        tense, last = self._tense(), self._echoes[self._span[-1]]
        if "seen" in self._kinds or not (tense or "denying" in self._classes or self._is_no_one()):
            return False
        return tense is Tense.FUTURE or not (last.is_subject or last.covers)

    def _with_cue(self, cue: int) -> _Said:
        wording, echo = self._wording, self._echoes[cue]
        if self._follows_ignorance(cue):
            for clause in self._context.clauses:
                if clause.unknown:
                    clause.put_in_doubt(Doubt.INFERRED)
            return _Said(Answer.UNKNOWN, Doubt.INFERRED)
        strays = self._strays(echo)
        missing = wording.narrowing - len(frozenset().union(*(self._echoes[at].covers for at in self._span)))
        if self._is_of_something_else(cue, strays, missing):
            return _Said(None, Doubt.SKIPPED)
        denied = self._is_denied(cue)
        holds = echo.agrees != denied
        # "It" may stand for the rest of the question.
        is_understated = holds and missing > (2 if "object" in self._classes else 0)
        is_exact = echo.is_exact and (echo.agrees or not (wording.of_thing or denied))
        # The denial in "it's on, isn't it" only asks for agreement.
        has_tag = "not" in self._kinds[cue - self._span.start + 1 :]
        return self._judged(holds, Doubt.HEDGED if has_tag else self._doubt(strays, is_understated or not is_exact))

    def _is_denied(self, cue: int) -> bool:
        """A denial of the subject, as in "none of them are", is one of the whole."""
        of_none = self._kinds[0] == "verb" and phrase_at(self._phrases, self._span.start - 1).kind == "none"
        negated = not self._context.utterance.negated.isdisjoint(range(self._span.start, cue + 1))
        return of_none or negated or self._echoes[cue].is_denied

    def _is_of_something_else(self, cue: int, strays: list[Phrase], missing: int) -> bool:
        """ "I told my wife", "the cooker is working", and whatever is too tangled to read."""
        denials = [kind for kind in self._kinds[: cue - self._span.start] if kind in ("not", "no", "none", "deny")]
        if denials[1:] or any(self._echoes[at].is_contrary for at in self._span):
            return True
        unknown = [phrase for phrase in strays if phrase.kind not in _UNSURE]
        if missing:
            return bool(unknown) or phrase_at(self._phrases, self._span.stop).kind == "person"
        return bool(unknown) and self._has_other_subject(unknown[0])

    def _follows_ignorance(self, cue: int) -> bool:
        """ "I can't say it was locked"."""
        return "unknown" in self._context.kinds[max(self._span.start - 1, 0) : cue + 1]

    def _strays(self, cue: Echo | None) -> list[Phrase]:
        """The phrases that neither repeat the question nor merely hold the sentence together."""
        return [
            self._phrases[at]
            for at in self._span
            if not (cue and self._echoes[at].is_cue and self._echoes[at].agrees == cue.agrees)
            and not self._is_expected(at)
        ]

    def _is_expected(self, at: int) -> bool:
        phrase, echo = self._phrases[at], self._echoes[at]
        if "frequency" in phrase.classes and not self._clause.negative and self._context.question_has("habit"):
            return True
        if echo.names or echo.is_asked or phrase.value in ("pause", "ought", "nobody"):
            return True
        if phrase.kind in _PEOPLE or "indefinite" in phrase.classes:
            reports = "think" in self._kinds or "seen" in self._kinds
            return self._wording.of_anyone or (phrase.value == "first" and (self._wording.of_you or reports))
        if phrase.kind in _PLAIN:
            says_more = phrase.value == "have" and not (echo.tenses or "possessing" in phrase.classes)
            return not says_more or self._tense() is Tense.FUTURE
        return echo.is_idle or (echo.is_infinitive and self._intends())

    def _has_other_subject(self, stray: Phrase) -> bool:
        if stray.value == "first" and "it" in self._kinds:
            return False
        verb = next((self._phrases[at] for at in self._span if self._phrases[at].kind in ("verb", "not")), stray)
        return stray.kind == "who_is" or stray.start < verb.start

    def _doubt(self, strays: list[Phrase], is_inexact: bool) -> Doubt:
        if "hedge" in self._kinds or "think" in self._kinds or any(phrase.kind != "filler" for phrase in strays):
            return Doubt.HEDGED
        return Doubt.INFERRED if strays or is_inexact else Doubt.NONE

    def _judged(self, holds: bool, doubt: Doubt) -> _Said:
        """What is still to be done has not been done, and how something was does not say how it is."""
        asked, tense, answer = self._wording.tense, self._tense(), Answer.YES if holds else Answer.NO
        doubt = Doubt.PARTIAL if self._is_partial(holds) else doubt
        if asked is Tense.FUTURE:
            return _Said(None if tense is Tense.PAST else answer, doubt or self._doubt_of_modal())
        if tense is Tense.FUTURE:
            is_undone = asked is Tense.PERFECT or (asked is Tense.PAST and self._intends())
            return _Said(Answer.NO if is_undone or (self._cue is not None and not holds) else None, Doubt.INFERRED)
        if tense in (Tense.NONE, asked, Tense.PERFECT) or (asked, tense) == (Tense.PERFECT, Tense.PAST):
            return _Said(answer, doubt)
        return _Said(answer if not holds or asked is Tense.PERFECT else None, doubt or Doubt.INFERRED)

    def _doubt_of_modal(self) -> Doubt:
        """ "I will" answers "will you?", where "I can" and "I want to" only suggest an answer."""
        modals = [self._echoes[at] for at in self._span if Tense.FUTURE in self._echoes[at].tenses]
        is_alike = modals and all(echo.is_modal for echo in modals) and not self._intends()
        return Doubt.NONE if is_alike else Doubt.INFERRED

    def _is_partial(self, holds: bool) -> bool:
        """ "I wasn't" does not say that nobody was, "some are" that all are, or "the dog was" that someone was."""
        wording, phrases = self._wording, self._phrases[self._span.start : self._span.stop]
        if not holds:
            not_all = any(p.kind == "not" and "summing_all" in q.classes for p, q in pairwise(phrases))
            return not_all or (wording.of_anyone and not _PEOPLE.isdisjoint(self._kinds))
        subject = next((phrase for phrase in phrases if phrase.kind in SUBJECTS or phrase.kind == "person"), None)
        if wording.of_a_person and subject and "no_person" in subject.classes:
            return True
        return self._kinds[0] in ("a", NUMBER) and not wording.of_thing

    def _tense(self) -> Tense:
        tenses = frozenset().union(*(self._echoes[at].tenses for at in self._span))
        perceives = any(self._phrases[at].kind == "seen" and at != self._cue for at in self._span)
        if self._intends() or "future" in self._kinds or (Tense.FUTURE in tenses and not perceives):
            return Tense.FUTURE
        if "past" in self._kinds or "ago" in self._kinds:
            return Tense.PAST
        by_ending = Tense.NONE if self._cue is None else self._echoes[self._cue].ending
        return next((tense for tense in (Tense.PAST, Tense.PERFECT, Tense.PRESENT) if tense in tenses), by_ending)

    def _intends(self) -> bool:
        return any(self._echoes[at].intends for at in self._span)

    def _is_no_one(self) -> bool:
        return any(self._phrases[at].value == "nobody" for at in self._span)


def _is_temporal(phrase: Phrase) -> bool:
    return phrase.kind == "so" and "temporal" in phrase.classes
