"""The reach of a negation within a clause."""

from ontovox.doubts import Doubt
from ontovox.language.terms import TROUBLE
from ontovox.language.utterance import Group


class Negation:
    """An open "no", "not" or "denies", which decides the polarity of each group that follows it."""

    __slots__ = ("groups", "is_subject", "lists", "unsure")

    def __init__(self, lists: bool) -> None:
        self.lists = lists
        """Whether the negator is one, like "denies", that takes a whole list for certain."""
        self.is_subject = False
        """Whether it is what its clause is about, and so reaches past a verb."""
        self.groups: list[Group] = []
        self.unsure: list[Group] = []

    def covers(self, group: Group) -> bool:
        """Deny the group if it is within reach. False means that the negation has ended."""
        if self.groups and not self._goes_on(group, self.groups[-1]):
            return False
        group.value = False
        self.groups.append(group)
        return True

    def _goes_on(self, group: Group, last: Group) -> bool:
        if group.joint == "or":
            for earlier in self.unsure:
                earlier.doubt = ""
            self.unsure.clear()
        elif group.link == "with" and TROUBLE not in last.describing:
            group.doubt = Doubt.SCOPE
            return False
        elif group.link == "in" and not group.joint and last.describing[-1:] == [TROUBLE]:
            # "No change in swelling" leaves the swelling; "no change in the wrist" is denied as a whole.
            group.takes_for_granted = True
        elif not (group.joint or last.head) and last.skipped:
            group.doubt = Doubt.SCOPE
        elif group.joint or not group.link:
            return self._lists(group)
        elif group.link == "near":
            group.takes_for_granted = True
        return True

    def _lists(self, group: Group) -> bool:
        """Whether a group is the next in a list of what is denied. An article starts afresh."""
        if group.determiner in ("a", "the") and not (self.lists and group.joint == "comma"):
            group.doubt = Doubt.SCOPE if self.lists or group.determiner == "the" else ""
            return False
        if group.determiner != "any" and not (self.lists and group.joint and not group.determiner):
            group.doubt = Doubt.SCOPE
            self.unsure.append(group)
        return True


def _stands_apart(group: Group) -> bool:
    if group.only_locates:
        return group.joint == "comma" and not (group.describing or group.link)
    if group.skipped and group.joint == "comma":
        return True
    return bool(group.head or group.qualities) and (
        group.joint in ("comma", "colon") or not (group.joint or group.link)
    )


def _is_another_place(group: Group, value: bool | None, earlier: list[Group]) -> bool:
    """ "A rash, back not examined" and "a rash on the wrist, back not affected" leave the rash as it is."""
    is_listed = group.joint == "comma" and group.only_locates
    return is_listed and (value is None or (not group.link and any(each.places for each in earlier)))


def reach_back(groups: list[Group], value: bool | None, doubt: str = "") -> None:
    """Apply a trailing "none" or "unknown" to the last groups: "cough and fever absent"."""
    for group in reversed(groups):
        if group.affirmed and group is not groups[-1]:
            return
        if group.value is not True:
            group.doubt = Doubt.SCOPE
            return
        group.value, group.doubt = value, group.doubt or doubt
        if _is_another_place(group, value, groups[: groups.index(group)]):
            # What is "not felt" may not have been examined.
            group.doubt = group.doubt or (Doubt.SCOPE if value is False else "")
            return
        if group is not groups[0] and _stands_apart(group):
            # "Cough, fever absent" may or may not deny the cough.
            for earlier in groups[: groups.index(group)]:
                earlier.doubt = earlier.doubt or ("" if earlier.affirmed else Doubt.SCOPE)
            return
        if group.joint == "and" and any(earlier.link == "verb" for earlier in groups[: groups.index(group)]):
            return
        if group.joint == "and" or group.link == "with":
            doubt = Doubt.SCOPE
