"""Phrases that say what somebody has, and the numbers that go with it."""

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.english import word_class
from ontovox.language.members.frame import Told
from ontovox.language.members.people import PEOPLE
from ontovox.language.members.reference import pick
from ontovox.language.members.story import SILENT, TERMS, Story
from ontovox.language.numerals import NUMBER
from ontovox.plan.items import ItemType

_LEADING = frozenset({"in", "aged", "owner", "comma", "colon", "who", "about", "near", "the", "a", "yes", "both"})


def on_term(story: Story, phrase: Phrase) -> None:
    concept = story.concepts[phrase.value.partition("+")[0]]
    entries, frame = story.entries, story.frame
    if detail := entries.detail(concept):
        for place in story.composer.places_in(story.words[phrase.start : phrase.end]):
            add_thing(story, entries.thing_in(place), firm=True)
        story.has_details = True
        story.tell(detail._replace(value=detail.value != story.negated))
        story.negated = False
    elif entries.cancels(concept):
        frame.other_matter = True
        frame.cancelled |= not frame.things
        frame.unsure |= bool(frame.things)
        frame.told = frame.told[: frame.told.index(frame.things[-1])] if frame.things else frame.told
    elif thing := entries.thing(concept):
        named_thing(story, thing, phrase, concept)
    else:
        frame.other_matter = True
        story.negated = False
        story.time = (
            "other" if story.near(-1).kind in ("and", "verb") and story.near(1).kind not in TERMS else story.time
        )


def named_thing(story: Story, thing: Told, phrase: Phrase, concept: str) -> None:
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
    if "quality" in beside and story.near(1).kind not in TERMS:
        frame.other_matter = True
        return
    if any(thing.value for thing in frame.things) and story.near(-1, SILENT | {"in"}).kind == "onset":
        story.doubt(doubts.CONFLICT)
    said_of = story.near(-1, SILENT | {"owner", "describing", "both"}).kind == "in" and frame.things
    if (
        said_of
        and frame.things[-1].value
        and not frame.things[-1].bare
        and story.near(-1, SILENT | {"in", "owner", "describing"}).kind in TERMS
    ):
        return
    add_thing(story, story.entries.thing_in(story.concepts[phrase.value]), firm=bool(said_of))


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


def on_number(story: Story, phrase: Phrase) -> None:
    following, group = story.near(1), story.cast.group
    undescribed = not story.frame.told and not any(person.sketch.parts for person in group)
    if following.kind == "of_them" and undescribed and phrase.value.value in range(1, len(group) + 1):
        story.cast.forget(group[int(phrase.value.value) :])
        story.subjects = story.cast.group = group[: int(phrase.value.value)]
        return
    if story.words[phrase.start : phrase.end] == ["one"] and not (story.asked and story.asked.is_numeric):
        if story.near(-1).kind in ("describing", "another") or not group:
            story.frame.refers_back |= story.near(-1).kind == "verb"
        else:
            pick(story, phrase)
        return
    if story.near(-1).kind in ("", "stop") and story.words[phrase.end : phrase.end + 1] == [")"]:
        return
    told, rough = story.entries.number(story.phrases, story.at, story.words, story.asked)
    ending = [p.kind for p in story.phrases[story.at + 1 : story.at + 5] if p.kind not in ("filler", "years_old")]
    at_death = "death" in ending[:3] and ending[0] in ("so", "in")
    lead = lead_in(story)
    is_present_age = (
        lead == PEOPLE and story.near(-1).kind != "verb" and story.near(1, SILENT | {"comma"}).kind == "verb"
    )
    is_other_side = story.asked and story.asked.type is ItemType.FINDING and not story.news.corrects
    told = None if is_present_age or is_other_side else told
    if told and lead not in (*TERMS, "place", "value", "onset", "it", NUMBER, "", "quality") and story.entries.key:
        story.doubt("" if lead == PEOPLE and story.near(-1).kind != "verb" else doubts.INFERRED)
    if told and not story.negated and not at_death and story.time in ("", "onset") and ending[:1] != ["now"]:
        story.tell(told)
        story.news.has_numbers = True
        story.doubt(doubts.HEDGED if rough else "")
    elif story.time == "now":
        story.time = ""
    story.negated = False


def lead_in(story: Story) -> str:
    """The kind of what a number is said of, looking back past "at", "when she was" and the like."""
    for phrase in reversed(story.phrases[: story.at]):
        leads_in = (
            phrase.kind in _LEADING
            or phrase.value == "was"
            or story.words[phrase.start] in word_class("leading_to_age")
        )
        leads_in |= phrase.kind == "and" and story.frame.told[-1:] != story.frame.things[-1:]
        if not leads_in and phrase.value != "pause":
            return str(phrase.kind)
    return ""


def on_describing(story: Story, phrase: Phrase) -> None:
    story.frame.words.add(phrase.value or story.words[phrase.start])


def on_order(story: Story, _: Phrase) -> None:
    story.frame.respectively = True
