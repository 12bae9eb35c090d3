"""Decides which of a clause's groups belong together: a thing, where it is, and whether it is denied."""

from dataclasses import dataclass
from itertools import pairwise

from ontovox.language import doubts
from ontovox.language.lexicon.composition import ONLY, TROUBLE, Parts
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.utterance import Group

_NOTHING: Parts = frozenset()


@dataclass(slots=True)
class Mention:
    """A group together with the words that locate it."""

    group: Group
    value: bool | None
    doubt: str
    places: Parts
    qualities: Parts
    borrowed: Parts = _NOTHING
    """Places that a neighbour may share with it: "wrist pain or swelling"."""
    nearby: bool = False
    of_another: bool = False
    """Whether it is said of another finding: "pain from the wound"."""
    used: Parts = _NOTHING


def find_mentions(groups: list[Group], vocabulary: Vocabulary) -> list[Mention]:
    mentions: list[Mention] = []
    if len(groups) == 1:
        return [_mention(groups[0], [])]
    subjects: list[Group] = []
    at = 0
    while at < len(groups):
        if places := _subject_places(groups, at):
            subjects, at = places, at + len(places)
        group, at = groups[at], at + 1
        if not places and not _is_predicate(group) and (group.head or group.places or group.determiner):
            subjects = []
        sites, at = _sites(groups, at, group)
        sites = [[*site, subject] for site in sites for subject in subjects] or sites
        mentions += [_mention(group, site) for site in sites]
    for first, second in pairwise(mentions):
        if first.group.head and second.group.head and not second.group.joint:
            first.of_another |= second.group.link == "in" and not first.places
            second.of_another |= second.group.link == "verb"
        if second.group.joint in ("and", "or") and second.group is not first.group:
            _share(first, second, vocabulary)
    return mentions


def _mention(group: Group, site: list[Group]) -> Mention:
    value, doubt = group.value, group.doubt
    places, qualities = [*group.places], group.qualities + group.describing
    for other in site:
        places += other.places
        qualities += other.qualities + other.describing
        value = value if other.value is True else other.value
        doubt = doubt or other.doubt
    if value is False and group.head and group.determiner == "the":
        # "No pain around the swelling" takes the swelling for granted.
        value, doubt = (True, doubt) if group.link in ("in", "near") else (value, doubts.SCOPE)
    elif value is False and group.head and (group.takes_for_granted or ONLY in group.describing):
        value, doubt = True, doubts.SCOPE
    elif value is False and doubt == doubts.SCOPE and group.joint in ("comma", ""):
        # After "no cough,", a phrase that says this much is more likely a new statement than part of a list.
        says_more = (
            group.affirmed or any(o.link == "in" and o.places for o in site) or (group.places and group.qualities)
        )
        value = bool(says_more and group.joint + group.link != "verb" and not group.link)
    elif (
        value is False
        and group.stands_in
        and (ONLY in group.describing or (not group.determiner and not group.describing and not site))
    ):
        doubt = doubt or doubts.SCOPE
    nearby = any(other.link == "near" and other.places for other in (group, *site))
    return Mention(group, value, doubt, frozenset(places), frozenset(qualities), nearby=nearby)


def _share(first: Mention, second: Mention, vocabulary: Vocabulary) -> None:
    if first.group.only_locates and second.group.head:
        first.group.head = second.group.head._replace(kind="shared")
    elif not second.group.determiner:
        head = first.group.head
        own = vocabulary.composer.own(vocabulary.concepts_of(head)[0]) if head else _NOTHING
        if not second.places:
            second.borrowed = first.places | first.borrowed | (own & vocabulary.composer.places)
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
    while at < len(groups):
        group = groups[at]
        if (
            group.head
            or (group.stands_in and not (group.link and group.describing[-1:] != [TROUBLE]))
            or (group.normal and group.link != "in")
        ):
            break
        starts_clause = at + 1 < len(groups) and groups[at + 1].link == "verb" and group.joint
        attaches = group.link in ("in", "near") or (group.link == "with" and TROUBLE in owner.describing)
        attaches |= group.link == "verb" and group.only_locates and bool(owner.head)
        located = any(other.places for other in sites[-1])
        if (attaches and group.joint in ("", "not") and not (located and group.joint)) or (
            not (group.places or group.qualities or group.joint or owner.head or located)
            and _is_located_next(groups, at)
        ):
            sites[-1].append(group)
        elif not group.only_locates or starts_clause or owner.only_locates or _shares_head(groups, at):
            break
        elif located:
            group.doubt = group.doubt or ("" if group.link or group.value is False else doubts.INFERRED)
            sites.append([group])
        elif group.joint in ("comma", "colon") and not owner.places:
            sites[-1].append(group)
        else:
            break
        at += 1
    return sites, at


def _shares_head(groups: list[Group], at: int) -> bool:
    return at + 1 < len(groups) and groups[at + 1].joint == "or" and bool(groups[at + 1].head) and not groups[at].link


def _is_located_next(groups: list[Group], at: int) -> bool:
    return at + 1 < len(groups) and groups[at + 1].link == "in" and not groups[at + 1].joint
