"""Identical twins have one genotype, and so one position in a pedigree."""

from ontovox.meaning import Value
from ontovox.plan.conditions import Scope
from ontovox.plan.genes.placing import Position, positions
from ontovox.plan.kinship import FULL, Kin
from ontovox.plan.members import FRATERNAL, IDENTICAL, SUBJECT, TWIN, TWIN_OF


def with_twins(kins: list[Kin], members: list[Scope], own_sex: Value) -> list[list[Position]]:
    """Where each member may be. A twin who is not known to be identical may be either."""
    places = [positions(kin) for kin in kins]
    kinds = _kinds(kins, members)
    waiting = [at for at, kind in enumerate(kinds) if kind not in (None, FRATERNAL) and not kins[at].most]
    while waiting:
        at = waiting.pop(0)
        kin, named = kins[at], members[at].get(TWIN_OF)
        own = (None, kin.relation)
        others = (each for each in waiting if kins[each] == kin and members[each].get(TWIN_OF) in own)
        if named in own and (other := next(others, None)) is not None:
            waiting.remove(other)
            pair = [position._replace(pair=at + 1) for position in places[at]]
            places[other] = pair + ([] if IDENTICAL in (kinds[at], kinds[other]) else places[other])
            places[at] = pair
        elif kin.across == FULL and not kin.down and named != kin.relation:
            places[at] = _on_own_line(kin, places[at], named, own_sex, kinds[at] == IDENTICAL)
    return places


def _kinds(kins: list[Kin], members: list[Scope]) -> list[Value]:
    """It may be only the mother of whom it is said that she and an aunt are twins."""
    kinds = [member.get(TWIN) for member in members]
    for kin, member in zip(kins, members, strict=True):
        if kin.most and member.get(TWIN):
            siblings = [at for at, each in enumerate(kins) if each.fits(kin._replace(across=FULL, sex=None))]
            named = [at for at in siblings if kins[at].relation == member.get(TWIN_OF)]
            if len(named) == 1 and not any(kinds[at] for at in siblings):
                kinds[named[0]] = member[TWIN]
    return kinds


def _on_own_line(kin: Kin, apart: list[Position], named: Value, own_sex: Value, is_identical: bool) -> list[Position]:
    """The twin of the subject, or of the ancestor whose sibling they are. That needs the two to be of one sex."""
    if named and (named == SUBJECT) == bool(kin.up):
        return apart
    merged = [Position(each.line, pair=-1) for each in apart if (each.line[-1] if each.line else own_sex) == kin.sex]
    return merged if merged and is_identical else merged + apart
