"""Follows whom a reply about a family is speaking of, from one predication to the next."""

from dataclasses import replace

from ontovox.doubts import Doubt
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.frames import QUIET
from ontovox.language.bind.members.kinship import People, Person
from ontovox.language.bind.members.predications import Predication
from ontovox.language.utterance import ANOTHER, HEADS, NUMBER, PEOPLE, PLURAL, SIDED, Mention, Nominal
from ontovox.plan.items import ItemType
from ontovox.plan.kinship import FEMALE, HALF, MALE, SIDES, is_parent, other_side
from ontovox.plan.members import SEX

_BEFORE_SIDE = QUIET | {"in", "comma", "colon", "verb", "who", "who_is", "fix", "no", "it_is"}
_AFTER_SIDE = QUIET | {"comma", "colon", "there", "there_is", "verb", "who", "who_is"}


def gender_of(mention: Mention) -> str:
    if mention.kind == "pronoun":
        return str(mention.value)
    return next(iter(mention.classes & {FEMALE, MALE}), "") if mention.kind in ("who", "who_is") else ""


def _joined(subjects: list[Person], named: list[Person]) -> list[Person]:
    """ "Both parents: mum…" goes on to one of them."""
    new = [person for person in named if person not in subjects]
    return named if named and not new else subjects + new


def _may_rename(mention: Mention) -> bool:
    nominal = mention.value
    is_one = not nominal.plural and (nominal.count or 1) == 1 and nominal.determiner != "another"
    return is_one and nominal.is_the_speakers and bool(mention.polarity)


class Topics:
    def __init__(self, binder: MemberBinder, people: People, opening: list[Person], renames: bool) -> None:
        """With `renames`, a bare name says who the person in the `opening` topic is."""
        self._binder, self._reply, self._people, self._renames = binder, binder.reply, people, renames
        self.current = opening
        self.covered_sides: set[str] = set()
        self.sexed: list[Person] = []
        self._side = ""
        """The side that a sentence opened with, which holds for everybody in it."""
        self._picks: list[str] = []
        """How each of the last group was picked out, in turn."""

    def follow(self, predication: Predication) -> list[Person] | None:
        """The people whom a predication itself names or points at. None if it tells only who said something."""
        if predication.has("stop"):
            self._side = ""
        subjects: list[Person] = []
        pointed: list[Person] = []
        for mention in predication.mentions:
            if mention.kind == PEOPLE and self._is_teller(mention):
                return None
            if mention.kind == PEOPLE:
                subjects = _joined(subjects, self._name(predication, mention, subjects))
            elif mention.kind in SIDED:
                subjects += self._place(predication, mention)
            elif not subjects or self._reply.near(mention, 1).kind == "of_them":
                pointed = self._point(predication, mention) or pointed
                subjects = [person for person in subjects if person in self._people.all]
            self.current = subjects or pointed or self.current
            self._describe(mention)
        if len(subjects) > 1:
            self._people.group, self._picks = subjects, []
        return subjects or pointed

    def forget_side(self) -> None:
        """A side that was named for another matter does not hold for the people who follow."""
        self._side = ""

    def _is_teller(self, mention: Mention) -> bool:
        before = self._reply.near(mention, -1)
        if self._reply.near(mention, 1).kind != "tells" and before[:2] != ("tells", "before"):
            return False
        self._people.name(mention.value)[0].only_named = False
        return True

    def _point(self, predication: Predication, mention: Mention) -> list[Person]:
        """ "She", "they", "both", "two of them", and "one" and "the other" of a group."""
        people, following = self._people, self._reply.near(mention, 1)
        group = people.group
        gender = mention.value if mention.kind == "the" and following.kind in ("aged", "detail") else gender_of(mention)
        if gender in (FEMALE, MALE):
            found = people.pronoun(gender)
            self._binder.doubt_if(not found, Doubt.WHOSE)
            return found
        if gender == PLURAL and following.kind != "seen" and following.value != "onset":
            return group
        if mention.kind == "both" and len(people.all) == 2 and len(self.current) == 1:
            is_of_people = following.kind in ("with", "verb", *HEADS) and predication.clause.verb != "was"
            is_of_people |= self._reply.near(mention, 1, QUIET | {"in"}).kind in SIDED
            self._binder.doubt_if(is_of_people, Doubt.WHOSE)
            return list(people.all) if is_of_people else []
        if following.kind == "of_them" and mention.kind in (NUMBER, "one") and not any(p.slots for p in group):
            count = mention.value.value if mention.kind == NUMBER else 1
            self._binder.use(mention)
            return people.keep_of_group(count) if count in range(1, len(group) + 1) else []
        return self._pick(mention) if mention.kind in ("one", "first_one", "next_one") else []

    def _pick(self, mention: Mention) -> list[Person]:
        group = self._people.group
        if self._reply.near(mention, -1).kind in ("describing", "another"):
            return []
        if mention.kind == "first_one" and self._picks[:1] != ["next_one"]:
            self._picks = []
        is_among = any(person in group for person in self.current) or not self._is_one_more(mention)
        picked = group[len(self._picks) :][:1] if is_among else []
        if picked:
            self._picks.append(mention.kind)
        elif self._is_one_more(mention):
            picked = [self._people.another(self.current[0])]
        if picked:
            self._binder.doubts.add(Doubt.WHICH)
            self._binder.use(mention)
        return picked

    def _is_one_more(self, mention: Mention) -> bool:
        """ "One aunt had asthma, and the other had gout"."""
        last, following = next(iter(self.current), None), self._reply.near(mention, 1, QUIET | {"also"})
        if mention.kind == "one" or not (last and last.kin) or last is self._people.speaker:
            return False
        if mention.kind == "first_one" and last.rank != -1:
            return False
        if following.value in ("had", "have"):
            return True
        is_counted = any(each.kind == PEOPLE and each.value.count for each in self._reply.mentions)
        is_told_of = mention.value == ANOTHER or following.kind in HEADS | {"place"}
        return (is_counted or last.rank is not None) and is_told_of and following.value != "was"

    def _name(self, predication: Predication, mention: Mention, subjects: list[Person]) -> list[Person]:
        binder, nominal, before = self._binder, mention.value, self._reply.near(mention, -1, QUIET | {"also"})
        binder.use(mention)
        earlier = self._reply.near(mention, -1, QUIET | {"and", "or"})
        if subjects and before.kind in ("and", "or") and earlier.kind == PEOPLE and earlier.value.steps[1:]:
            nominal = self._with_shared_owner(nominal, earlier.value)
        if nominal.steps and not self.current and self._is_shared_parent(mention):
            return []
        if nominal.steps and (self._names_side(mention, before) or self._says_who(predication, mention, subjects)):
            return self.current if subjects or mention.polarity else []
        is_object = before.kind in ("with", "skipped") and self._reply.near(mention, 1).kind != "verb"
        named = self._people.name(nominal, as_subject=not (is_object and self.current))
        if is_object and self.current:
            named[0].only_named = False
            binder.doubts.add(Doubt.WHOSE)
            return []
        # In "my mum had a son with…" he is not the speaker's.
        binder.doubt_if(
            before.value in ("had", "have") and self.current and predication.clause.subject != "first", Doubt.WHOSE
        )
        if self._side:
            self._people.put_on_side(named, self._side)
        return named

    def _is_shared_parent(self, mention: Mention) -> bool:
        """ "We share a mother but not a father" gives the side of somebody who is yet to be named."""
        nominal, kin = mention.value, mention.value.route()[0]
        if not (kin and kin.side and is_parent(kin)):
            return False
        if nominal.determiner in ("same", "another") and self._reply.near(mention, 1).kind != "verb":
            is_shared = (nominal.determiner == "same") == bool(mention.polarity)
            self._side = kin.side if is_shared else other_side(kin.side)
            return True
        return bool(self._side) and nominal.is_indefinite and not mention.polarity

    def _with_shared_owner(self, nominal: Nominal, earlier: Nominal) -> Nominal:
        """ "My wife's mother and sister" are both the wife's."""
        if nominal.owner or nominal.determiner:
            return nominal
        self._binder.doubts.add(Doubt.WHOSE)
        return replace(nominal, steps=earlier.steps[:-1] + nominal.steps, owner=earlier.owner)

    def _names_side(self, mention: Mention, before: Mention) -> bool:
        """A parent may be named only for their side: when that was asked, or in "same father" and "through mum"."""
        binder, nominal, kin = self._binder, mention.value, mention.value.route()[0]
        if not (kin and kin.side and is_parent(kin) and len(self.current) == 1):
            return False
        own, side = self.current[0].kin, kin.side
        if binder.part and binder.part.type is ItemType.SIDE and self._reply.kinds.isdisjoint({*HEADS, "place"}):
            binder.doubt_if(not mention.polarity, Doubt.INFERRED)
            if mention.polarity is not None and self._reply.kinds.isdisjoint({"or", "unknown"}):
                self._people.put_on_side(self.current, side if mention.polarity else other_side(side), overrule=True)
            return True
        is_shared = bool(own and own.across == HALF) and (
            nominal.determiner in ("same", "another") or before.kind == "in"
        )
        # The parent whom a half-aunt shares is a grandparent, and so tells nothing of the side.
        if "by_way_of" in before.classes or (is_shared and own and not own.up):
            self._people.put_on_side(self.current, other_side(side) if nominal.determiner == "another" else side, True)
        return is_shared or "by_way_of" in before.classes

    def _says_who(self, predication: Predication, mention: Mention, subjects: list[Person]) -> bool:
        """Take "(my dad's mum)" or "she's my cousin" as more about the person just spoken of."""
        nominal, binder = mention.value, self._binder
        if len(self.current) != 1 or self._people.speaker in self.current or not _may_rename(mention):
            return False
        person, kin = self.current[0], nominal.route()[0]
        is_said = self._reply.is_equated(mention) or self._renames
        is_beside = len(nominal.steps) > 1 and self._reply.near(mention, -1, QUIET | {"comma", "colon"}).kind == PEOPLE
        is_answer = binder.part and not subjects and self._reply.near(mention, -1).kind in ("", "comma")
        fits = kin and (person.kin.fits(kin) if person.kin else not person.outsider)
        is_forced = self._renames or (is_said and any(map(gender_of, predication.mentions)))
        if not (is_forced or (fits and (is_said or is_beside or is_answer))):
            return False
        binder.doubt_if(not fits, Doubt.CORRECTED)
        person.rename(kin, nominal.words)
        return True

    def _place(self, predication: Predication, mention: Mention) -> list[Person]:
        """A side is that of the people just named, or of those to come, or one that has nobody more."""
        binder, people, last = self._binder, self._people, self._people.last_side
        side = {"same": last, "other": other_side(last) if last else ""}.get(mention.value, mention.value)
        before, onward = self._reply.near(mention, -1, _BEFORE_SIDE), self._reply.near(mention, 1, _AFTER_SIDE)
        if side not in SIDES:
            return self._on_both_sides(predication, mention, before)
        binder.use(mention)
        if not mention.polarity or (onward.kind in ("none", "nobody", "no", "normal") and before.kind != PEOPLE):
            self.covered_sides.add(side)
        elif self.current and (before.kind == PEOPLE or onward.kind != PEOPLE):
            binder.doubt_if(any(is_parent(person.kin) for person in self.current) and not binder.part, Doubt.WHOSE)
            people.halve(self.current)
            people.put_on_side(
                self.current, side, bool(binder.part or binder.is_checking or binder.objects or self._reply.has("fix"))
            )
        else:
            self._side = people.last_side = side
        return []

    def _on_both_sides(self, predication: Predication, mention: Mention, before: Mention) -> list[Person]:
        """ "An aunt on each side" is two aunts."""
        if mention.value != "both" or (before.kind not in (PEOPLE, "one") and mention.polarity):
            return []
        self._binder.use(mention)
        if not mention.polarity:
            return []
        self._binder.doubts.add(Doubt.INFERRED)
        pair = self._people.group if before.kind == "one" else self.current
        if len(pair) == 1 and before.kind == PEOPLE:
            pair = pair + self._people.name(replace(before.value, determiner="another"))
        for person, side in zip(pair, SIDES, strict=False):
            self._people.put_on_side([person], side)
        return pair if predication.subjects else []

    def _describe(self, mention: Mention) -> None:
        """That somebody is no blood kin, or the sex that a relation such as cousin leaves open."""
        binder = self._binder
        if mention.kind == "not_blood" and self.current:
            binder.use(mention)
            binder.doubt_if(len(self.current) > 1, Doubt.WHOSE)
            for person in self.current:
                person.outsider = person is not self._people.speaker
        if mention.kind != "sexed" or len(self.current) != 1:
            return
        person, is_denied = self.current[0], self._reply.near(mention, -1).kind == "not"
        if person.kin and person.kin._replace(sex=None).relation:
            sex = mention.value if not is_denied else FEMALE if mention.value == MALE else MALE
            is_answer = binder.asks_for(SEX) and not is_denied and person.gender in (None, sex)
            binder.doubt_if(not is_answer, Doubt.INFERRED)
            binder.use(mention)
            person.kin = person.kin._replace(sex=sex)
            self.sexed.append(person)
