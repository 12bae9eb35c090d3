"""Reads one recorded value put in the place of another: "change 50 to 52", "swap my mum for my gran"."""

from collections.abc import Iterator, Mapping, Sequence

from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.outline import LINKING, Outline
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.meaning import MemberUpdate, Value
from ontovox.plan.members import RELATION, SIDE, Member

_BEFORE = LINKING | {PEOPLE, "aged", "finding", "detail", "onset", "hedge", "trouble", "skipped"}
""" "Change" is matched as a trouble, and other such verbs are skipped, so a substitution is only offered."""


class Substitutions:
    def __init__(self, members: Sequence[Mapping[str, Value]], entries: Entries, vocabulary: Vocabulary) -> None:
        self._members = members
        self._entries = entries
        self._vocabulary = vocabulary

    def read(self, outline: Outline) -> MemberUpdate | None:
        if len(outline.rest) < 3:
            return None
        *before, old, link, new = outline.rest
        kinds = {phrase.kind for phrase in before}
        # "Sorry, she was 50 to 55" gives a range.
        is_ordered = "trouble" in kinds or (
            "verb" not in kinds and ("skipped" in kinds or bool(outline.named and outline.objects))
        )
        if not is_ordered or link.kind not in ("in", "with") or not kinds <= _BEFORE:
            return None
        owners = [phrase for phrase in (*before, old) if phrase.kind == PEOPLE]
        positions = [p for p in range(len(self._members)) if all(self._is(p, owner) for owner in owners)]
        found = [sketch for position in positions for sketch in self._changes(position, old, new)]
        return found[-1] if found else None

    def _is(self, position: int, phrase: Phrase) -> bool:
        member, kin = self._members[position], phrase.value.route()[0]
        return bool(isinstance(member, Member) and member.kin and kin and member.kin.fits(kin))

    def _changes(self, position: int, old: Phrase, new: Phrase) -> Iterator[MemberUpdate]:
        if old.kind == new.kind == PEOPLE and (kin := new.value.route()[0]) and kin.is_close:
            yield MemberUpdate({RELATION: kin.relation} | ({SIDE: kin.side} if kin.side else {}), position=position)
        key, was, now = self._entries.something.item, self._kind(old), self._kind(new)
        for entry in self._members[position].get(self._entries.item.name) or ():
            if was and now and entry.get(key) == was:
                yield MemberUpdate(
                    parts=[MemberUpdate({key: was}, withdrawn=True), MemberUpdate({key: now})], position=position
                )
            for part in self._entries.numbers if old.kind == new.kind == NUMBER else ():
                if entry.get(part.name) == old.value.value:
                    kind = {key: entry[key]} if entry.get(key) else {}
                    yield MemberUpdate(parts=[MemberUpdate(kind | {part.name: new.value.value})], position=position)

    def _kind(self, phrase: Phrase) -> Value:
        if phrase.kind == "place":
            told = self._entries.thing_in(self._vocabulary.concepts[phrase.value])
        elif phrase.kind == "finding":
            told = self._entries.thing(self._vocabulary.concepts_of(phrase)[0])
        else:
            told = self._entries.listed_value(phrase) if phrase.kind == "value" else None
        return told.value if told else None
