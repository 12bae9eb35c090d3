"""Tells whether some words of a reply speak of what is so now, or are denied, supposed or of the past."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from ontovox.language.alarms.clauses import Clause, framing_words
from ontovox.language.lexicon.english import Name, english, folder_phrases
from ontovox.language.lexicon.phrase_trie import Mention, Phrases

_YEAR = re.compile(r"(19[2-9]|20[0-4])\d")
_FIRST_SHORT_YEAR, _LAST_HOUR = 50, 12


@cache
def cues() -> Phrases:
    kinds = "denial comparison supposition remote plain past over now present stative_past simple_past personal recent"
    phrases = [(tag, words) for tag, words in folder_phrases("framing") if tag in kinds.split()]
    return Phrases(phrases, hiding={"plain", "past", "supposition", "remote"})


class Frames:
    def __init__(self, text: str, clauses: list[Clause], words: list[str], named: list[Mention]) -> None:
        """A cue that is only part of something `named` is none, as "not" in "not coming round"."""
        self._clauses, self._words, self._named = clauses, words, named
        self.clause_at = [number for number, clause in enumerate(clauses) for _ in clause.words]
        self._cues = [c for c in cues().find(words) if not any(m.holds(c) and m[:2] != c[:2] for m in named)]
        self._kinds: list[set[str]] = [set() for _ in clauses]
        for cue in filter(self._is_whole, self._cues):
            self._kinds[self.clause_at[cue.end - 1]] |= cue.senses
        for at in range(len(words)):
            if self._dates(at):
                self._kinds[self.clause_at[at]].add("past")
        self._questions = {clause.sentence for clause in clauses if "?" in text[clause.start : clause.end]}

    def asserts(self, sign: Sequence[Mention], may_ask: bool = False) -> bool:
        if self._is_denied(sign) or any(map(self._is_supposed, sign)) or (self._is_asked(min(sign)) and not may_ask):
            return False
        return not any(self._is_past(self.clause_at[mention.start]) for mention in sign)

    def _is_whole(self, cue: Mention) -> bool:
        """ "It has stopped" is over, but "she has stopped breathing" is not."""
        goes_on = cue.end < len(self._words) and self.clause_at[cue.end] == self.clause_at[cue.end - 1]
        return not ("over" in cue.senses and goes_on and any(m.start <= cue.end < m.end for m in self._named))

    def _dates(self, at: int) -> bool:
        """A year, or an age: "in 1998", "at 49", "aged seven"."""
        word, before, after = self._words[at], self._words[at - 1] if at else "", self._words[at + 1 : at + 2]
        if not framing_words("not_an_age").isdisjoint(after):
            return False
        if _YEAR.fullmatch(word):
            return before not in framing_words("before_code")
        value = word if word.isdecimal() else str(english().numerals.get(word, ""))
        if not value or len(value) > 2:
            return False
        if before in framing_words("before_year") and int(value) >= _FIRST_SHORT_YEAR:
            return True
        if before not in framing_words("before_age") or self._words[at - 2] in framing_words("before_level"):
            return False
        if before in framing_words("before_hour"):
            return int(value) > _LAST_HOUR
        # "Was 49" is an age only in "when she was 49".
        return before not in framing_words("being") or not framing_words("when").isdisjoint(
            self._words[at - 3 : at - 2]
        )

    def _is_denied(self, sign: Sequence[Mention]) -> bool:
        last = max(sign)
        if "comparison" in self._kinds[self.clause_at[last.start]]:
            return False
        denials = [cue for cue in self._cues if "denial" in cue.senses and not any(m.holds(cue) for m in sign)]
        return self._is_dismissed(last) or any(self._reaches(cue, m) for cue in denials for m in sign)

    def _is_dismissed(self, last: Mention) -> bool:
        """ "Chest pain? No." """
        number, words = self.clause_at[last.start], self._words
        rest = [word for at, word in enumerate(words[last.end :], last.end) if self.clause_at[at] == number]
        if rest or "present" in self._kinds[number]:
            return (
                0 < len(rest) <= 3 and rest[-1] in framing_words("dismissal") and "present" not in self._kinds[number]
            )
        following = [clause.words for clause in self._clauses[number + 1 : number + 3]]
        if self._clauses[number].sentence in self._questions and "personal" not in self._kinds[number]:
            following = [*following[:1], *(words[:1] for words in following), *(words[-1:] for words in following)]
            return not _dismissals().isdisjoint(map(tuple, following))
        return not _dismissals().isdisjoint(map(tuple, following[:1]))

    def _reaches(self, denial: Mention, mention: Mention) -> bool:
        """A denial passes over small words and along a list with "or", and stops at any other word."""
        if denial.end > mention.start:
            return False
        first, last = self.clause_at[denial.end - 1], self.clause_at[mention.start]
        between = range(denial.end, mention.start)
        if self.clause_at[denial.end] != first:
            return False
        if first != last:
            listed = [n for n in self._sentence(first) if n > first]
            ends = next((n for n in listed if self._has_alternative(n)), -1)
            return last <= ends and all(self._is_listed(n) for n in listed if n <= ends)
        if not framing_words("alternative").isdisjoint(self._words[denial.end : mention.start]):
            return True
        small = framing_words("glue") | framing_words("denied_through")
        return all(self._words[at] in small or any(m.start <= at < m.end for m in self._named) for at in between)

    def _has_alternative(self, number: int) -> bool:
        return not framing_words("alternative").isdisjoint(self._clauses[number].words)

    def _is_listed(self, number: int) -> bool:
        return self._clauses[number].joint == "mark" and "present" not in self._kinds[number]

    def _is_supposed(self, first: Mention) -> bool:
        number = self.clause_at[first.start]
        if "now" not in self._kinds[number] and self._any(self._sentence(number), "remote"):
            return True
        while number and self._continues_supposing(number):
            number -= 1
        return any(
            "supposition" in cue.senses and cue.end <= first.start + 1 and self.clause_at[cue.end - 1] >= number
            for cue in self._cues
            if not first.holds(cue)
        )

    def _continues_supposing(self, number: int) -> bool:
        joint, kinds = self._clauses[number].joint, self._kinds[number]
        return "now" not in kinds and (joint == "and" or (joint == "subject" and "present" not in kinds))

    def _is_asked(self, first: Mention) -> bool:
        """A question is about things in general, unless it speaks of someone's present state."""
        number = self.clause_at[first.start]
        clause = self._clauses[number]
        opening = [word for word in clause.words if word not in framing_words("joint:and")][:2]
        if not (opening and opening[0] in framing_words("questioning")) or "now" in self._kinds[number]:
            return False
        if not (clause.sentence in self._questions or (number == 0 and len(self._clauses) < 3)):
            return False
        return "personal" not in self._kinds[number]

    def _is_past(self, number: int) -> bool:
        own, everywhere = self._kinds[number], range(len(self._clauses))
        if "now" in own and "over" not in own and not ("past" in own and "present" not in own):
            return False
        if not own.isdisjoint(("past", "over")):
            return True
        tense = self._tense(number)
        if tense == "present":
            return False
        if self._any(self._sentence(number), "past") or self._any(everywhere[number:], "over"):
            return True
        if tense and self._any(everywhere, "past") and not self._any(self._sentence(number), "now"):
            return True
        return (
            tense == "stative_past"
            and not self._any(everywhere, "present", "now", "recent")
            and not self._has_progressive()
        )

    def _has_progressive(self) -> bool:
        """ "Her tongue's puffing up" has lost its apostrophe, and so its verb."""
        pairs = pairwise(self._words)
        return any(
            word.endswith("s") and word not in framing_words("no_owner") and then.endswith("ing")
            for word, then in pairs
        )

    def _tense(self, number: int) -> str:
        """A clause with no verb that shows one has the tense of the clause that it continues."""
        clause, kinds = self._clauses[number], self._kinds[number]
        if tense := next((kind for kind in ("present", "now", "stative_past", "simple_past") if kind in kinds), ""):
            return "present" if tense == "now" else tense
        if any(len(word) > 5 and word.endswith("ed") and not word.endswith("eed") for word in clause.words):
            return "simple_past"
        continues = number and self._clauses[number - 1].sentence == clause.sentence and clause.joint == "and"
        return self._tense(number - 1) if continues and "past" not in self._kinds[number - 1] else ""

    def _sentence(self, number: int) -> list[int]:
        sentence = self._clauses[number].sentence
        return [n for n, clause in enumerate(self._clauses) if clause.sentence == sentence]

    def _any(self, numbers: Iterable[int], *kinds: str) -> bool:
        return any(not self._kinds[number].isdisjoint(kinds) for number in numbers)


@cache
def _dismissals() -> frozenset[Name]:
    return frozenset(words for tag, words in folder_phrases("framing") if tag == "dismissal")
