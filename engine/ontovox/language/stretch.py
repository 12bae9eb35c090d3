"""One clause of a reply, held against a yes/no question: does it say what was asked, or the opposite?"""

from collections.abc import Iterator

from ontovox.language import doubts
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.predicates import FUTURE, PAST, PERFECT, PRESENT, Predicate, Sense, stem, tense_of
from ontovox.language.syntax.scan import BREAKS, HEADS, NOMINALS, SUBJECTS
from ontovox.language.utterance import NUMBER, SKIPPED, Phrase
from ontovox.meaning import Answer

PARTING = BREAKS | {"so", "if", "fix", "yes", "no", "nope", "wrong", "request", "wh"}
_DOMAINS = HEADS | {"feature", "place", "quality", "value", "item", NUMBER}
_NEGATORS = frozenset({"not", "no", "none", "deny"})
_PLAIN = SUBJECTS | _NEGATORS | {"the", "a", "any", "verb", "also"}


class Stretch:
    def __init__(self, predicate: Predicate, phrases: list[Phrase], words: list[str], names: list[Phrase]) -> None:
        self._predicate = predicate
        self._phrases = phrases
        self._all_words = words
        self.names = names
        """The phrases that name the question's item."""
        self._words = words[phrases[0].start : phrases[-1].end]
        self._stems = set(map(stem, self._words))
        self._kinds = [phrase.kind for phrase in phrases]

    def without_subject(self) -> Iterator[Phrase]:
        """To name the light is not to say that it is on, though "no light" says that it is not."""
        for before, phrase in zip(["", *self._kinds], self._phrases, strict=False):
            only_subject = phrase in self.names and self._stems_of(phrase) <= self._predicate.subject
            yield phrase._replace(kind=SKIPPED, value="") if only_subject and before not in ("no", "deny") else phrase

    def as_verb(self) -> tuple[Answer | None, str] | None:
        """ "I can't lift anything" says nothing of a lift. "I don't cough" may well answer, and is checked."""
        at = next((at for at, phrase in enumerate(self._phrases) if phrase in self.names), 0)
        before = [phrase for phrase in self._phrases[:at] if phrase.kind != "filler"]
        if not (before and self._predicate.of_thing):
            return None
        auxiliary = self._words_of(next((p for p in reversed(before) if p.kind != "not" or p.value), before[0]))[-1]
        if tense_of(auxiliary) == FUTURE or auxiliary == "to":
            return None, doubts.SKIPPED
        if [phrase.kind for phrase in before if not self._is_do(phrase)] == ["who"]:
            return Answer.NO if "not" in self._kinds else Answer.YES, doubts.INFERRED
        return None

    def _is_do(self, phrase: Phrase) -> bool:
        return phrase.value == "do" or (phrase.kind == "not" and tense_of(self._words_of(phrase)[0]) != PERFECT)

    def by_half_a_name(self) -> tuple[Answer | None, str] | None:
        """ "No parking" does not say that there is no parking restriction."""
        named = [phrase for phrase in self._phrases if phrase.kind in NOMINALS]
        if [phrase.kind for phrase in named] != ["word"] or self._stems_of(named[0]) - self._predicate.modifiers:
            return None
        before = [p for p in self._phrases[: self._phrases.index(named[0])] if p.kind != "filler"]
        if not before or not (before[-1].kind in ("no", "a", "any", "seen") or self._kinds[0].startswith("there")):
            return None
        return Answer.YES if _NEGATORS.isdisjoint(self._kinds) else Answer.NO, doubts.INFERRED

    def is_exact(self) -> bool:
        return any(sense.exact for word, sense in self._predicate.senses.items() if word in self._stems)

    def read(self, bare: bool) -> tuple[Answer | None, str] | None:
        """None leaves the stretch to be read like any other. With no answer, a doubt is one for the rest."""
        predicate = self._predicate
        cue, word = self._cue()
        if not (cue or bare) or self._is_for_others(cue):
            return None
        others = [phrase for phrase in self._phrases if phrase is not cue]
        if cue and any(phrase.kind == "unknown" and phrase.start < cue.start for phrase in others):
            return Answer.UNKNOWN, doubts.INFERRED
        # The denial in "it's on, isn't it" only asks for agreement.
        tags = [phrase for phrase in others if cue and phrase.start > cue.start and phrase.kind == "not"]
        denials = sum(self._denies(phrase, word) for phrase in self._phrases if phrase not in tags)
        sense = predicate.senses[stem(word)] if cue else Sense(True, True)
        alike = {other for other, own in predicate.senses.items() if cue and own.agrees == sense.agrees}
        strays = [phrase for phrase in others if not (self._is_expected(phrase) or self._stems_of(phrase) <= alike)]
        unknown = [phrase for phrase in strays if phrase.kind not in ("filler", "hedge", "think")]
        tense = self._tense(word)
        if not cue and denials and "seen" in self._kinds and not predicate.of_thing:
            return Answer.UNKNOWN, doubts.INFERRED if SKIPPED in self._kinds else ""
        if not cue and not predicate.of_thing and not denials and [phrase.kind for phrase in unknown] == ["normal"]:
            # Whether "it's fine" is a yes depends on whether the question hopes for one.
            return None, ""
        if not cue and (unknown or "seen" in self._kinds or not (tense or self._has("denying") or self._is_no_one())):
            return None
        if not cue and tense != FUTURE and self._stems_of(self._phrases[-1]) & (predicate.subject | predicate.rest):
            return None
        missing = set() if not cue else predicate.rest - self._stems
        sides = {predicate.senses[word].agrees for word in self._stems_of(cue) & predicate.senses.keys()} if cue else ()
        reversed_roles = "you" in predicate.stems and "me" in self._words
        if (
            denials > 1
            or len(sides) > 1
            or reversed_roles
            or (unknown and (missing or self._has_other_subject(unknown[0], cue)))
        ):
            return None, doubts.SKIPPED
        holds = sense.agrees != bool(denials)
        doubt = doubts.HEDGED if unknown or tags or {"hedge", "think"} & set(self._kinds) else ""
        understated = holds and len(missing) > 2 * self._has("object")
        exact = sense.exact and (sense.agrees or not predicate.of_thing)
        if strays or understated or not exact or (denials and not sense.agrees):
            doubt = doubt or doubts.INFERRED
        doubt = doubts.PARTIAL if self._is_partial(holds) else doubt
        return self._in_time(holds, doubt, tense, bool(cue))

    def _in_time(self, holds: bool, doubt: str, tense: str, cued: bool) -> tuple[Answer | None, str]:
        """What is still to be done has not been done, and how something was does not say how it is."""
        asked, answer = self._predicate.tense, Answer.YES if holds else Answer.NO
        if asked == FUTURE:
            modals = {stem(word) for word in self._words if tense_of(word) == FUTURE or word == "going"}
            alike = modals and modals <= self._predicate.stems and not self._intends()
            return None if tense == PAST else answer, doubt or ("" if alike else doubts.INFERRED)
        if tense == FUTURE:
            undone = asked == PERFECT or (asked == PAST and self._intends()) or (cued and not holds)
            return Answer.NO if undone else None, doubts.INFERRED
        if tense in ("", asked, PERFECT) or (asked, tense) == (PERFECT, PAST):
            return answer, doubt
        return answer if not holds or asked == PERFECT else None, doubt or doubts.INFERRED

    def _cue(self) -> tuple[Phrase | None, str]:
        """The word that best stands for the question's key word or against it, and its phrase."""
        senses = self._predicate.senses
        found: list[tuple[Phrase | None, str]] = []
        for at, phrase in enumerate(self._phrases):
            governs = not {"the", "a", "it", "place", SKIPPED}.isdisjoint(self._kinds[at + 1 : at + 2])
            if governs and not (at and self._words_of(self._phrases[at - 1])[-1] in word_class("switching")):
                words = [word for word in self._words_of(phrase) if word not in word_class("particle")]
            else:
                words = self._words_of(phrase)
            found += [(phrase, word) for word in words if stem(word) in senses and phrase.kind != "near"]
        return max(reversed(found), key=lambda cue: senses[stem(cue[1])].exact, default=(None, ""))

    def _is_for_others(self, cue: Phrase | None) -> bool:
        """Whether it asks, pleads ignorance, or names something that has a reading of its own."""
        kinds, predicate = self._kinds, self._predicate
        if kinds[0] in PARTING - {"no", "if", "fix"} or (kinds[0] in PARTING | {"answer"} and not kinds[1:]):
            return True
        if (self._words[1:] and self._is_inverted()) or [phrase.value for phrase in self._phrases] == ["yet"]:
            return True
        unusual = self._is_no_one() or "future" in kinds
        for phrase in self._phrases:
            if phrase.kind == "unknown" and not (cue and phrase.start <= cue.start):
                return True
            if phrase.kind in _DOMAINS and not (
                phrase.kind == NUMBER and ("ago" in kinds or self._words_of(phrase) == ["one"])
            ):
                repeats = phrase in self.names or (cue and self._stems_of(phrase) <= predicate.stems)
                if not repeats or (predicate.of_thing and not unusual) or (phrase is cue and not self.names):
                    return True
        return False

    def _is_inverted(self) -> bool:
        first, second = self._words[:2]
        opens = self._kinds[0] not in SUBJECTS and (tense_of(first) or first in word_class("intending"))
        return bool(opens) and english().kind_of(second) in ("who", "it", "there", "the")

    def _is_expected(self, phrase: Phrase) -> bool:
        words, stems = self._words_of(phrase), self._predicate.stems
        if phrase in self.names or self._stems_of(phrase) <= stems or phrase.value in ("pause", "ought", "nobody"):
            return True
        if phrase.kind in ("who", "who_is", "person") or words[0] in word_class("indefinite"):
            reports = not {"think", "seen"}.isdisjoint(self._kinds)
            return self._asks_of_anyone() or (phrase.value == "first" and ("you" in stems or reports))
        if phrase.kind in _PLAIN:
            says_more = phrase.value == "have" and not (tense_of(words[0]) or words[0] == "got")
            return not says_more or self._tense("") == FUTURE
        if phrase.kind == "future" or (words[-1] == "to" and self._intends()):
            return True
        harmless = word_class("idle", "object", "denying")
        return words[-1] in harmless or (words[-1] in word_class("intending") and self._intends())

    def _has_other_subject(self, stray: Phrase, cue: Phrase | None) -> bool:
        verbs = [phrase for phrase in self._phrases if phrase.kind in ("verb", "not")]
        if stray.value == "first" and "it" in self._kinds:
            return False
        return bool(cue) and (stray.kind == "who_is" or any(stray.start < verb.start for verb in verbs[:1]))

    def _is_partial(self, holds: bool) -> bool:
        """ "I wasn't" does not say that nobody was, nor "some are" that all are."""
        if holds:
            return self._is_said_of_no_person() or (self._kinds[0] in ("a", NUMBER) and not self._predicate.of_thing)
        named = not {"who", "who_is", "person"}.isdisjoint(self._kinds)
        return (named and self._asks_of_anyone()) or ("not all" in " ".join(self._words))

    def _is_said_of_no_person(self) -> bool:
        """ "The dog was hurt" and "it hurts" do not say that someone was."""
        subject = next((phrase for phrase in self._phrases if phrase.kind in SUBJECTS | {"person"}), None)
        asks_of_person = not self._predicate.stems.isdisjoint(map(stem, word_class("any_person")))
        return asks_of_person and subject is not None and self._words_of(subject)[-1] in word_class("no_person")

    def _tense(self, cue: str) -> str:
        tenses = {tense_of(word) for word in self._words}
        if self._intends() or "future" in self._kinds or (FUTURE in tenses and not self._perceives(cue)):
            return FUTURE
        key = self._predicate.key
        if PAST in tenses or {"past", "ago"} & set(self._kinds):
            return PAST
        if not (tenses & {PRESENT, PERFECT}) and cue != key and stem(cue) == stem(key):
            # With no auxiliary, the verb's own ending dates it: "it worked", "I lock it".
            return PAST if cue.endswith("ed") else PRESENT if key.endswith("ed") else ""
        return PERFECT if PERFECT in tenses else PRESENT if PRESENT in tenses else ""

    def _perceives(self, cue: str) -> bool:
        return any(phrase.kind == "seen" and cue not in self._words_of(phrase) for phrase in self._phrases)

    def _intends(self) -> bool:
        if "must have" in " ".join(self._words):
            return False
        return any(word in word_class("intending") and stem(word) not in self._predicate.stems for word in self._words)

    def _denies(self, phrase: Phrase, cue: str) -> bool:
        words = (word for word in self._words_of(phrase) if word != cue and phrase.kind != "filler")
        return phrase.kind in _NEGATORS or any(
            word in word_class("denying") or english().kind_of(word) in _NEGATORS for word in words
        )

    def _is_no_one(self) -> bool:
        return any(phrase.value == "nobody" for phrase in self._phrases)

    def _asks_of_anyone(self) -> bool:
        return not self._predicate.stems.isdisjoint(map(stem, word_class("indefinite")))

    def _has(self, kind: str) -> bool:
        return not word_class(kind).isdisjoint(self._words)

    def _words_of(self, phrase: Phrase) -> list[str]:
        return self._all_words[phrase.start : phrase.end]

    def _stems_of(self, phrase: Phrase) -> set[str]:
        return set(map(stem, self._words_of(phrase)))
