"""Follows a reply about a family from left to right."""

from collections.abc import Callable

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE, SIDE_OF
from ontovox.language.lexicon.english import word_class
from ontovox.language.members.hearing import SEXED
from ontovox.language.members.numbers import on_number
from ontovox.language.members.reference import (
    on_both,
    on_lineage,
    on_not_blood,
    on_people,
    on_pronoun,
    on_sex,
    on_stranger,
    pick,
)
from ontovox.language.members.story import SILENT, Story
from ontovox.language.members.things import located, on_describing, on_order, on_term, on_value
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Phrase

_OPENING = SILENT | {"yes", "no", "nobody", "but", "so", "fix", "ok", "comma", "stop", "colon", "request"}
_PLAIN = SILENT | {
    PEOPLE,
    SIDE_OF,
    NUMBER,
    "lineage",
    "finding",
    "kind_of",
    "place",
    "value",
    "verb",
    "onset",
}
_PLAIN |= {"in", "with", "and", "comma", "colon", "stop", "owner", "aged", "past", "yes", "both", "likewise", "anaphor"}
_PLAIN |= {"respectively", "there", "there_is", "describing", "another"}


def is_plain(story: Story) -> bool:
    """Only a reply made wholly of constructions with one reading is stored without a check."""
    start = next((at for at, p in enumerate(story.phrases) if p.kind not in _OPENING), 0)
    kinds = {phrase.kind for phrase in story.phrases[start:]} - _PLAIN
    if len(story.cast.people) == 1:
        kinds -= {"who", "who_is", "it", "it_is", "so", "but", "pronoun", "seen", "unknown", "detail"}
    if any(person.outsider for person in story.cast.people) or any(
        phrase.kind == "past" and story.words[phrase.start] not in word_class("plain_past") for phrase in story.phrases
    ):
        return False
    if not story.news.has_numbers and not story.has_details:
        kinds -= {"death", "now", "ago", "uncounted"}
    return not kinds and all(p.value != "both" for p in story.phrases if p.kind == "lineage")


def on_break(story: Story, phrase: Phrase) -> None:
    frame = story.frame
    is_list = phrase.kind == "stop" and not story.subjects and frame.told and story.near(1).kind == PEOPLE
    if not is_list and (frame.told or frame.other_matter or frame.denied or story.negated or phrase.kind == "stop"):
        story.close()
    story.side = "" if phrase.kind == "stop" else story.side


def on_join(story: Story, phrase: Phrase) -> None:
    if phrase.value == "nor":
        story.close()
        story.negated = True
    elif story.negated and phrase.kind != "or" and story.near(1).kind not in HEADS:
        story.close()


def on_verb(story: Story, phrase: Phrase) -> None:
    if phrase.value == "be" and story.near(1).kind == NUMBER and story.words[phrase.start] in word_class("present_be"):
        story.time = "now"
    elif phrase.value in ("had", "have") and story.time != "spread" and story.near(1).kind != "death":
        story.time = ""
    story.frame.refers_back |= phrase.value == "do"
    if story.near(-1).kind in ("", "stop") and story.near(1).kind in (PEOPLE, "who", "it", "there"):
        # "Did my mother have it" asks.
        story.doubt(doubts.HEDGED)


def on_timing(story: Story, phrase: Phrase) -> None:
    if phrase.kind != "now" or story.near(1, SILENT | {"in", "aged", "and"}).kind == NUMBER:
        story.time = phrase.kind


def refer_back(story: Story, phrase: Phrase) -> None:
    if phrase.kind != "it" or story.near(-1).kind in ("verb", "onset", "in", "with"):
        story.frame.denied |= story.negated
        story.frame.refers_back, story.negated = True, False


def negate(story: Story, phrase: Phrase) -> None:
    following = story.near(1)
    between = (story.near(-1).kind, story.near(1, SILENT | {"another"}).kind)
    if phrase.kind == "no" and following.kind == PEOPLE and following.value.uncounted and not following.value.owner:
        # "No brothers" denies, where "no, brother" corrects.
        story.negated = True
    elif phrase.kind == "no" and (between[0] in (NUMBER, PEOPLE, "fix", *HEADS) or between[1] in ("fix", "request")):
        on_fix(story, phrase)
    elif phrase.kind == "nope" and story.objects and not between[0] and between[1] not in (*HEADS, "place", PEOPLE):
        story.doubt(doubts.HEDGED if phrase.value == "hedged" else "")
    elif phrase.kind != "no" or between[1] in (*HEADS, "place", "quality", "skipped", "person"):
        if phrase.value == "hedged":
            story.doubt(doubts.HEDGED)
        story.negated = True
    elif between[0] in ("comma", "colon") and (story.subjects or story.frame.told):
        on_fix(story, phrase)


def on_fix(story: Story, phrase: Phrase) -> None:
    story.news.corrects = True
    if phrase.value not in ("mild", "ought") or story.near(1).kind in (NUMBER, "no", "it", "it_is"):
        story.fixing, story.negated = True, False
    if phrase.value == "unsaid" and story.near(1).kind in (PEOPLE, NUMBER, "place", *HEADS):
        story.fixing, story.negated = False, True
    story.doubt(doubts.CORRECTED if story.near(-1).kind not in ("", "no") else "")


def on_well(story: Story, _: Phrase) -> None:
    story.frame.other_matter = True


def on_unknown(story: Story, _: Phrase) -> None:
    onward = story.near(1, SILENT | {"in", "wh", "who", "verb", "owner", "if"})
    is_side = onward.kind in (SIDE_OF, "lineage") or (onward.kind == PEOPLE and onward.value.words.endswith("'s"))
    story.news.unsure |= is_side or onward.kind == PEOPLE
    detail = onward.value if onward.kind == "detail" else "number" if onward.kind == "aged" else ""
    story.not_known.append(detail or "side" * is_side)
    if onward.kind == PEOPLE or (not detail and story.subjects and not story.asked):
        story.doubt(doubts.HEDGED)
    if onward.kind == PEOPLE:
        story.close()
        story.frame.other_matter, story.subjects = True, []


def remove(story: Story, _: Phrase) -> None:
    story.removing = story.news.corrects = True


def suppose(story: Story, _: Phrase) -> None:
    """ "Tested for" and "at risk of" are followed by what somebody did not have."""
    story.negated = story.near(1).kind in (*HEADS, "place")
    story.doubt(doubts.HEDGED)


def on_hedge(story: Story, _: Phrase) -> None:
    story.doubt(doubts.HEDGED)


def ignore(story: Story, _: Phrase) -> None:
    pass


def follow(story: Story) -> None:
    for at, phrase in enumerate(story.phrases):
        story.at = at
        if phrase.kind not in SILENT:
            _HANDLERS.get(phrase.kind, Story.skip)(story, phrase)
    story.close()
    if any(person.sketch.parts for person in story.cast.people) and not is_plain(story):
        story.doubt(doubts.INFERRED)


_HANDLERS: dict[str, Callable[[Story, Phrase], None]] = {
    kind: handler
    for kinds, handler in (
        ("stop but", on_break),
        ("and comma colon or", on_join),
        (PEOPLE, on_people),
        ("who who_is pronoun owner", on_pronoun),
        ("first_one next_one", pick),
        (f"{SIDE_OF} lineage", on_lineage),
        ("not_blood", on_not_blood),
        ("person", on_stranger),
        (SEXED, on_sex),
        (" ".join((*HEADS, "quality")), on_term),
        ("place", located),
        ("value", on_value),
        (NUMBER, on_number),
        ("verb", on_verb),
        ("onset death now spread", on_timing),
        ("it anaphor same", refer_back),
        ("no not deny none nobody nope", negate),
        ("fix wrong", on_fix),
        ("normal absent", on_well),
        ("unknown", on_unknown),
        ("describing", on_describing),
        ("both", on_both),
        ("respectively", on_order),
        ("remove", remove),
        ("hedge think query future", on_hedge),
        ("if", suppose),
        ("in with near so aged past ago seen yes ok also there there_is it_is", ignore),
        ("likewise tells of_them detail uncounted another done side wh request", ignore),
    )
    for kind in kinds.split()
}
