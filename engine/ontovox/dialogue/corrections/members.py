"""What a correction would do to one member of a collection, and how much of it points at that member."""

from ontovox.dialogue.corrections.referents import Referent, Slot, unlikeness
from ontovox.linking import DomainModel
from ontovox.meaning import OTHER_SIDE, TRUTH, CollectionUpdate, Correction, Facts, Force, MemberUpdate, Term, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import SIDES, kin_of
from ontovox.plan.members import RELATION, SIDE

_BY_NAME, _BY_NUMBER, _BY_KIND, _BY_DETAIL, _BY_SEX = 3.0, 3.0, 1.5, 0.5, 0.25


class MemberChange:
    def __init__(self, model: DomainModel, referent: Referent, correction: Correction, reviewing: bool) -> None:
        assert referent.member is not None
        self._model, self._referent, self._member, self._correction = model, referent, referent.member, correction
        self.score = self.distance = 0.0
        self._own: Facts = {}
        self._entry: Facts = {}
        self._is_own = bool(model.items[referent.name].mirrors)
        """An entry of the subject's own list is changed as an entry of a relative's is."""
        entries = (slot.holder for slot in reversed(referent.slots) if slot.holder is not referent.member)
        self._holder = referent.member if self._is_own else next(entries, None)
        self._is_denied = False
        self._side_said: Value = None
        self._naming: list[Term] = []
        self._others: list[Term] = []
        for term in correction.terms:
            self._weigh(term)
        kin = self._member.kin
        if correction.sex and kin and kin.sex:
            self.score += _BY_SEX if correction.sex == kin.sex else -_BY_SEX
        if self._others:
            self._weigh_others(correction.force, reviewing)

    def _weigh_others(self, force: Force, reviewing: bool) -> None:
        if self.score > 0 and not self._naming and any(term.is_old is False for term in self._others):
            # "It was my gran who had that" points at whoever is recorded with it.
            self.score += _BY_NAME
        elif not self._naming and force < Force.HINTED:
            # Somebody else may well have had the same thing at the same age.
            self.score = 0.0
        is_disowned = any(term.is_old for term in self._naming)
        if (is_disowned or not (self._entry or self._is_denied)) and (force or reviewing):
            self._rename(next((term for term in self._others if term.is_old is False), self._others[-1]))

    def _weigh(self, term: Term) -> None:
        name = self._referent.name
        if name in term.values or f"{name}.{RELATION}" in term.values:
            self._weigh_person(term)
        for path, value in term.values.items() if not term.is_whole else ():
            if path != TRUTH and path.startswith(f"{name}."):
                self._weigh_value(term, path, value)

    def _weigh_person(self, term: Term) -> None:
        """The same relation on the other side still names this member, and moves them."""
        name = self._referent.name
        relation, side = term.values.get(f"{name}.{RELATION}"), term.values.get(f"{name}.{SIDE}")
        if relation != self._member.get(RELATION):
            self._others += [] if term.is_old else [term]
            return
        self._naming.append(term)
        is_same = side in (None, self._member.get(SIDE))
        self.score = max(self.score, 0) + (_BY_NAME if self.score < _BY_NAME else 0)
        self.score += (_BY_DETAIL if side and is_same else 0) + (_BY_DETAIL if term.is_old else 0)
        if not (is_same or term.is_old):
            self._own[SIDE] = side

    def _weigh_value(self, term: Term, path: str, value: Value) -> None:
        item = self._model.all_items[path]
        values = self._entry if self._is_own or path.count(".") > 1 else self._own
        if item.type is ItemType.SIDE and value in SIDES and not term.is_old:
            self._side_said = value
        if item.type is ItemType.SIDE and value == OTHER_SIDE:
            self._own |= {SIDE: SIDES[self._member[SIDE] == SIDES[0]]} if self._member.get(SIDE) else {}
        elif item.type is ItemType.CHOICE and isinstance(value, bool):
            # "It was no injury" and "it was only a scare" deny the entry itself.
            self._is_denied |= value is bool(term.is_old)
        elif item.type is ItemType.FINDING:
            said = value != bool(term.is_old)
            values |= {item.name: said} if any(slot.value is (not said) for slot in self._slots(path)) else {}
        else:
            self._weigh_old_or_new(term, item, value, values)

    def _weigh_old_or_new(self, term: Term, item: Item, value: Value, values: Facts) -> None:
        slots = self._slots(item.path)
        same = [slot for slot in slots if slot.value == value]
        if same and term.is_old is not False:
            self._holder = same[0].holder if values is self._entry else self._holder
            self.score += _BY_NUMBER if item.is_numeric else _BY_DETAIL if item.type is ItemType.SIDE else _BY_KIND
        elif not (same or term.is_old):
            if item.is_numeric or item.name not in values or term.is_old is False:
                values[item.name] = value
            self.distance = min((unlikeness(slot.value, value) for slot in slots), default=0.0)

    def _slots(self, path: str) -> list[Slot]:
        return [slot for slot in self._referent.slots if slot.item == path]

    def _rename(self, term: Term) -> None:
        """ "His brother" is a brother of this member."""
        name, kin = self._referent.name, self._member.kin
        if name in term.values and kin:
            other = kin.then(kin_of(term.values[name], None, None))[0]
            relation, side = other.relation, other.side
        else:
            relation, side = term.values.get(f"{name}.{RELATION}"), term.values.get(f"{name}.{SIDE}")
        side = side or self._own.get(SIDE) or self._side_said
        is_parent = bool(relation and side) and kin_of(str(relation), None, None).degree == 1
        if is_parent and kin and kin.has_side and kin.degree > 1 and not any(each.is_old for each in self._naming):
            # "She is on Mum's" names a side, and not the mother.
            self._own = {SIDE: side} if side != self._member.get(SIDE) else {}
        elif relation:
            self._own = {RELATION: relation} | ({SIDE: side} if side and kin_of(relation, None, None).has_side else {})

    def update(self, doubt: str) -> CollectionUpdate | None:
        """None if the correction gives this member nothing new, and names no detail to ask again."""
        collection = self._model.items[self._referent.name]
        nested = (
            collection if self._is_own else next((part for part in collection.members.values() if part.members), None)
        )
        position = 0 if self._is_own else self._referent.position
        change = MemberUpdate(self._own, position=position)
        if self._is_denied or (self._correction.removes and not (self._own or self._entry)):
            if self._is_own and self._member.get(collection.key_name):
                change.parts = [MemberUpdate({collection.key_name: self._member[collection.key_name]}, withdrawn=True)]
            else:
                change = MemberUpdate(position=position, withdrawn=True, is_clear=self._is_denied)
        elif nested and self._holder is not None and (parts := self._parts(nested.key_name, nested.path)):
            # A detail that is only named is asked again, which needs no check.
            change.parts, doubt = parts, doubt if self._entry else ""
        elif not self._own:
            return None
        return CollectionUpdate(collection.name, nested.name if nested else "", [change], corrects=True, doubt=doubt)

    def _parts(self, key: str, path: str) -> list[MemberUpdate]:
        assert self._holder is not None
        kind = {key: self._holder[key]} if self._holder.get(key) else {}
        if key in self._entry:
            return [*([MemberUpdate(kind, withdrawn=True)] if kind else []), MemberUpdate(self._entry)]
        if self._entry:
            return [MemberUpdate(kind | self._entry)]
        named = [name for name in self._holder if f"{path}.{name}" in self._correction.items]
        if named and not self._own and self.score >= _BY_NAME:
            return [MemberUpdate(kind | {named[0]: self._holder[named[0]]}, withdrawn=True)]
        return []
