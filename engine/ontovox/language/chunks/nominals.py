"""Finds the phrases that name people: "my mum's older sister", "two aunts", "the son of her brother"."""

from dataclasses import dataclass, replace

from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking.choices import Relatives
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, SELF, SIDES, Kin

PEOPLE, SIDE_OF = "people", "side_of"
MOST_AT_ONCE = 12
MOST_MENTIONED = 60
"""A reply that names more members is not understood."""
_MOST_MODIFIERS = 8
_BEFORE_KIN = frozenset({"adjective", "half", "great", "lineage", "not_blood", "another", "same", "describing"})
_DETERMINERS = frozenset({"owner", "the", "a", "both", NUMBER, "any", "another"})
_DESCRIBING = frozenset({"who", "who's", "that"})
_OPENS_NAMING = _DETERMINERS | _BEFORE_KIN | {"kin", "person", "skipped"}


@dataclass(slots=True)
class Naming:
    """One phrase that names one or more people."""

    steps: list[Kin | None]
    """From the owner outward. None is a step to somebody who is not blood kin."""
    words: str = ""
    owner: str = ""
    """"my", or the gender of a pronoun that must be resolved."""
    count: int = 1
    uncounted: bool = False
    """A plural with no number."""
    both: bool = False
    general: bool = False
    """Named only as a relative."""
    side: str | None = None
    indefinite: bool = False
    another: bool = False
    same: bool = False
    plural_form: bool = False

    def route(self, start: Kin | None = SELF) -> tuple[Kin | None, bool]:
        """Who it is, and whether that is certain. None is somebody who is not blood kin."""
        kin, certain = start, True
        for position, step in enumerate(self.steps):
            if kin is None or step is None:
                return None, True
            kin, sure = kin.then(step)
            kin = kin._replace(side=self.side) if self.side and kin.has_side and not kin.side and not position else kin
            certain &= sure
        return kin, certain


class PeopleFinder:
    def __init__(self, relatives: Relatives, vocabulary: Vocabulary, phrases: list[Phrase], marked: list[str]) -> None:
        self._relatives = relatives
        self._concepts = vocabulary.concepts
        self._phrases = phrases
        self._marked = marked
        """The reply's words with their apostrophes, which tell "sister's had" from "sisters had"."""

    def joined(self) -> list[Phrase]:
        """The phrases, with each naming of people, or of a side of the family, made into one."""
        phrases, found, at = self._phrases, [], 0
        while at < len(phrases):
            if phrases[at].kind not in _OPENS_NAMING or not (parsed := self._naming(at)):
                found.append(phrases[at])
                at += 1
                continue
            naming, end = self._through_having(*parsed)
            kind: str = PEOPLE
            value: object = naming
            if self._kind(end) == "side" and (kin := naming.route()[0]) and kin.side and naming.owner in ("", "my"):
                kind, value, end = SIDE_OF, kin.side, end + 1
            naming.words = " ".join(self._marked[phrases[at].start : phrases[end - 1].end])
            end = self._past_shared_parent(naming, end)
            found.append(Phrase(kind, value, phrases[at].start, phrases[end - 1].end))
            at = end
        return found

    def _through_having(self, owner: Naming, end: int) -> tuple[Naming, int]:
        """ "My mum has a half-sister who…" names my mum's half-sister."""
        has = self._kind(end) == "verb" and self._phrases[end].value in ("have", "had")
        if has and owner.count == 1 and (owned := self._naming(end + 1)):
            naming, after = owned
            if naming.indefinite and self._word(after) in _DESCRIBING:
                return replace(naming, steps=owner.steps + naming.steps, owner=owner.owner, side=owner.side), after
        return owner, end

    def _past_shared_parent(self, naming: Naming, end: int) -> int:
        """In "my mum's half-sister, same father" he is a grandfather, and says nothing of the side."""
        kin = naming.route()[0]
        if not (kin and kin.up and kin.across == HALF):
            return end
        at = end + (self._kind(end) == "comma")
        is_linked = self._kind(at) in ("in", "with") or self._word(at) in word_class("by_way_of")
        if not (parsed := self._naming(at + is_linked)):
            return end
        parent, after = parsed
        is_theirs = parent.same or parent.another or (is_linked and parent.owner in (FEMALE, MALE))
        if not is_theirs or [step[:3] for step in parent.steps if step] != [(1, "", 0)]:
            return end
        after += self._kind(after) == "side"
        return after + (at > end and self._kind(after) == "comma")

    def _kind(self, at: int) -> str:
        return self._phrases[at].kind if at < len(self._phrases) else ""

    def _word(self, at: int) -> str:
        return self._marked[self._phrases[at].end - 1] if at < len(self._phrases) else ""

    def _naming(self, at: int) -> tuple[Naming, int] | None:
        naming = Naming([])
        counted, last = False, at + _MOST_MODIFIERS
        while self._kind(at) in _DETERMINERS or (self._word(at) == "of" and (counted or naming.both)):
            if at > last:
                return None
            phrase = self._phrases[at]
            if phrase.kind == NUMBER:
                number = phrase.value.value
                if phrase.value.unit or type(number) is not int or not 0 < number <= MOST_AT_ONCE or self._is_age(at):
                    return None
                naming.count, naming.indefinite = (naming.count, False) if counted else (number, not naming.owner)
                counted = True
            elif self._word(at) == "couple" or self._marked[phrase.start : phrase.end][1:2] == ["couple"]:
                naming.count, counted = 2, True
            naming.both |= phrase.kind == "both" and self._word(at) == "both"
            naming.another |= phrase.kind == "another" or self._word(at) == "another"
            naming.indefinite |= phrase.kind == "a"
            naming.owner = phrase.value if phrase.kind == "owner" else naming.owner
            at += 1
        if not (end := self._chain(naming, at)):
            return None
        if self._word(end) == "of" and self._kind(end + 1) in ("owner", "the") and (inner := self._naming(end + 1)):
            owner, end = inner
            naming = replace(naming, steps=owner.steps + naming.steps, owner=owner.owner, side=owner.side)
        if naming.plural_form and not counted:
            naming.count, naming.uncounted = 2, not naming.both
        return naming, end

    def _is_age(self, at: int) -> bool:
        """A number counts people only straight before them: not in "at six my son"."""
        return self._kind(at + 1) in ("owner", "the", "a") or (
            at > 0 and self._word(at - 1) in word_class("before_age")
        )

    def _chain(self, naming: Naming, at: int) -> int:
        """Read kin terms that own one another, and return where they end, or 0 if there are none."""
        end = 0
        while True:
            start = at
            while at - start < _MOST_MODIFIERS and (self._kind(at) in _BEFORE_KIN or self._is_attributive(at)):
                at += 1
            if self._kind(at) != "kin":
                return end
            self._add_step(naming, self._phrases[start:at], at)
            word, at = self._word(at), at + 1
            while self._word(at) in word_class("by_law") and self._kind(at) != "skipped":
                naming.steps[-1], word, at = None, self._word(at), at + 1
            end = at
            ends_in_s = word.endswith("s") and word not in word_class("singular_in_s")
            naming.plural_form = (ends_in_s and "'" not in word) or word.endswith(tuple(word_class("irregular_plural")))
            if not ends_in_s:
                return end

    def _is_attributive(self, at: int) -> bool:
        """The "twin" of "twin sister"."""
        return self._word(at) in word_class("attributive") and self._kind(at + 1) == "kin"

    def _add_step(self, naming: Naming, modifiers: list[Phrase], at: int) -> None:
        concept = self._concepts[self._phrases[at].value]
        step = self._relatives.kin.get(concept)
        naming.general = concept in self._relatives.general
        for modifier in modifiers:
            naming.another |= modifier.kind == "another"
            naming.same |= modifier.kind == "same"
            if modifier.kind == "lineage" and modifier.value in SIDES:
                naming.side = modifier.value
            elif modifier.kind == "not_blood" or step is None:
                step = None
            elif modifier.kind == "half" and step.across == FULL:
                step = step._replace(across=HALF)
            elif modifier.kind == "great":
                step = step._replace(up=step.up + 1) if step.up else step._replace(down=step.down + 1)
            elif modifier.kind == "adjective" and modifier.value and not step.sex:
                step = step._replace(sex=modifier.value)
        naming.steps.append(step)
