"""How a reply about a family opens, and whether what follows its yes or no leaves that answer standing."""

from itertools import pairwise

from ontovox.language.chunks.nominals import PEOPLE, SIDE_OF
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.utterance import NUMBER, Phrase

QUIET = frozenset({"filler", "stop", "comma", "query", "colon", "fix"})
AGREEING = frozenset({"yes", "ok"})
REFUSING = frozenset({"no", "nope", "wrong"})
DENYING = frozenset({"not", "deny", "none", "nobody", "normal", "absent"})
SIDED = frozenset({SIDE_OF, "lineage"})
LINKING = frozenset({"it", "it_is", "who", "who_is", "pronoun", "owner", "verb", "the", "a", "in", "think"})
_OPENING = QUIET | AGREEING | REFUSING | {"request"}
_DETAILS = frozenset({NUMBER, "place", "finding", "it", "it_is"})
_PRONOUNS = frozenset({"owner", "pronoun", "who"})
_ADDING = frozenset({"anaphor", "also", "likewise", "another"})
_HARMLESS = LINKING | AGREEING | _ADDING | {PEOPLE, "finding", "place", "and", "with", "any", "there", "there_is"}
_HARMLESS |= {"of_them", "done", "same", "seen", "onset", "tells", "past", "death"}
BESIDE_YES = _HARMLESS | SIDED | {"both"}
BESIDE_NO = _HARMLESS | DENYING | {"no", "nope", "or"}
_WITHDRAWING = frozenset({"finding", "quality", "remove", "not_blood"})


class Outline:
    def __init__(self, phrases: list[Phrase], words: list[str]) -> None:
        start = next((at for at, phrase in enumerate(phrases) if phrase.kind not in _OPENING), len(phrases))
        # "No, wait" is not finished.
        start -= bool(start) and start == len(phrases) and phrases[-1].kind == "request"
        opening = {phrase.kind for phrase in phrases[:start]}
        self.words = words
        self._phrases = phrases
        self.rest = [phrase for phrase in phrases[start:] if phrase.kind not in QUIET and not self._is_all(phrase)]
        self.kinds = {phrase.kind for phrase in self.rest}
        self.agrees = bool(opening & AGREEING)
        self.refuses = bool(opening & REFUSING) and not self.agrees
        self.objects = self.refuses or "wrong" in self.kinds or any(phrase.kind == "fix" for phrase in phrases)
        denies_next = start > 1 and phrases[start - 1].kind == "no" and self.kinds <= {"finding", "another"}
        self._denies_any = denies_next or bool(self.kinds & {"nobody", "none"})
        self.named = [phrase.value for phrase in self.rest if phrase.kind == PEOPLE]

    @property
    def disputes(self) -> bool:
        """Whether it calls something a mistake, in more than a polite "sorry"."""
        return any(p.kind == "wrong" or (p.kind == "fix" and p.end - p.start > 1) for p in self._phrases)

    @property
    def only_objects(self) -> bool:
        """Whether it calls what was just said wrong, and does not say how."""
        objects = any(phrase.kind == "wrong" or phrase[:2] == ("fix", "undo") for phrase in self._phrases)
        is_bare = self.kinds <= (LINKING | {"onset", "wrong"} if "wrong" in self.kinds else set())
        return objects and is_bare and not self.agrees

    @property
    def withdraws(self) -> bool:
        """Whether a denial is of what somebody had, and is not just the "she didn't" of an answer."""
        return self.both_or_one is None and bool(self.kinds & _WITHDRAWING) and "another" not in self.kinds

    @property
    def denies_somebody(self) -> bool:
        """ "Not my mum", "it wasn't her"."""
        return self.both_or_one is None and any(
            one.kind == "not" and (other.kind == PEOPLE or (other is self.rest[-1] and other.kind in _PRONOUNS))
            for one, other in pairwise(self.rest)
        )

    @property
    def singles_out(self) -> bool:
        """Whether somebody is named in the place of another: "it was my gran who", "my gran was the one"."""
        phrases = self._phrases
        if [phrase.kind for phrase in self.rest if phrase.kind in (PEOPLE, "it", "it_is")][:1] != [PEOPLE]:
            return True
        return phrases[-1].kind == "fix" or any(p.value in ("meant", "singling") for p in phrases)

    @property
    def ends_in_names(self) -> bool:
        """Whether people are brought up with nothing said of them: "I forgot my aunt"."""
        kinds = [phrase.kind for phrase in self.rest]
        if PEOPLE not in kinds:
            return False
        before, after = set(kinds[: kinds.index(PEOPLE)]), set(kinds[kinds.index(PEOPLE) :])
        leads_in = before <= (LINKING | {"skipped", "about", "describing", "and", "but", "also", "there", "there_is"})
        return leads_in and after <= _ADDING | SIDED | {PEOPLE, "and", "in"}

    @property
    def has_preamble(self) -> bool:
        """ "I forgot to mention"."""
        return any(phrase.kind == "filler" and phrase.end - phrase.start > 2 for phrase in self._phrases)

    @property
    def adds(self) -> bool:
        """Whether it tells of something more, and not of something instead."""
        first = self.rest[0].kind if self.rest else ""
        goes_on = first == "and" or (first == "but" and any(p.value in ("had", "have") for p in self.rest))
        return goes_on or bool(self.kinds & _ADDING) or any(naming.another for naming in self.named)

    @property
    def only_denies(self) -> bool:
        """Whether it goes on as "no, not another one" does, with nothing that could be about one person."""
        if any(phrase.value == "third" or phrase.kind == "not_blood" for phrase in self.rest):
            return False
        details = (p for p in self.rest if p.kind in _DETAILS and not self._is_one_of_two(p))
        return self._denies_any or not self.rest or (bool(self.kinds & DENYING) and not any(details))

    @property
    def only_names(self) -> bool:
        """Whether one person is named, and nothing is said of them."""
        is_one = [naming.count for naming in self.named] == [1] and not self.adds
        is_one = is_one and all(english().kind_of(word) != "only" for word in self.words)
        tells = any(phrase.kind == "verb" and phrase.value not in ("be", "was") for phrase in self.rest)
        return is_one and not tells and self.kinds <= LINKING | SIDED | {PEOPLE, "but", "or", "hedge"}

    @property
    def both_or_one(self) -> bool | None:
        """True for "both" and "then the other", False for "not both", "the left" and "one"."""
        if "both" in self.kinds:
            return "not" not in self.kinds
        other_place = [phrase.kind for phrase in self.rest[-3:]] == ["the", "another", "place"]
        if other_place or any(p.kind == "next_one" or p[:2] == ("lineage", "other") for p in self.rest):
            return self.kinds.isdisjoint(DENYING)
        return False if any(map(self._is_one_of_two, self.rest)) else None

    def _is_all(self, phrase: Phrase) -> bool:
        """The "all" of "all fine" and "yes to all", which does not say both."""
        return phrase.kind == "both" and self.words[phrase.start] in word_class("universal")

    def _is_one_of_two(self, phrase: Phrase) -> bool:
        return bool(phrase.kind == "describing" and phrase.value) or self.words[phrase.start : phrase.end] == ["one"]

    def is_within(self, harmless: frozenset[str]) -> bool:
        """Whether all that follows the opening is of these kinds. The age at a death changes no answer."""
        harmless |= {NUMBER, "aged"} if "death" in self.kinds else set()
        return all(p.kind in harmless or ("both" in harmless and self._is_one_of_two(p)) for p in self.rest)
