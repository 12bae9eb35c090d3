"""Decides which of a clause's groups belong together: a thing, where it is, and whether it is denied."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from ontovox.doubts import Doubt
from ontovox.language.phrases import kinds_of, nearest
from ontovox.language.senses import Senses
from ontovox.language.terms import ONLY, TROUBLE, Parts
from ontovox.language.utterance import NUMBER, Clause, Group, Phrase

SHARED = "shared"
"""The kind of a head that is understood: the first "pain" of "wrist or ankle pain"."""
NO_PARTS: Parts = frozenset()
_VALUE = attrgetter("value")
_DENYING = frozenset({"no", "not", "none", "deny", "any"})


@dataclass(slots=True)
class Description:
    """A group together with the groups that locate it."""

    group: Group
    groups: list[Group]
    """The same, and those that locate it."""
    value: bool | None
    doubt: str
    places: Parts
    qualities: Parts
    borrowed: Parts = NO_PARTS
    """Places that a neighbour may share with it: "wrist pain or swelling"."""
    nearby: bool = False
    of_another: bool = False
    """Whether it is said of another finding: "pain from the wound"."""
    used: Parts = NO_PARTS

    def infer(self) -> None:
        self.doubt = self.doubt or Doubt.INFERRED


def free_from_denial(clause: Clause, phrases: Sequence[Phrase]) -> None:
    """A "not" is spent on an unknown word in "it isn't helping my cough" and "I'm not feeling great, cough, fever"."""
    groups = clause.groups
    if False not in map(_VALUE, groups):
        return
    _free_understated(clause, phrases)
    if len(groups) == 1 and groups[0].link != "with":
        return
    first = next((at for at, group in enumerate(groups) if group.head), 0)
    if groups[first].value is not False or any(group.joint == "or" for group in groups):
        return
    if _is_denied_from_afar(clause, groups[first], phrases):
        for group in (group for group in groups if group.head and group.doubt == Doubt.SCOPE):
            group.value = True
    else:
        _free_after_spent(clause, first, phrases)


def _free_understated(clause: Clause, phrases: Sequence[Phrase]) -> None:
    """ "Hardly any rash", "not much swelling" and "not three blisters" leave some, and so does what they list."""
    is_understated, since = False, clause.start
    for group in clause.groups:
        if not group.head:
            continue
        lead = [phrase for phrase in phrases[since : clause.end] if phrase.start < group.head.start]
        since += len(lead)
        if denials := [at for at, phrase in enumerate(lead) if phrase.kind in _DENYING - {"any"}]:
            is_understated = _understates(lead[denials[-1] :])
        elif lead and "how_much" in lead[-1].classes:
            is_understated = True
        if is_understated and group.value is False:
            group.value, group.doubt = True, Doubt.INFERRED


def _understates(lead: Sequence[Phrase]) -> bool:
    """`lead` runs from a word of denial up to a name."""
    is_spent = any(phrase.kind in ("trouble", "in", "near", "comma") for phrase in lead)
    last = lead[-1]
    is_counted = last.kind == NUMBER and not last.value.unit and last.value.value not in (0, 1)
    return not is_spent and ("understating" in lead[0].classes or "how_much" in last.classes or is_counted)


def _free_after_spent(clause: Clause, first: int, phrases: Sequence[Phrase]) -> None:
    """`first` is the first of the clause's groups that names something."""
    groups = clause.groups
    spent = [group for group in groups[:first] if group.value is False and (group.skipped or group.qualities)]
    is_known = nearest(phrases, groups[first].at, -1, {"filler"}).kind in ("the", "it")
    is_known &= any(group.skipped for group in spent) or groups[first].link == "with"
    is_listed = bool(spent) and any(group.joint in ("and", "comma") for group in groups[1 : first + 1])
    if is_known or (is_listed and clause.subject == "first" and clause.verb in ("be", "was")):
        since = spent[-1].at if spent else groups[first].at
        for group in groups[first:]:
            if _DENYING.isdisjoint(kinds_of(phrases[since : group.at])):
                group.value, group.doubt = True, Doubt.SCOPE


def _is_denied_from_afar(clause: Clause, group: Group, phrases: Sequence[Phrase]) -> bool:
    """The "not" of "I'm coughing and my inhaler's not" belongs to the unknown thing before it."""
    negator = next((at for at in range(clause.start, len(phrases)) if phrases[at].kind in ("not", "nope")), 0)
    between = (other for other in clause.groups if group.at < other.at < negator)
    is_first = _DENYING.isdisjoint(kinds_of(phrases[clause.start : negator]))
    return is_first and any(other.skipped and other.determiner == "the" and other.joint for other in between)


def descriptions_in(groups: list[Group], senses: Senses) -> list[Description]:
    if len(groups) == 1:
        return [_described(groups[0], [])]
    found: list[Description] = []
    subjects: list[Group] = []
    at = 0
    while at < len(groups):
        if places := _subject_places(groups, at):
            subjects, at = places, at + len(places)
        group, at = groups[at], at + 1
        if not places and not _is_predicate(group) and (group.head or group.places or group.determiner):
            subjects = []
        sites, at = _sites(groups, at, group)
        for site in [[*site, subject] for site in sites for subject in subjects] if subjects else sites:
            found.append(_described(group, site))
    for first, second in pairwise(found):
        _relate(first, second, senses)
    return found


def _described(group: Group, site: list[Group]) -> Description:
    value, doubt, groups = group.value, group.doubt, [group, *site]
    places, qualities, nearby = NO_PARTS, NO_PARTS, False
    for each in groups:
        if each.places:
            places, nearby = places.union(each.places), nearby or each.link == "near"
        if each.qualities or each.describing:
            qualities = qualities.union(each.qualities, each.describing)
        value = value if each.value is True else each.value
        doubt = doubt or each.doubt
    if value is False:
        value, doubt = _under_denial(group, site, doubt)
    return Description(group, groups, value, doubt, places, qualities, NO_PARTS, nearby)


def _under_denial(group: Group, site: list[Group], doubt: str) -> tuple[bool, str]:
    """Not everything that a denial reaches is denied."""
    if group.head and group.determiner == "the":
        # "No pain around the swelling" takes the swelling for granted.
        return (True, doubt) if group.link in ("in", "near") else (False, Doubt.SCOPE)
    if group.head and (group.takes_for_granted or ONLY in group.describing):
        return True, Doubt.SCOPE
    if group.joint == "comma" and group.head and any(map(_gives_a_side, site)):
        return True, Doubt.SCOPE
    if doubt == Doubt.SCOPE and group.joint in ("comma", ""):
        return _is_new_statement(group, site), doubt
    if group.stands_in and (ONLY in group.describing or not (group.determiner or group.describing or site)):
        return False, doubt or Doubt.SCOPE
    return False, doubt


def _gives_a_side(group: Group) -> bool:
    """Nobody denies a thing on one side only in passing: "no cough, a rash on the left"."""
    return group.link == "in" and group.determiner == "the" and bool(group.describing) and not group.places


def _is_new_statement(group: Group, site: list[Group]) -> bool:
    """After "no cough,", a phrase that says this much is more likely a new statement than part of a list."""
    is_located = any(other.link == "in" and other.places for other in site)
    return bool(group.affirmed or is_located or (group.places and group.qualities)) and not group.link


def _relate(first: Description, second: Description, senses: Senses) -> None:
    if first.group.head and second.group.head and not second.group.joint:
        first.of_another |= second.group.link == "in" and not first.places
        second.of_another |= second.group.link == "verb"
    if second.group.joint not in ("and", "or") or second.group is first.group:
        return
    if first.group.only_locates and second.group.head and TROUBLE not in first.group.describing:
        first.group.head = second.group.head._replace(kind=SHARED)
    elif not second.group.determiner:
        head, terms = first.group.head, senses.composer
        own = terms.own(senses.concepts_of(head)[0]) if head else NO_PARTS
        if not second.places:
            second.borrowed = first.places | first.borrowed | (own & terms.places)
        elif not first.places and not second.group.places:
            first.borrowed = second.places


def _is_predicate(group: Group) -> bool:
    return group.link == "verb" or (group.joint in ("colon", "not") and not group.link)


def _subject_places(groups: list[Group], at: int) -> list[Group]:
    """The places in "the wrist and ankle are swollen", which what follows is said of."""
    end = at
    while end < len(groups) and groups[end].only_locates and (end == at or groups[end].joint in ("and", "or")):
        end += 1
    return groups[at:end] if end < len(groups) and _is_predicate(groups[end]) and not groups[end].only_locates else []


def _sites(groups: list[Group], at: int, owner: Group) -> tuple[list[list[Group]], int]:
    """The groups from `at` on that say where the owner is. "In the wrist or the ankle" gives two sites."""
    sites: list[list[Group]] = [[]]
    while at < len(groups) and not _stands_by_itself(group := groups[at]):
        following = groups[at + 1] if at + 1 < len(groups) else None
        located = any(other.places for other in sites[-1])
        if _attaches(group, owner, located) or (not located and _leads_to_place(group, owner, following)):
            sites[-1].append(group)
        elif not group.only_locates or owner.only_locates or _opens_another(group, following):
            break
        elif group.value is None and owner.value is False:
            # "No cough, back not examined" still denies the cough.
            break
        elif located:
            if not group.link and group.value is not False:
                group.doubt = group.doubt or Doubt.INFERRED
            sites.append([group])
        elif group.joint in ("comma", "colon") and not owner.places and (group.value or not owner.value):
            sites[-1].append(group)
        else:
            break
        at += 1
    return sites, at


def _stands_by_itself(group: Group) -> bool:
    if group.stands_in and (not group.link or group.describing[-1:] == [TROUBLE]):
        return True
    return bool(group.head) or (group.normal and group.link != "in")


def _attaches(group: Group, owner: Group, located: bool) -> bool:
    if group.joint and (located or group.joint != "not"):
        return False
    if group.link == "verb":
        return group.only_locates and bool(owner.head)
    return group.link in ("in", "near") or (group.link == "with" and TROUBLE in owner.describing)


def _leads_to_place(group: Group, owner: Group, following: Group | None) -> bool:
    """The "a patch" of "it's a patch on the wrist"."""
    if group.places or group.qualities or group.joint or owner.head:
        return False
    return following is not None and following.link == "in" and not following.joint


def _opens_another(group: Group, following: Group | None) -> bool:
    """The wrist of "and the wrist is sore", or of "wrist or ankle pain"."""
    if following is None:
        return False
    is_subject = following.link == "verb" and bool(group.joint)
    return is_subject or (following.joint == "or" and bool(following.head) and not group.link)
