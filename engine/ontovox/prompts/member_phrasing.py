"""Words for the members of collections, and the questions about them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ontovox.linking import DomainModel
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import MATERNAL, PATERNAL, SIDES
from ontovox.plan.members import RELATION, SEX, SIDE, Member, Roster
from ontovox.plan.scopes import Path
from ontovox.prompts.phrasing import Phrasing, article, capitalised, listed

_PARENTS = {MATERNAL: "mother", PATERNAL: "father"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _singular(item: Item) -> str:
    name = item.name.replace("_", " ")
    return name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")


def _plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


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


def counted_as_one(relation: str) -> str:
    relation = relation.replace("_", "-")
    return f"since that is not known, I will count them as one {relation}, and note that there may be more"


def how_to_change(item: Item, relation: str) -> str:
    relation = relation.replace("_", "-")
    if not relation:
        return f"please name the {_singular(item)} together with what is wrong"
    return f'please name that {_singular(item)} together with what is wrong, or say "remove my {relation}"'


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
        if not members:
            return f"no {self._phrasing.bare(item.path)}"
        if item.mirrors:
            return f"a personal history of {listed([self._entry(item, member) for member in members])}"
        if item.is_family:
            return "; ".join(self._member(item, member) for member in members)
        if any(self._member(item, member) != self._kind(item, member) for member in members):
            return "; ".join(self.indefinite(item, member) for member in members)
        runs = [list(run) for _, run in groupby(members, lambda member: self._kind(item, member))]
        return listed(
            [
                f"{len(run)} {_plural(self._kind(item, run[0]))}" if run[1:] else self.indefinite(item, run[0])
                for run in runs
            ]
        )

    def indefinite(self, item: Item, member: Member) -> str:
        """ "a sofa with weight 50 kg". A plural or a proper name has no article."""
        text, kind = self._member(item, member), self._kind(item, member)
        is_plural = re.search(r"[^su]s$", kind)
        return text if is_plural or kind.istitle() or not text.startswith(kind) else f"{article(kind)} {text}"

    def change(self, item: Item, before: Roster, after: Roster) -> str:
        """What would be different in a list of things: "the second bed should be left out"."""
        if item.mirrors:
            kept = {self._kind(item, entry) for entry in after}
            gone = [self._kind(item, entry) for entry in before if entry.get(item.key_name)]
            denied = listed([kind for kind in gone if kind not in kept and after], "or")
            told = f"{self._phrasing.subject} {self._phrasing.has} {self.describe(item, after)}"
            return f"{told}, and not of {denied}" if denied else told
        pairs = _paired(item, before, after)
        gone = [self.distinct_name(item, before, old) for old in range(len(before)) if old not in pairs.values()]
        parts = [f"{listed(gone)} should be left out"] * bool(gone)
        for new, old in sorted(pairs.items()):
            parts += self._differences(item, before, old, after[new]) if before[old] != after[new] else ()
        if added := [member for new, member in enumerate(after) if new not in pairs]:
            kept, text = {self._kind(item, after[new]) for new in pairs}, self.describe(item, added)
            if self._kind(item, added[0]) in kept or (pairs and not added[0]):
                text = re.sub(r"^\d+", r"\g<0> more", re.sub(r"^an? ", "another ", text))
            parts.append(f"{self._phrasing.subject} {'also ' * bool(pairs)}{self._phrasing.has} {text}")
        return "; ".join(parts)

    def left_out(self, item: Item, before: Roster, after: Roster) -> str:
        """The relatives who would be gone, even if others take their place."""
        changed = {member.get(RELATION) for member in after.without(before)}
        gone = [self.name(item, old) for old in before.without(after) if old.kin and old[RELATION] not in changed]
        return f"{listed(gone)} should be left out" if gone else ""

    def _differences(self, item: Item, roster: Roster, position: int, new: Member) -> Iterator[str]:
        phrasing, name, old = self._phrasing, self.distinct_name(item, roster, position), roster[position]
        parts = [part for part in item.members.values() if old.get(part.name, ()) != new.get(part.name, ())]
        if any(part is item.key or part.members or part.name not in new for part in parts):
            yield f"{name} should be {self.indefinite(item, new)}"
            return
        for part in parts:
            value, earlier = new[part.name], old.get(part.name)
            if part.type is ItemType.FINDING:
                answer = "not known" if value is None else "yes" if value else "no"
                yield f'the answer is {answer} to "{capitalised(self.question(item, roster, (position, part.name)))}"'
            else:
                said = "not known" if value is None else phrasing.value(part.path, value)
                instead = "" if earlier is None else f" instead of {phrasing.value(part.path, earlier)}"
                yield f"the {phrasing.bare(part.path)} of {name} is {said}{instead}"

    def _member(self, item: Item, member: Member) -> str:
        nested = [
            self._entry(part, entry)
            for part in item.members.values()
            if part.members
            for entry in member.get(part.name) or ()
        ]
        if not item.is_family:
            return self._entry(item, member) + (f" with {listed(nested)}" if nested else "")
        unknown = "".join(f" ({name} not known)" for name in (SIDE, SEX) if member.get(name, "") is None)
        details = self._details(item, member)
        return f"{self.name(item, member)}{unknown}{details}" + (f" had {listed(nested)}" if nested else "")

    def _key(self, item: Item) -> Item | None:
        return None if item.is_family else item.key

    def _kind(self, item: Item, entry: Member) -> str:
        key = self._key(item)
        value = entry.get(key.name) if key else None
        choice = self._model.choices.get(key.path) if key else None
        if entry.get(item.said_as):
            return str(entry[item.said_as])
        if choice and value in choice.concepts:
            return self._phrasing.bare(choice.concepts[value])
        if choice and choice.root:
            return self._phrasing.bare(choice.root)
        return str(value).replace("_", " ") if value else _singular(item)

    def _entry(self, item: Item, entry: Member) -> str:
        kind, key = self._kind(item, entry), self._key(item)
        if key and key.otherwise and entry.get(key.name) == key.otherwise and not entry.get(item.said_as):
            kind = f"another kind of {kind}"
        elif key and entry.get(key.name, "") is None:
            kind += " of an unknown kind"
        return kind + self._details(item, entry)

    def _details(self, item: Item, member: Member) -> str:
        text, key = "", self._key(item)
        in_name = (RELATION, SIDE, SEX) if item.is_family else (item.said_as,)
        parts = [part for part in item.members.values() if part.name in member and part.name not in in_name]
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
                link = "at" if part.name == "age" else f"{'and' if ' with ' in text else 'with'} {label}"
                text += f" {link} {self._phrasing.value(part.path, value)}"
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
            thing = member.removeprefix("the ") if item.mirrors else part
            return template.replace("{member}", member).replace("{part}", thing)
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
