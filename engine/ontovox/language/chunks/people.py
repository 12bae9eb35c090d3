"""The nominals that name people: "my mum's older sister", "two aunts", "the son of her brother"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from ontovox.language.chunks.nominals import MOST_MODIFIERS, NominalFinder, owned_by
from ontovox.language.lexicon.english import word_class
from ontovox.language.phrases import kinds_of, nearest, phrase_at
from ontovox.language.utterance import ANOTHER, BREAKS, HEADS, NUMBER, PEOPLE, SIDE_OF, Nominal, Phrase, Role
from ontovox.linking.choices import Relatives
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, SIDES, is_parent
from ontovox.plan.units import TIMES

_BEFORE_KIN = frozenset({"adjective", "half", "great", "lineage", "not_blood", "another", "same", "describing"})
_OPENING = _BEFORE_KIN | {"the", "a", "both", "any", "kin", "skipped", NUMBER}
_PRESENT_BE = frozenset({"present_be"})
_BEFORE_SPEAKER = frozenset({"", "stop", "comma", "and", "but", "it_is", "not", "yes", "no", "only", "also", "fix"})
_BEFORE_A_SUBJECT = frozenset({"", "stop", "comma", "colon", "and", "but", "so"})
_AFTER_A_SUBJECT = frozenset({"verb", "death"})
_ELLIPTICAL = HEADS | {"place", "in", "aged"}


class PeopleFinder(NominalFinder):
    def __init__(
        self, phrases: Sequence[Phrase], marked: Sequence[str], relatives: Relatives, concepts: Mapping[str, str]
    ) -> None:
        super().__init__(phrases, marked)
        self._relatives = relatives
        self._concepts = concepts
        self._last_kin = max((at for at, phrase in enumerate(phrases) if phrase.kind == "kin"), default=-1)

    def take(self, at: int) -> tuple[list[Phrase], int] | None:
        phrase = self.phrases[at]
        if at <= self._last_kin and phrase.kind in _OPENING and (parsed := self._person(at)):
            nominal, end = self._through_having(*parsed)
            kin = nominal.route()[0]
            if kin and kin.side and nominal.is_the_speakers and (after := self._past_side(at, end)):
                return [self.whole(SIDE_OF, kin.side, at, after)], after
            nominal.words = " ".join(self.marked[phrase.start : self.phrases[end - 1].end])
            end = self._past_shared_parent(nominal, end)
            return [self.whole(PEOPLE, nominal, at, end), *self._contracted_verb(end)], end
        if phrase.kind in ("the", "another") and (picked := self._one_of_them(at)):
            return picked
        if phrase.kind in ("deny", "absent") and self._tells_of_recovery(at):
            return [phrase._replace(kind="filler", value="")], at + 1
        if phrase.kind == NUMBER and self.marked[phrase.start].startswith("'"):
            return [phrase._replace(value=phrase.value._replace(role=Role.YEAR))], at + 1
        if phrase.kind == "person":
            outsider = Nominal([None], " ".join(self.marked[phrase.start : phrase.end]))
            return [phrase._replace(kind=PEOPLE, value=outsider)], at + 1
        if phrase.kind in ("who", "filler") and self._is_speaker(at):
            return [phrase._replace(kind=PEOPLE, value=Nominal(owner="my"))], at + 1
        return ([self._by_itself(at)], at + 1) if phrase.kind in ("pronoun", "the", "adjective") else None

    def _one_of_them(self, at: int) -> tuple[list[Phrase], int] | None:
        """ "Another" and "the younger" stand for a relative, where they open what is said of one."""
        is_ranked = self.kind(at) == "the" and self.is_word(at + 1, "by_birth")
        if not (is_ranked or self.kind(at) == "another"):
            return None
        end = at + 1 + is_ranked
        end += self.is_word(end, "number_pronoun")
        opens = nearest(self.phrases, at, -1, {"filler"}).kind in _BEFORE_A_SUBJECT
        following = nearest(self.phrases, end - 1, 1, {"filler", "also"}).kind
        is_subject = following in _AFTER_A_SUBJECT or (following in _ELLIPTICAL and (is_ranked or self._counted(at)))
        if not (opens and is_subject and (is_ranked or "kin" in kinds_of(self.phrases[:at]))):
            return None
        return [self.whole("first_one" if self.is_word(at + 1, "elder") else "next_one", ANOTHER, at, end)], end

    def _counted(self, before: int) -> bool:
        """After "one sister" or "two aunts", "another at 50" is a relative and not a second illness."""
        named = (self._person(at) for at in range(before) if self.kind(at) == NUMBER)
        return any(found and found[0].count for found in named)

    def _tells_of_recovery(self, at: int) -> bool:
        """Somebody who has been "clear of it for ten years" has had it."""
        onward = list(takewhile(lambda phrase: phrase.kind not in BREAKS | {"kin"}, self.phrases[at + 1 :]))
        is_dated = any("ever_since" in p.classes or (p.kind == NUMBER and p.value.unit in TIMES) for p in onward)
        return is_dated and "rid" in self.phrases[at].classes

    def _contracted_verb(self, end: int) -> list[Phrase]:
        """The "is" of "my cousin's 48"."""
        is_verb = self.word(end - 1).endswith("'s") and self.kind(end) == NUMBER
        return [self.phrases[end - 1]._replace(kind="verb", value="be", classes=_PRESENT_BE)] if is_verb else []

    def _past_side(self, start: int, end: int) -> int:
        """Once a side has been spoken of, "my father's" is one too. 0 if no side is named."""
        if self.kind(end) == "side":
            return end + 1
        is_whole = self.kind(end) in ("", "stop", "comma") or (self.kind(start - 1), self.kind(end)) == ("in", "a")
        is_elided = is_whole and self.word(end - 1).endswith("'s")
        return end if is_elided and any(phrase.kind in ("side", "lineage") for phrase in self.phrases) else 0

    def _is_speaker(self, at: int) -> bool:
        """The speaker is a nominal where a relative could stand: "my mum and I", "me and my mum", "that was me"."""
        phrase, before = self.phrases[at], nearest(self.phrases, at, -1, {"filler"})
        if phrase.kind == "who":
            is_joined = before.kind == "and" and self.kind(at - 2) == "kin" and self.kind(at + 1) in ("verb", "both")
            return is_joined and "speaker" in phrase.classes
        stands = before.kind in _BEFORE_SPEAKER or before.value in ("be", "was") or "like" in before.classes
        return phrase.value == "speaker" and stands and not self._follows_speaker(at)

    def _by_itself(self, at: int) -> Phrase:
        """What a word that may start a nominal is when it does not."""
        phrase, before, following = self.phrases[at], self.kind(at - 1), phrase_at(self.phrases, at + 1)
        if phrase[:2] == ("pronoun", "speaker") and (before == "in" or following.value == "had"):
            # "An aunt of mine" and "mine had it" are of somebody else.
            return phrase._replace(kind="filler", value="")
        if phrase[:2] == ("the", MALE) and following.kind in ("verb", "not"):
            return phrase._replace(kind="pronoun")
        if phrase.kind != "adjective":
            return phrase
        # The "baby" of "had a baby" is somebody.
        is_noun = before == "a" and following.kind not in HEADS
        return phrase._replace(kind="describing" if following.kind == "place" else "skipped" if is_noun else "filler")

    def _follows_speaker(self, at: int) -> bool:
        """The "myself" of "I've had it too, myself" only stresses."""
        return self.is_word(at, "stress") and any("speaker" in phrase.classes for phrase in self.phrases[:at])

    def _through_having(self, owner: Nominal, end: int) -> tuple[Nominal, int]:
        """ "My mum has a half-sister who…" names my mum's half-sister."""
        has = self.kind(end) == "verb" and self.phrases[end].value in ("have", "had")
        if has and (owner.count or 1) == 1 and (owned := self._person(end + 1)):
            nominal, after = owned
            if nominal.is_indefinite and (self.is_word(after, "describing_somebody") or self.kind(after) == "with"):
                return owned_by(nominal, owner), after
        return owner, end

    def _past_shared_parent(self, nominal: Nominal, end: int) -> int:
        """In "my mum's half-sister, same father" he is a grandfather, and says nothing of the side."""
        kin = nominal.route()[0]
        if not (kin and kin.up and kin.across == HALF):
            return end
        at = end + 1 if self.kind(end) == "comma" else end
        is_linked = self.kind(at) in ("in", "with")
        if not (parsed := self._person(at + 1 if is_linked else at)):
            return end
        parent, after = parsed
        is_theirs = parent.determiner in ("same", "another") or (is_linked and parent.owner in (FEMALE, MALE))
        if not is_theirs or not is_parent(parent.route()[0]):
            return end
        after += 1 if self.kind(after) == "side" else 0
        return after + 1 if at > end and self.kind(after) == "comma" else after

    def _person(self, at: int) -> tuple[Nominal, int] | None:
        nominal, at = self.determiners(at)
        if nominal.determiner == "another" and self.is_word(at, "of") and (inner := self._person(at + 1)):
            # "Another of my uncles" is one.
            return replace(inner[0], determiner="another", count=nominal.count or 1), inner[1]
        if not (end := self._chain(nominal, at)):
            return None
        if self.is_word(end, "of") and self.kind(end + 1) == "the" and (inner := self._person(end + 1)):
            return owned_by(nominal, inner[0]), inner[1]
        return nominal, end

    def _chain(self, nominal: Nominal, at: int) -> int:
        """Read kin terms that own one another, and return where they end, or 0 if there are none."""
        end = 0
        while True:
            start = at
            while at - start < MOST_MODIFIERS and (self.kind(at) in _BEFORE_KIN or self._is_attributive(at)):
                at += 1
            if self.kind(at) != "kin":
                return end
            self._add_step(nominal, self.phrases[start:at], at)
            word, at = self.word(at), at + 1
            while self.is_word(at, "by_law") and self.kind(at) != "skipped":
                nominal.steps[-1], word, at = None, self.word(at), at + 1
            end = at
            ends_in_s = word.endswith("s") and word not in word_class("singular_in_s")
            nominal.plural = (ends_in_s and "'" not in word) or word.endswith(tuple(word_class("irregular_plural")))
            if not ends_in_s:
                return end
            if self._counts_the_next(nominal, at):
                nominal.count, at = nominal.count or self.phrases[at].value.value, at + 1

    def _counts_the_next(self, owner: Nominal, at: int) -> bool:
        """The "two" of "my mum's two sisters". Only a parent is sure to own anybody without an apostrophe."""
        last = owner.steps[-1]
        owns = self.word(at - 1).endswith("'s") or (is_parent(last) and bool(last and last.sex))
        return owns and self.kind(at) == NUMBER and self.is_count(at) and self._person(at + 1) is not None

    def _is_attributive(self, at: int) -> bool:
        """The "twin" of "twin sister"."""
        return self.is_word(at, "attributive") and self.kind(at + 1) == "kin"

    def _add_step(self, nominal: Nominal, modifiers: Sequence[Phrase], at: int) -> None:
        concept = self._concepts[self.phrases[at].value]
        step = self._relatives.kin.get(concept)
        nominal.general, nominal.rank = concept in self._relatives.general, None
        noun = self.marked[self.phrases[at].end - 1]
        nominal.sex = (
            step.sex if step else next((sex for sex in (FEMALE, MALE) if noun in word_class(f"{sex}_noun")), None)
        )
        for modifier in modifiers:
            if modifier.classes & {"elder", "younger"}:
                nominal.rank = 0 if "elder" in modifier.classes else -1
            elif modifier.kind in ("another", "same"):
                nominal.determiner = modifier.kind
            elif modifier.kind == "lineage" and modifier.value in SIDES:
                nominal.side = modifier.value
            elif modifier.kind == "not_blood" or step is None:
                step = None
            elif modifier.kind == "half" and step.across == FULL:
                step = step._replace(across=HALF)
            elif modifier.kind == "great":
                step = step._replace(up=step.up + 1) if step.up else step._replace(down=step.down + 1)
            elif modifier.kind == "adjective" and modifier.value and not step.sex:
                step = step._replace(sex=modifier.value)
        nominal.steps.append(step)


def with_sexes(
    phrases: Sequence[Phrase], words: Sequence[str], sexes: Mapping[tuple[str, ...], str], is_asked: bool
) -> list[Phrase]:
    """ "A male cousin", "my cousin is a man", or an answer. Elsewhere the word is left as it is."""
    found = list(phrases)
    for at, phrase in enumerate(phrases):
        if phrase.kind not in ("value", "kin") or not (sex := sexes.get(tuple(words[phrase.start : phrase.end]))):
            continue
        before = nearest(phrases, at, -1, {"a", "filler", "not", "hedge"})
        subject = before if before.kind == "who_is" else nearest(phrases, at, -1, {"a", "filler", "not", "verb"})
        is_said = before.kind == "who_is" or before[:2] in (("verb", "be"), ("verb", "was"))
        if words[phrase.start] == sex and phrase_at(phrases, at + 1).kind in _BEFORE_KIN | {"kin", "finding"}:
            found[at] = phrase._replace(kind="adjective", value=sex)
        elif (is_said and phrase.kind == "value" and subject.value != "first") or (is_asked and before.kind != "the"):
            found[at] = phrase._replace(kind="sexed", value=sex)
    return found
