"""The state of a walk along a reply about a family: who is being spoken of, and what has been said of them."""

from ontovox.language import doubts
from ontovox.language.chunks.nominals import Naming
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.cast import Cast, Person
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Frame, Told
from ontovox.language.phrases import nearest
from ontovox.language.utterance import Phrase
from ontovox.meaning import CollectionUpdate
from ontovox.plan.items import Item

SILENT = frozenset({"filler", "the", "a", "any", "adjective", "about", "years_old", "unit", "only"})


class Story:
    def __init__(
        self,
        phrases: list[Phrase],
        words: list[str],
        vocabulary: Vocabulary,
        entries: Entries,
        cast: Cast,
        news: CollectionUpdate,
    ) -> None:
        self.phrases = phrases
        self.words = words
        self.vocabulary = vocabulary
        self.entries = entries
        self.cast = cast
        self.news = news
        self.asked: Item | None = None
        self.subjects: list[Person] = []
        self.unowned: list[Frame] = []
        """What was said with nobody to say it of."""
        self.not_known: list[str] = []
        self.disowned: list[Told] = []
        """Numbers that were denied, or that tell of something other than an onset."""
        self.frame = Frame()
        self.last_things: list[Told] = []
        self.at = self.picked = 0
        self.side = self.last_side = ""
        self.negated = self.fixing = self.removing = self.has_details = False
        self.objects = self.renames = self.adds_a_second = False
        self.last_naming: Naming | None = None
        self.time = ""
        """Whether a number now tells of an onset, a death, the present or a recurrence."""

    def near(self, step: int, passing: frozenset[str] = SILENT) -> Phrase:
        return nearest(self.phrases, self.at, step, passing)

    def doubt(self, reason: str) -> None:
        self.news.doubt = self.news.doubt or reason

    def close(self, keep: int = 0) -> None:
        """Give the frame to its people. The last `keep` things told belong to the next frame."""
        frame = self.frame
        cut = len(frame.told) - keep
        self.frame, frame.told = Frame(frame.told[cut:]), frame.told[:cut]
        frame.denied |= self.negated and not frame.told and not frame.other_matter
        frame.told += self.entries.described(frozenset(frame.words)) if frame.words else []
        self.negated, self.time = False, ""
        if self.subjects:
            self.assign(frame)
        elif frame.told or frame.denied:
            self.unowned.append(frame)
        if frame.unsure:
            self.doubt(doubts.INFERRED)

    def assign(self, frame: Frame) -> None:
        if frame.denied:
            frame.told = [told._replace(denied=True) for told in frame.things if told.value]
        has_entries = any(person.sketch.parts or person.sketch.position is not None for person in self.subjects)
        if frame.cancelled and not frame.denied:
            frame.told = [told for told in frame.told if told.denied]
        elif (
            frame.other_matter
            and not has_entries
            and not frame.refers_back
            and all(thing.bare for thing in frame.things)
        ):
            frame.told = []
        elif not frame.things and not has_entries and not frame.denied and (frame.refers_back or self.last_things):
            frame.told[:0] = self.last_things or [self.entries.something]
            frame.unsure |= not frame.refers_back
        frame.unsure |= bool(frame.told) and not frame.things and not has_entries
        for position, person in enumerate(self.subjects):
            person.only_named &= not (frame.told or frame.other_matter or frame.denied)
            if frame.denied and person.sketch.parts and not frame.cancelled:
                frame.unsure = True
            elif frame.denied or frame.cancelled:
                frame.unsure |= bool(person.sketch.parts)
                del person.sketch.parts[-1:]
                person.sketch.withdrawn = not person.sketch.parts and not frame.things
            frame.describe(person.sketch.parts, frame.share(position, len(self.subjects)), self.news.corrects)
        affirmed = [thing for thing in frame.things if not thing.denied]
        self.last_things = [thing for thing in affirmed if thing.value] or affirmed or self.last_things

    def turn_to(self, people: list[Person], keep: int = 0) -> None:
        if people and people != self.subjects:
            if self.subjects or self.frame.denied or (self.frame.told and self.frame.told[-1].denied):
                self.close(keep)
            self.subjects = people

    def tell(self, told: Told) -> None:
        frame = self.frame
        if told.is_thing and not self.fixing and self.near(-1, SILENT | {"verb"}).kind in ("it", "it_is"):
            described = (part.values.get(told.item) for person in self.subjects for part in person.sketch.parts)
            earlier_kinds = {*described, *(thing.value for thing in frame.things)} - {None, told.value}
            self.doubt(doubts.CONFLICT if earlier_kinds else "")
        if self.fixing:
            earlier = [n for n, other in enumerate(frame.told) if other.item == told.item]
            if earlier:
                frame.told[earlier[-1]] = told._replace(bare=False)
            elif told.is_thing and len(self.subjects) == 1 and self.subjects[0].sketch.parts:
                self.subjects[0].sketch.parts[-1].values |= {told.item: told.value, **dict(told.named)}
            self.fixing = False
            if earlier:
                return
        frame.told.append(told)

    def skip(self, _: Phrase) -> None:
        self.frame.other_matter = True
        self.negated = False
        self.doubt(doubts.SKIPPED)
