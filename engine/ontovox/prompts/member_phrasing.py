"""Words for the members of collections, and the questions about them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ontovox.catalogue import pattern, say, table, words
from ontovox.inflection import plural, singular, with_article
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import SIDES
from ontovox.plan.members import AGE, DEAD, RELATION, SEX, SIDE, SUBJECT, TWIN, TWIN_OF, Member, Roster
from ontovox.plan.scopes import Path
from ontovox.prompts.phrasing import Phrasing, alternatives, capitalised, listed, yes_or_no

_LONGEST_NAME = 50
_DOSE_UNITS = ("mg", "mcg")
_ORDINALS = words("nouns.ordinals")
_COUNTS = words("lives.counts")
_PLAINLY_PLURAL = pattern("nouns.plainly_plural")


def one_of(collection: Item) -> str:
    """ "relative", of `relatives`"""
    return singular(collection.name.replace("_", " "))


def relation_name(relation: str) -> str:
    return relation.replace("_", "-")


def removal(names: list[str]) -> str:
    return say("member_changes.left_out", names=listed(names)) if names else ""


def _aside(member: str, life: str) -> str:
    return say("lives.aside", member=member, life=life) if life else member


def _own_name(item: Item, member: Member) -> str:
    """The text that names a member is quoted, since it may be any words at all."""
    is_text = item.key is not None and item.key.type is ItemType.TEXT and member.get(item.key_name)
    return say("members.quoted", words=member[item.key_name]) if is_text else ""


def _may_be_uncounted(item: Item) -> bool:
    has_amount = any(part.type is ItemType.QUANTITY for part in item.members.values())
    return has_amount or bool(item.key and item.key.takes_any_words)


def _is_of_a_dose(item: Item, part: Item) -> bool:
    """What is taken in doses is said as people say it: "aspirin, 75 mg, once a day"."""
    amounts = [each for each in item.members.values() if each.type is ItemType.QUANTITY or each.unit in _DOSE_UNITS]
    return part in amounts or (bool(amounts) and part.type is ItemType.CHOICE)


def _paired(item: Item, before: Roster, after: Roster) -> dict[int, int]:
    """For each member that stays, its old position by its new one: unchanged, or of its kind, or in its place."""
    key, pairs = item.key_name, dict[int, int]()
    tests: tuple[Callable[[int, int], bool], ...] = (
        lambda old, new: before[old] == after[new] and (old == new or len(before) != len(after)),
        lambda old, new: before[old] == after[new],
        lambda old, new: before[old].get(key) == after[new].get(key),
        lambda old, new: old == new,
    )
    for is_same in tests:
        free = [old for old in range(len(before)) if old not in pairs.values()]
        for new in (new for new in range(len(after)) if new not in pairs):
            if (old := next((old for old in free if is_same(old, new)), None)) is not None:
                pairs[new] = old
                free.remove(old)
    return pairs


class MemberPhrasing:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model = model
        self._phrasing = phrasing

    def name(self, item: Item, member: Member) -> str:
        """ "your maternal aunt", "the aspirin" """
        owner = self._phrasing.person["whose"]
        if words := _own_name(item, member):
            return words if len(words) <= _LONGEST_NAME else say("nouns.the", noun=one_of(item))
        return (
            f"{owner} {self._noun(item, member)}" if item.is_family else say("nouns.the", noun=self._kind(item, member))
        )

    def _noun(self, item: Item, member: Member) -> str:
        if not (item.is_family and (kin := member.kin)):
            return one_of(item) if item.is_family else self._kind(item, member)
        side = kin.side if kin[:3] != (1, "", 0) else None
        return " ".join(filter(None, [side, member.get(SEX), relation_name(member[RELATION])]))

    def describe(self, item: Item, members: Sequence[Member]) -> str:
        """ "your mother had asthma at 12; your sister had eczema" """
        if not members:
            return say("brief.denied", name=self._phrasing.bare(item.path))
        if item.mirrors:
            return say("members.own_history", entries=listed([self._entry(item, member) for member in members]))
        if item.rest_of:
            return self._of_the_rest(item, members)
        if item.is_family:
            return "; ".join(self._member(item, member) for member in members)
        if any(self._member(item, member) != self._kind(item, member) for member in members):
            return "; ".join(self.indefinite(item, member) for member in members)
        runs = [list(run) for _, run in groupby(members, lambda member: self._kind(item, member))]
        return listed(
            [
                f"{len(run)} {plural(self._kind(item, run[0]))}" if run[1:] else self.indefinite(item, run[0])
                for run in runs
            ]
        )

    def _of_the_rest(self, item: Item, members: Sequence[Member]) -> str:
        """ "your father (aged 82) and your two sisters have not had asthma" """
        entries = next(part for part in self._model.items[item.rest_of].members.values() if part.required)
        names, whose = [], self._phrasing.person["whose"]
        for text, run in groupby(members, lambda member: self._member(item, member)):
            alike = list(run)
            if 1 < len(alike) <= len(_COUNTS) + 1:
                noun = self._noun(item, alike[0])
                several = say("lives.several", whose=whose, count=_COUNTS[len(alike) - 2], members=plural(noun))
                names.append(_aside(several, self._life(item, alike[0], is_shared=True)))
            else:
                names += [text] * len(alike)
        is_past = all(member.get(DEAD) for member in members)
        key = "lives.was_clear" if is_past else "lives.all_clear" if members[1:] else "lives.clear"
        return say(key, members=listed(names), thing=self._kind(entries, Member()))

    def _life(self, item: Item, member: Member, is_shared: bool = False) -> str:
        """ "your identical twin, who died at 70" """
        parts, whose = [], self._phrasing.person["whose"]
        if kind := table("lives.twins").get(member.get(TWIN) or ""):
            other = member.get(TWIN_OF)
            if other == SUBJECT:
                parts.append(say("lives.own_twin", whose=whose, twin=kind))
            elif other and other != member.get(RELATION):
                parts.append(say("lives.twin_of", whose=whose, relation=relation_name(other), twin=kind))
            else:
                parts.append(plural(kind) if is_shared else with_article(kind))
        age = None if member.get(AGE) is None else self._phrasing.value(item.life[AGE].path, member[AGE])
        if member.get(DEAD):
            parts.append(say("lives.died_at", age=age) if age else say("lives.died"))
        elif age or member.get(DEAD) is False:
            parts.append(say("lives.aged", age=age) if age else say("lives.alive"))
        return ", ".join(parts)

    def indefinite(self, item: Item, member: Member) -> str:
        """ "a sofa with weight 50 kg". A plural or a proper name has no article."""
        text, kind = self._member(item, member), self._kind(item, member)
        is_bare = _PLAINLY_PLURAL.search(kind) or kind.istitle() or not text.startswith(kind)
        is_bare = is_bare or (bool(member.get(item.key_name)) and _may_be_uncounted(item))
        return text if is_bare else with_article(text)

    def change(self, item: Item, before: Roster, after: Roster) -> str:
        """What would be different in a list of things: "the second bed should be left out"."""
        if item.mirrors:
            return self._own_change(item, before, after)
        pairs = _paired(item, before, after)
        gone = [self.distinct_name(item, before, old) for old in range(len(before)) if old not in pairs.values()]
        parts = [removal(gone)] if gone else []
        for new, old in sorted(pairs.items()):
            parts += self._differences(item, before, old, after[new]) if before[old] != after[new] else ()
        if added := [member for new, member in enumerate(after) if new not in pairs]:
            parts.append(self._addition(item, [after[new] for new in pairs], added))
        return "; ".join(parts)

    def _own_change(self, item: Item, before: Roster, after: Roster) -> str:
        kept = {self._kind(item, entry) for entry in after}
        gone = [self._kind(item, entry) for entry in before if entry.get(item.key_name)]
        denied = alternatives([kind for kind in gone if kind not in kept and after])
        told = self._phrasing.say("clause.has", things=self.describe(item, after))
        return say("member_changes.not_of", told=told, denied=denied) if denied else told

    def _addition(self, item: Item, kept: list[Member], added: list[Member]) -> str:
        things = self.describe(item, added)
        if self._kind(item, added[0]) in (self._kind(item, member) for member in kept) or (kept and not added[0]):
            for opening, further in table("member_changes.further").items():
                things = re.sub(opening, further, things)
        if self._phrasing.is_included(item.name):
            return self._phrasing.say("clause.includes", name=self._phrasing.bare(item.name), things=things)
        return self._phrasing.say("member_changes.also_has" if kept else "clause.has", things=things)

    def left_out(self, item: Item, before: Roster, after: Roster) -> str:
        """The relatives who would be gone, even if others take their place."""
        changed = {member.get(RELATION) for member in after.without(before)}
        gone = (old for old in before.without(after) if old.kin and old[RELATION] not in changed)
        return removal([self.name(item, old) for old in gone])

    def _differences(self, item: Item, roster: Roster, position: int, new: Member) -> Iterator[str]:
        phrasing, name, old = self._phrasing, self.distinct_name(item, roster, position), roster[position]
        parts = [part for part in item.members.values() if old.get(part.name, ()) != new.get(part.name, ())]
        if any(part is item.key or part.members or part.name not in new for part in parts):
            yield say("member_changes.replaced", name=name, member=self.indefinite(item, new))
            return
        for part in parts:
            value, earlier = new[part.name], old.get(part.name)
            if part.type is ItemType.FINDING:
                question = capitalised(self.question(item, roster, (position, part.name)))
                yield say("clause.answer", answer=say("brief.answered", answer=yes_or_no(value), question=question))
                continue
            detail = phrasing.bare(part.path)
            said = say("values.unknown") if value is None else phrasing.value(part.path, value)
            if earlier is None:
                yield say("member_changes.detail", detail=detail, name=name, value=said)
            else:
                earlier = phrasing.value(part.path, earlier)
                yield say("member_changes.detail_instead", detail=detail, name=name, value=said, earlier=earlier)

    def _member(self, item: Item, member: Member) -> str:
        nested = [
            self._entry(part, entry)
            for part in item.members.values()
            if part.members
            for entry in member.get(part.name) or ()
        ]
        if not item.is_family:
            text = self._entry(item, member)
            return say("members.with_parts", member=text, entries=listed(nested)) if nested else text
        unknown = (f" ({say('brief.unknown', name=name)})" for name in (SIDE, SEX) if member.get(name, "") is None)
        text = self.name(item, member) + "".join(unknown) + self._details(item, member)
        text = _aside(text, self._life(item, member)) if item.life else text
        return say("members.had", member=text, entries=listed(nested)) if nested else text

    def _key(self, item: Item) -> Item | None:
        return None if item.is_family else item.key

    def _kind(self, item: Item, entry: Member) -> str:
        key = self._key(item)
        value = entry.get(key.name) if key else None
        choice = self._model.choices.get(key.path) if key else None
        if words := entry.get(item.said_as) or _own_name(item, entry):
            return str(words)
        if key and key.takes_unlisted and value and value not in key.values:
            return str(value)
        if choice and value in choice.concepts:
            return self._phrasing.bare(choice.concepts[value])
        if choice and choice.root:
            return self._phrasing.bare(choice.root)
        return str(value).replace("_", " ") if value else one_of(item)

    def _entry(self, item: Item, entry: Member) -> str:
        kind, key = self._kind(item, entry), self._key(item)
        if key and key.otherwise and entry.get(key.name) == key.otherwise and not entry.get(item.said_as):
            kind = say("members.other_kind", kind=kind)
        elif key and entry.get(key.name, "") is None:
            kind = say("members.unknown_kind", kind=kind)
        return kind + self._details(item, entry)

    def _details(self, item: Item, member: Member) -> str:
        text, key = "", self._key(item)
        in_name = (RELATION, SIDE, SEX) if item.is_family else (item.said_as,)
        parts = [part for part in item.members.values() if part.name in member and part.name not in in_name]
        for part in sorted(parts, key=lambda part: part.type is not ItemType.FINDING):
            if part is not key and _is_of_a_dose(item, part) and member[part.name] is not None:
                said = self._phrasing.value(part.path, member[part.name])
                is_bare = said[-1].isdigit() and not part.is_choice
                text += say(
                    "members.plain_detail", value=f"{self._phrasing.bare(part.path)} {said}" if is_bare else said
                )
            elif part is not key and not part.members:
                text += " " + self._detail(part, member[part.name], follows=say("members.has_detail") in text)
        return text

    def _detail(self, part: Item, value: Value, follows: bool) -> str:
        name, is_finding = self._phrasing.bare(part.path), part.type is ItemType.FINDING
        if is_finding and part.question and not (part.label or part.concept or part.denial):
            # Its name may be a noun or an adjective, and only a label says how it reads in a sentence.
            return f"({name}: {yes_or_no(value)})"
        if value is None:
            return say("members.unknown_whether", name=name) if is_finding else f"({say('brief.unknown', name=name)})"
        if is_finding:
            return name if value else part.denial or say("members.denied", name=name)
        said = self._phrasing.value(part.path, value)
        if part.name == AGE:
            return say("members.at_age", value=said)
        return say("members.later_detail" if follows else "members.first_detail", name=name, value=said)

    def distinct_name(self, item: Item, roster: Roster, position: int) -> str:
        """A member's name, with "second" or the like where several share it."""
        name = self.name(item, roster[position])
        alike = [p for p, member in enumerate(roster) if self.name(item, member) == name]
        if len(alike) == 1 or alike.index(position) >= len(_ORDINALS):
            return name
        noun = one_of(item) if _own_name(item, roster[position]) else self._noun(item, roster[position])
        return say("members.nth", ordinal=_ORDINALS[alike.index(position)], name=noun)

    def question(self, item: Item, roster: Roster, path: Path) -> str:
        phrasing, asked = self._phrasing, self._model.item_at(item.name, path)
        if not path:
            return self._opening(item, roster)
        position = int(path[0])
        member = self.distinct_name(item, roster, position)
        nested = item.members[str(path[1])]
        part = self._kind(nested, roster[position][nested.name][path[2]]) if len(path) > 2 else ""
        begun = asked.members and roster[position].get(asked.name)
        if template := asked.more if begun else asked.question:
            thing = member.removeprefix(say("nouns.the", noun="")) if item.mirrors else part
            return template.replace("{member}", member).replace("{part}", thing)
        owner = say("members.part_of", member=member, part=part) if part else member
        name, holder = phrasing.bare(asked.path), nested if part else item
        match asked.type:
            case ItemType.RELATION:
                return phrasing.say("ask_members.relation")
            case ItemType.SIDE:
                return phrasing.say("ask_members.side", member=member)
            case ItemType.COLLECTION:
                return say("ask_members.parts", member=member, name=name)
            case ItemType.FINDING:
                return say("ask_members.finding", member=owner, thing=phrasing.indefinite(asked.path, asking=True))
        if asked is self._key(holder) and asked.is_choice:
            return say("ask_members.kind", kind=one_of(holder))
        return say(
            "ask_members.value_in_unit" if asked.unit else "ask_members.value", name=name, member=owner, unit=asked.unit
        )

    def _of_the_rest_asked(self, item: Item, roster: Roster) -> str:
        general = self._phrasing.say("ask_members.rest", name=self._phrasing.bare(item.name))
        return (item.more if roster else "") or item.question or general

    def _opening(self, item: Item, roster: Roster) -> str:
        phrasing = self._phrasing
        if item.rest_of:
            return self._of_the_rest_asked(item, roster)
        question = item.more if roster or roster.covered_sides else item.question
        if not question:
            question = phrasing.say(
                "ask_members.any_other" if roster else "ask_members.any", name=phrasing.bare(item.name)
            )
        if not item.is_family:
            return question
        question, named = question.removesuffix("?"), table("ask_members.sides")
        if sides := [named[side].format_map(phrasing.person) for side in SIDES if side not in roster.covered_sides]:
            return say("ask_members.on_sides", question=question, sides=alternatives(sides))
        return say("ask_members.on_neither_side", question=question)
