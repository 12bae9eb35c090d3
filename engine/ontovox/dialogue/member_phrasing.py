"""Words for the members of collections, and the questions about them."""

from collections.abc import Sequence

from ontovox.dialogue.phrasing import Phrasing, listed
from ontovox.linking import DomainModel
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import MATERNAL, PATERNAL, SIDES
from ontovox.plan.members import RELATION, SEX, SIDE, Member, Roster
from ontovox.plan.scopes import Path

_PARENTS = {MATERNAL: "mother", PATERNAL: "father"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _singular(item: Item) -> str:
    name = item.name.replace("_", " ")
    return name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")


class MemberPhrasing:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model = model
        self._phrasing = phrasing

    def name(self, item: Item, member: Member) -> str:
        """ "your maternal aunt", "the aspirin" """
        if not item.is_family:
            return f"the {self._kind(item, member)}"
        if not (kin := member.kin):
            return f"{self._phrasing.whose} {_singular(item)}"
        side = kin.side if kin[:3] != (1, "", 0) else None
        return " ".join(filter(None, [self._phrasing.whose, side, member.get(SEX), member[RELATION].replace("_", "-")]))

    def describe(self, item: Item, members: Sequence[Member]) -> str:
        """ "your mother had asthma at 12; your sister had eczema" """
        return "; ".join(self._member(item, member) for member in members) or f"no {self._phrasing.bare(item.path)}"

    def _member(self, item: Item, member: Member) -> str:
        nested = [
            self._entry(part, entry)
            for part in item.members.values()
            if part.members
            for entry in member.get(part.name) or ()
        ]
        if not item.is_family:
            return self._entry(item, member) + (f" with {listed(nested)}" if nested else "")
        unknown_side = " (side not known)" if SIDE in member and member[SIDE] is None else ""
        details = self._details(item, member)
        return f"{self.name(item, member)}{unknown_side}{details}" + (f" had {listed(nested)}" if nested else "")

    def _key(self, item: Item) -> Item | None:
        return None if item.is_family else item.key

    def _kind(self, item: Item, entry: Member) -> str:
        key = self._key(item)
        value = entry.get(key.name) if key else None
        choice = self._model.choices.get(key.path) if key else None
        if choice and value in choice.concepts:
            return self._phrasing.bare(choice.concepts[value])
        if choice and choice.root:
            return self._phrasing.bare(choice.root)
        return str(value).replace("_", " ") if value else _singular(item)

    def _entry(self, item: Item, entry: Member) -> str:
        kind, key = self._kind(item, entry), self._key(item)
        if key and key.otherwise and entry.get(key.name) == key.otherwise:
            kind = f"another kind of {kind}"
        elif key and entry.get(key.name, "") is None:
            kind += " of an unknown kind"
        return kind + self._details(item, entry)

    def _details(self, item: Item, member: Member) -> str:
        text, key = "", self._key(item)
        parts = [part for part in item.members.values() if part.name in member and part.name not in (RELATION, SIDE)]
        for part in sorted(parts, key=lambda part: part.type is not ItemType.FINDING):
            value, label = member[part.name], self._phrasing.bare(part.path)
            if part is key or part.members:
                continue
            if part.type is ItemType.FINDING and part.question and not (part.label or part.concept or part.denial):
                # Its name may be a noun or an adjective, and only a label says how it reads in a sentence.
                text += f" ({label}: {'not known' if value is None else 'yes' if value else 'no'})"
            elif value is None:
                text += f" (not known whether {label})" if part.type is ItemType.FINDING else f" ({label} not known)"
            elif part.type is ItemType.FINDING:
                text += f" {label}" if value else f" {part.denial or 'not ' + label}"
            else:
                text += f" {'at' if part.name == 'age' else 'with ' + label} {self._phrasing.value(part.path, value)}"
        return text

    def distinct_name(self, item: Item, roster: Roster, position: int) -> str:
        """A member's name, with "second" or the like where several share it."""
        name = self.name(item, roster[position])
        alike = [p for p, member in enumerate(roster) if self.name(item, member) == name]
        if len(alike) == 1 or alike.index(position) >= len(_ORDINALS):
            return name
        bare = name.removeprefix(self._phrasing.whose if item.is_family else "the")
        return f"the {_ORDINALS[alike.index(position)]}{bare}"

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
            return template.replace("{member}", member).replace("{part}", part)
        owner, label = f"{member}'s {part}" if part else member, phrasing.bare(asked.path)
        match asked.type:
            case ItemType.RELATION:
                return f"how is that person related to {phrasing.subject}?"
            case ItemType.SIDE:
                return f"is {member} on {phrasing.whose} mother's side or {phrasing.whose} father's side?"
            case ItemType.COLLECTION:
                return f"does {member} have any {label}?"
            case ItemType.FINDING:
                return f"does {owner} have {phrasing.indefinite(asked.path, 'any')}?"
        if asked is self._key(nested if part else item):
            return f"which {_singular(nested if part else item)} is it?"
        return f"what is the {label} of {owner}{', in ' + asked.unit if asked.unit else ''}?"

    def _opening(self, item: Item, roster: Roster) -> str:
        phrasing = self._phrasing
        default = f"{phrasing.does} {phrasing.subject} have any {'other ' * bool(roster)}{phrasing.bare(item.name)}?"
        question = (item.more if roster or roster.covered_sides else item.question) or default
        sides = [f"{phrasing.whose} {_PARENTS[side]}'s side" for side in SIDES if side not in roster.covered_sides]
        if not item.is_family:
            return question
        where = f"on {' or '.join(sides)}" if sides else "such as a sister, brother or child"
        return f"{question.removesuffix('?')}, {where}?"
