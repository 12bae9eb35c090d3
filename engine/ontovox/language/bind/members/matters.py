"""Follows what a reply about a family is telling of: what the collection keeps, or some other matter.

A relative is a member only if the reply says so, or just names them in answer to the question.
"""

from collections.abc import Callable

from ontovox.doubts import Doubt
from ontovox.language.bind.members import wordings
from ontovox.language.bind.members.binder import MemberBinder
from ontovox.language.bind.members.conditions import Description
from ontovox.language.bind.members.frames import Frame
from ontovox.language.bind.members.kinship import Person
from ontovox.language.bind.members.predications import Predication

_POINTING = ("it", "same", "also")


class Matters:
    def __init__(self, binder: MemberBinder, is_recorded: Callable[[Person], bool]) -> None:
        self._binder, self._reply, self._is_recorded = binder, binder.reply, is_recorded
        self.is_elsewhere = False
        """Whether the last thing that anybody had is no entry, so that "it", "too" and a bare name are about that."""
        self._strayed: list[Person] = []
        """Those of whom a death or another matter was last told, which is then what "she was 70" dates."""

    def follow(self, predication: Predication, description: Description, people: list[Person]) -> None:
        """Leaves in the description only what is said of an entry, and marks those who are described otherwise."""
        if any(not kind.denied for kind in description.kinds):
            if predication.clause.subject != "it":
                self._strayed = people if predication.has("death") else []
            self.is_elsewhere = False
        else:
            self._follow_kindless(predication, description, people)

    def _follow_kindless(self, predication: Predication, description: Description, people: list[Person]) -> None:
        names_other = self._names_other(predication, description, people)
        says_else = names_other or description.says_more
        if says_else and not self._fits(predication, _POINTING, wordings.HAD_IT):
            description.refers_back = False
        without = [person for person in people if not (person.kinds or self._is_recorded(person))]
        is_of_members = len(without) < len(people)
        self.is_elsewhere |= names_other and not (is_of_members or description.refers_back)
        description.refers_back &= is_of_members or not self.is_elsewhere
        if description.refers_back:
            self._binder.doubt_if(any(person.is_described for person in without), Doubt.INFERRED)
            self._strayed = []
            return
        self._strayed = people if says_else and not is_of_members else self._strayed
        self._drop_other_dates(description, people, is_of_members)
        if names_other or predication.has("death"):
            self._strayed = people
        for person in without if says_else or self.is_elsewhere else ():
            self._describe(person)

    def _describe(self, person: Person) -> None:
        """An age that came with their name stands, unless it turns out to be that of something else."""
        person.only_named, person.is_described = False, True
        if self.is_elsewhere:
            person.slots = [slot for slot in person.slots if slot.denied]

    def _drop_other_dates(self, description: Description, people: list[Person], is_of_members: bool) -> None:
        if not description.is_other_matter and self._dates_other(people, is_of_members):
            description.slots = [slot for slot in description.slots if not slot.is_number]

    def _dates_other(self, people: list[Person], is_of_members: bool) -> bool:
        if self._binder.part or not people:
            return False
        if self.is_elsewhere and not is_of_members:
            return True
        is_after = all(person in self._strayed for person in people)
        return is_after and not self._reply.has("verb", "onset")

    def _names_other(self, predication: Predication, description: Description, people: list[Person]) -> bool:
        """Whether it names something that somebody may have had, be it known or not."""
        if not description.is_other_matter:
            may_name = predication.has_chatter or bool(predication.kinds & {"unit", "value"})
            return may_name and self._fits(predication, ("filler", "unit", "value"), wordings.HAD_BY_ANOTHER_NAME)
        frame = wordings.OTHER_MATTER if people else wordings.OTHER_MATTER_OF_NOBODY
        return self._fits(predication, ("quality", "skipped", "trouble", "word"), frame)

    def _fits(self, predication: Predication, kinds: tuple[str, ...], frame: Frame) -> bool:
        mentions = (each for each in predication.mentions if each.kind in kinds and each.polarity)
        return any(self._reply.fits(each, frame) for each in mentions if each.at not in self._binder.used)
