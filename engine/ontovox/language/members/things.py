"""Phrases that say what somebody has."""

from ontovox.language import doubts
from ontovox.language.members.frame import Told
from ontovox.language.members.story import SILENT, Story
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import Phrase


def on_term(story: Story, phrase: Phrase) -> None:
    concept = story.vocabulary.concepts_of(phrase)[0]
    entries, frame = story.entries, story.frame
    if detail := entries.detail(concept):
        places = story.vocabulary.composer.places_in(story.words[phrase.start : phrase.end])
        if story.asked and story.asked.name == detail.item and (story.negated or frame.denied):
            # A denial in the words of the question is of the detail, and not of the thing that has it.
            story.negated, frame.denied, frame.cancelled, places = True, False, False, []
        for place in places:
            add_thing(story, entries.thing_in(place), firm=True)
        story.has_details = True
        story.tell(detail._replace(value=detail.value != story.negated))
        story.negated = False
    elif entries.cancels(concept):
        frame.other_matter = True
        frame.cancelled |= not frame.things
        frame.unsure |= bool(frame.things)
        frame.told = frame.told[: frame.told.index(frame.things[-1])] if frame.things else frame.told
    elif thing := entries.thing(concept, story.words[phrase.start : phrase.end]):
        named_thing(story, thing, phrase)
    else:
        frame.other_matter = True
        story.negated = False
        story.time = (
            "other" if story.near(-1).kind in ("and", "verb") and story.near(1).kind not in HEADS else story.time
        )


def named_thing(story: Story, thing: Told, phrase: Phrase) -> None:
    frame = story.frame
    if phrase.kind == "akin":
        story.doubt(doubts.INFERRED)
    before = story.phrases[story.at - 1].kind if story.at else ""
    placed = frame.things[-1] if before == "place" and frame.things else None
    if before == "skipped" and not thing.value:
        thing = story.entries.other_thing() or thing
    if placed and thing.value and thing.value != placed.value:
        # The place before a thing of a kind of its own is only where it was.
        frame.told.remove(placed)
        story.doubt(doubts.INFERRED)
    frame.told = [told._replace(bare=False) if told.bare else told for told in frame.told]
    if thing.value or not placed:
        add_thing(story, thing, firm=True)


def located(story: Story, phrase: Phrase) -> None:
    frame = story.frame
    beside = {story.near(1).kind, story.near(-1).kind}
    if "quality" in beside and story.near(1).kind not in HEADS:
        frame.other_matter = True
        return
    if any(thing.value for thing in frame.things) and story.near(-1, SILENT | {"in"}).kind == "onset":
        story.doubt(doubts.CONFLICT)
    said_of = story.near(-1, SILENT | {"owner", "describing", "both"}).kind == "in" and frame.things
    if (
        said_of
        and frame.things[-1].value
        and not frame.things[-1].bare
        and story.near(-1, SILENT | {"in", "owner", "describing"}).kind in HEADS
    ):
        return
    add_thing(story, story.entries.thing_in(story.vocabulary.concepts[phrase.value]), firm=bool(said_of))


def add_thing(story: Story, thing: Told | None, firm: bool = False) -> None:
    frame = story.frame
    story.time = "" if story.time == "other" else story.time
    if thing is None or story.time == "spread":
        story.doubt(doubts.INFERRED)
    elif story.negated and thing.value is None and not thing.source:
        frame.denied, frame.cancelled = True, bool(story.near(-1, SILENT | {"not", "verb"}).kind == "it")
        frame.told, story.negated = [] if frame.cancelled else frame.told, False
    else:
        story.tell(thing._replace(bare=thing.bare and not firm, denied=story.negated or story.removing))
        frame.cancelled &= not story.removing
        frame.denied &= not story.removing
        story.negated &= story.near(1).kind == "or"


def on_value(story: Story, phrase: Phrase) -> None:
    told = story.entries.listed_value(phrase)
    if told and told.is_thing:
        add_thing(story, told, firm=True)
    elif told and not story.negated:
        story.tell(told)


def on_describing(story: Story, phrase: Phrase) -> None:
    story.frame.words.add(phrase.value or story.words[phrase.start])


def on_order(story: Story, _: Phrase) -> None:
    story.frame.respectively = True
