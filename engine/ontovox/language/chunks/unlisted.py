"""Makes one phrase of each name of a member that the plan does not list: the "gabapentin" of "gabapentin 300 mg".

A name is known by its place: it stands where a listed one would. So it is always confirmed, unless it is on record.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.chunks.own_units import as_value
from ontovox.language.chunks.schedules import OFTEN
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.list_words import amount_of, root_of
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.spelling import is_least_slip, is_rare, singular
from ontovox.language.phrases import nearest, phrase_at, positions_in
from ontovox.language.senses import Senses
from ontovox.language.unread import as_typed
from ontovox.language.utterance import HEADS, NUMBER, SKIPPED, Option, Phrase
from ontovox.plan.items import Item, ItemType

_NAMING = HEADS | {SKIPPED, "place", "quality", "word", "feature"}
_MODIFYING = frozenset({"describing", "person", "trouble"})
_PARTING = frozenset({"comma", "stop", "query", "colon", "and", "or", "but", "fix", "no", "nope", "yes", "not"})
_LEADING = frozenset({"filler", "the", "a", "only", "hedge", "think", "ok", "other", "another", "past", "every"})
_LEADING |= {"who", "who_is", "there_is", "it", "item", "value", "unit", NUMBER}
_INTRODUCING = frozenset({"verb", "also", "remove", "called", "it_is"})
_AFTER_A_NAME = _PARTING | {"", "value", NUMBER, "also", "filler", "off", "only", "hedge", "think"}
_LONGEST_RARE = 2
_AFTER_A_VERB = frozenset({"the", "a", "it"})


class Listing(NamedTuple):
    """What is known of the list whose members a reply may name."""

    item: Item
    cues: frozenset[str]
    recorded: Sequence[str]
    """The names of its members."""
    is_inviting: bool
    """Whether the question is for a member's name, so that any words in the right place are one."""
    is_asked: bool
    """Whether the question is about the list at all."""
    awaits_words: bool
    """Whether it asks for some other item in the user's own words."""


def with_known_names(match: Match, listing: Listing, text: str) -> Match:
    """A name on record is one phrase, and so is a word such as "B12", before its digits are taken for a number."""
    assert listing.item.key
    key, words, phrases = listing.item.key, match.given, match.phrases
    for name in sorted({name for name in listing.recorded if name not in key.values}, key=len):
        own = tokenize(name)
        for start in (at for at in range(len(words)) if own and words[at : at + len(own)] == own):
            phrases = _replaced(phrases, as_value(key, name, start, start + len(own)))
    for at, word in enumerate(words[:-1]):
        if len(word) == 1 and word.isalpha() and word != "x" and words[at + 1].isdigit():
            is_free = any(p.start == at and p.kind != "value" for p in phrases)
            if is_free and f" {word}{words[at + 1]}" in f" {text.casefold()}":
                phrases = _replaced(phrases, Phrase(SKIPPED, "", at, at + 2))
    return _with(match, phrases)


def _replaced(phrases: list[Phrase], new: Phrase) -> list[Phrase]:
    kept = [phrase for phrase in phrases if phrase.end <= new.start or phrase.start >= new.end]
    return sorted([*kept, new], key=lambda phrase: phrase.start)


def _with(match: Match, phrases: list[Phrase]) -> Match:
    """Words that are kept as they were said were not guessed at."""
    own = positions_in(phrase for phrase in phrases if isinstance(phrase.value, Option))
    return match._replace(phrases=phrases, guessed=match.guessed - own)


class NameFinder:
    def __init__(self, listing: Listing, senses: Senses, match: Match, text: str) -> None:
        assert listing.item.key
        self._listing, self._key, self._senses = listing, listing.item.key, senses
        self._match, self._text, self._words = match, text, match.given
        self._is_open, self._amount = self._key.takes_any_words, amount_of(listing.item)
        self._phrases = list(match.phrases)
        self._is_cued = False

    def joined(self) -> Match:
        for at in range(len(self._phrases)):
            self._mark_cue(at)
        at, found, is_reason = 0, [], False
        while at < len(self._phrases):
            end = next((n for n in range(at, len(self._phrases)) if self._kind(n) in _PARTING), len(self._phrases))
            found += self._names_in(range(at, end), is_reason)
            is_reason = self._kind(end) == "and" and any(self._is(n, "giving_purpose") for n in range(at, end))
            at = end + 1
        phrases = self._phrases
        for name in found:
            phrases = _replaced(phrases, name)
        return _with(self._match, phrases)

    def _kind(self, at: int) -> str:
        return phrase_at(self._phrases, at).kind

    def _said(self, at: int) -> list[str]:
        phrase = phrase_at(self._phrases, at)
        return self._words[phrase.start : phrase.end]

    def _is(self, at: int, name: str) -> bool:
        return not word_class(name).isdisjoint(self._said(at)[:1])

    def _become(self, at: int, kind: str, value: str = "", *classes: str) -> None:
        self._phrases[at] = self._phrases[at]._replace(kind=kind, value=value, classes=frozenset(classes))

    def _mark_cue(self, at: int) -> None:
        """The words of the question, as in "I'm allergic to", say no more than "I have"."""
        if self._kind(at) == SKIPPED and root_of(self._said(at)[0]) in self._listing.cues:
            is_verb = self._kind(at + 1) == "in" or self._kind(at - 1) in ("who", "who_is")
            if is_verb and not self._is(at + 1, "giving_reason"):
                self._become(at, "verb", "have")
                self._is_cued = True
                if self._kind(at + 1) == "in":
                    self._become(at + 1, "filler")
        elif self._kind(at) == "item" and self._kind(at + 1) == "in" and not self._is(at + 1, "giving_reason"):
            if self._is_open and self._phrases[at].value == self._listing.item.path:
                self._become(at + 1, "filler")
        elif (
            self._kind(at) == "in" and self._amount and self._is(at, "being_on") and self._is(at - 1, "before_being_on")
        ):
            self._become(at, "verb", "have")
        elif self._is_a_complaint(at):
            self._become(at, "filler", "", Doubt.INFERRED)

    def _is_a_complaint(self, at: int) -> bool:
        """ "I can't take X" answers a question such as "what disagrees with you?", and not "what do you take?"."""
        if not (self._kind(at) == "not" and self._is(at, "inability") and self._kind(at + 1) == "verb"):
            return False
        is_own = root_of(self._said(at + 1)[0]) in self._listing.cues
        return self._is_open and self._listing.is_inviting and not (is_own or self._amount)

    def _is_listed(self, at: int) -> bool:
        value = phrase_at(self._phrases, at).value if self._kind(at) == "value" else ""
        path = value.item if isinstance(value, Option) else self._senses.value_tags.get(value, ("", ""))[0]
        return path == self._key.path

    def _is_naming(self, at: int) -> bool:
        if not (said := self._said(at)) or not said[0].isalpha() or OFTEN in self._phrases[at].classes:
            return False
        is_respelt = self._phrases[at].start in self._match.guessed
        if self._is_listed(at):
            return is_respelt and self._is_another_name(at)
        is_others = self._kind(at) == "value" and self._is_of_another_list(at)
        is_concept = self._kind(at) in HEADS and bool(self._key.concept or self._key.value_concepts)
        return (self._kind(at) in _NAMING or is_respelt or is_others) and not (self._is(at, "no_name") or is_concept)

    def _is_of_another_list(self, at: int) -> bool:
        tag = self._phrases[at].value
        return isinstance(tag, str) and not tag.startswith(f"{self._listing.item.path}.")

    def _is_another_name(self, at: int) -> bool:
        """Many names are two letters apart, so where any name will do only the least slip is put right."""
        said, known = (words[self._phrases[at].start] for words in (self._words, self._match.words))
        return self._is_open and not is_least_slip(said, known)

    def _is_rare(self, name: range) -> bool:
        return any(is_rare(word) for at in name if not self._is(at, "portion") for word in self._said(at))

    def _names_in(self, part: range, is_reason: bool) -> list[Phrase]:
        """A name opens its part of the reply, after words such as "I take". Any later one is a rare word."""
        found: list[Phrase] = []
        at, is_first, is_introduced = part.start, not is_reason, self._kind(part.start - 1) in ("fix", "no")
        while at < part.stop and self._kind(at) not in ("wh", "if", "unknown"):
            if self._is(at, "giving_reason") and self._kind(at) != "filler":
                return found or self._cause(range(at, part.stop))
            if not (name := self._run(at, part.stop)):
                is_introduced |= self._kind(at) in _INTRODUCING
                is_first &= self._leads(at)
                at += 1
                continue
            if len(name) > 1 and self._follows_subject(name.start):
                at += 1
                continue
            if self._is_a_verb(name):
                name = range(name.start, name.stop - 1)
                is_first &= bool(name) or self._kind(at - 1) == "who"
            is_own = any(map(self._is_naming, name)) or not any(map(self._is_listed, name))
            if (
                name
                and is_own
                and (self._is_a_first_name(name, is_introduced) if is_first else self._is_a_later_name(name))
            ):
                found += self._named(name)
            at, is_first = max(name.stop, at + 1), is_first and not name
        return found

    def _cause(self, reason: range) -> list[Phrase]:
        """ "I get a rash when I take X" names a member of a list without amounts, if nothing else does."""
        is_alone = not any(self._is_listed(at) or self._is_rare(range(at, at + 1)) for at in range(reason.start))
        may_name = is_alone and self._is_open and self._listing.is_inviting and not self._amount
        names = (name for at in reason if may_name and (name := self._run(at, reason.stop)) and self._is_rare(name))
        return next(map(self._named, names), [])

    def _leads(self, at: int) -> bool:
        """Whether a name may still follow: after "10 units of", but not after "it gives me" or another name."""
        kind, before = self._kind(at), self._kind(at - 1)
        if kind == "in":
            is_opening = self._is(at, "answering_preposition") and before in ("", "only", *_PARTING)
            is_partitive = self._is(at, "inside_name") and (before in ("value", NUMBER) or self._is(at - 1, "portion"))
            return is_opening or is_partitive
        if kind == "verb":
            return before != "it" or self._phrases[at].value in ("be", "was")
        return (kind in _LEADING or kind in _INTRODUCING or self._is(at, "portion")) and not self._is_listed(at)

    def _run(self, start: int, stop: int) -> range:
        """The phrases of a name that starts here. With a listed one in it, it is a kind of that: "insulin glargine"."""
        end = self._end_of(start, stop)
        own = [at for at in range(start, end) if self._is_telling(at)]
        listed = [at for at in range(start, end) if self._is_listed(at) and at not in own]
        if listed:
            return range(start, end) if own and self._is_open and len(listed) == 1 else range(0)
        is_open = self._listing.is_inviting and self._is_open and end > start
        if is_open and (self._is(end, "for_a_name") or self._is_a_strength(end)):
            return range(start, end + 1)
        return range(start, end) if own or (is_open and end - start == len(self._phrases)) else range(0)

    def _end_of(self, start: int, stop: int) -> int:
        return next((at for at in range(start, stop) if not (self._is_naming(at) or self._goes_on(start, at))), stop)

    def _is_telling(self, at: int) -> bool:
        return (self._is_naming(at) or self._kind(at) == "item") and not self._is(at, "portion")

    def _is_a_strength(self, at: int) -> bool:
        """The "30/500" after a name."""
        return self._kind(at) == NUMBER and self._phrases[at].value[:2] == (None, "")

    def _goes_on(self, start: int, at: int) -> bool:
        """The "D" of "vitamin D", and the "out" of "appendix out"."""
        said = self._said(at)
        if (
            self._is(at, "no_name")
            or self._is(at, "half")
            or OFTEN in self._phrases[at].classes
            or not said[0].isalpha()
        ):
            return False
        if self._kind(at) in _MODIFYING:
            return not (self._kind(at) == "person" and self._kind(at - 1) == "the")
        if self._is_listed(at):
            return not isinstance(self._phrases[at].value, Option)
        if self._kind(at) == "item":
            return self._is(at + 1, "portion")
        is_letter = len(said[0]) == 1 == len(said) and (self._kind(at) != "a" or self._kind(at + 1) in ("", *_PARTING))
        is_particle = self._key.type is ItemType.TEXT and self._kind(at) in ("off", "past") and len(said) < 3
        return at > start and ((is_letter and self._kind(at) != "who") or is_particle)

    def _follows_subject(self, at: int) -> bool:
        """The "bought" of "I only bought flour" is a verb, and no part of the name."""
        before = nearest(self._phrases, at, -1, {"only", "also", "filler"})
        return before.kind == "who" and self._kind(at) == SKIPPED and not self._is_rare(range(at, at + 1))

    def _is_a_verb(self, name: range) -> bool:
        """The last word of "it varies", "I bought a" and "penicillin gives me"."""
        last = name.stop - 1
        if self._kind(last) != SKIPPED or (len(name) == 1 and self._is_rare(name)):
            return False
        has_subject = len(name) == 1 and self._kind(last - 1) in ("who", "it", "person")
        return has_subject or self._kind(name.stop) in _AFTER_A_VERB or self._is(name.stop, "person_spoken_of")

    def _has_details(self, name: range) -> bool:
        following = name.stop + (self._kind(name.stop) in ("comma", "colon"))
        return self._kind(following) in ("value", NUMBER) and not self._is_listed(following)

    def _is_a_later_name(self, name: range) -> bool:
        is_invited = self._is_open and self._listing.is_inviting
        follows_another = is_invited and self._kind(name.start - 1) in ("value", NUMBER)
        return self._is_rare(name) and (follows_another or self._has_details(name))

    def _is_in_a_statement(self, name: range, is_rare: bool) -> bool:
        """ "The test showed", "my face swells up", "they make me wheeze"."""
        before, after = self._kind(name.start - 1), self._kind(name.stop)
        is_predicate = after == "verb" or (after not in _AFTER_A_NAME and self._kind(name.stop + 1) in ("", *_PARTING))
        is_subject = after in ("who", "who_is") or (before == "the" and is_predicate)
        return (is_subject and not is_rare) or self._is(name.start - 1, "person_spoken_of")

    def _is_added(self, name: range) -> bool:
        return self._kind(name.stop) == "also" and self._kind(0) == "and" and name.start == 1

    def _is_a_first_name(self, name: range, is_introduced: bool) -> bool:
        """The less the question invites a name, the more must show that this is one."""
        listing, is_rare, has_details = self._listing, self._is_rare(name), self._has_details(name)
        if self._is_in_a_statement(name, is_rare):
            return False
        if not self._is_open:
            return (has_details or (is_rare and is_introduced)) if listing.is_inviting else (has_details and is_rare)
        if listing.awaits_words:
            return self._is_cued or self._kind(name.start - 1) == "fix" or self._is_added(name)
        return listing.is_inviting or is_rare or (is_introduced and (listing.is_asked or has_details))

    def _named(self, name: range) -> list[Phrase]:
        if len(name) > _LONGEST_RARE and all(self._is_rare(range(at, at + 1)) for at in name):
            # A list that was spoken has no commas.
            return [phrase for at in name if self._is_naming(at) for phrase in self._named(range(at, at + 1))]
        start, end = self._phrases[name.start].start, self._phrases[name.stop - 1].end
        words = next(as_typed(self._text, self._words, [range(start, end)])).strip('.!?:()"')
        if tokenize(words) != self._words[start:end]:
            # It was typed with no space before what follows it.
            words = " ".join(self._words[start:end])
        if self._kind(name.start - 1) == NUMBER and not self._amount and self._phrases[name.start - 1].value.value != 1:
            words = singular(words)
        shortened = [own for own in self._listing.recorded if set(self._words[start:end]) < set(tokenize(own))]
        if len(set(shortened)) == 1 and self._kind(name.start - 1) in ("the", "remove"):
            return [as_value(self._key, shortened[0], start, end)]
        return [as_value(self._key, words, start, end, Doubt.UNLISTED)]
