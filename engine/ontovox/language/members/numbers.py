"""The numbers in a reply about a family: which count people, and which are a value of what somebody has."""

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.chunks.numerals import EARLIEST_YEAR
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.spelling import singulars
from ontovox.language.members.frame import Told
from ontovox.language.members.reference import pick
from ontovox.language.members.story import SILENT, Story
from ontovox.language.phrases import phrase_at
from ontovox.language.senses import AGE
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Number, Phrase, Role
from ontovox.plan.items import Item

_LARGEST_COUNT = 6
_QUALIFYING = frozenset({"another", "filler", "describing", "skipped", "in"})
_PASSED = frozenset({"filler", "about", "hedge", "think", "near", "describing"})
_NOT_A_VALUE_AFTER = frozenset({"uncounted", "future", "bound"})
_NOT_A_VALUE_BEFORE = frozenset({"adjective", "ago", "bound", "of_them"})
_LEADING = frozenset({"in", "aged", "owner", "comma", "colon", "who", "about", "near", "the", "a", "yes", "both"})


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
    told, rough = _value(story)
    onward = story.phrases[story.at + 1 : story.at + 5]
    ending = [p.kind for p in onward if p.kind not in ("filler", "years_old") and p.value not in ("be", "was")]
    at_death = "death" in ending[:3] and ending[0] in ("so", "in")
    lead = _lead_in(story)
    is_present_age = (
        lead == PEOPLE and story.near(-1).kind != "verb" and story.near(1, SILENT | {"comma"}).kind == "verb"
    )
    told = None if is_present_age or (story.adds_a_second and not story.news.corrects) else told
    if told and lead not in (*HEADS, "place", "value", "onset", "it", NUMBER, "", "quality") and story.entries.key:
        story.doubt("" if lead == PEOPLE and story.near(-1).kind != "verb" else doubts.INFERRED)
    if told and not story.negated and not at_death and story.time in ("", "onset") and ending[:1] != ["now"]:
        story.tell(told)
        story.news.has_numbers = True
        story.doubt(doubts.HEDGED if rough else "")
    else:
        story.disowned += [told] if told else []
        story.time = "" if story.time == "now" else story.time
    story.negated = False


def _lead_in(story: Story) -> str:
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


def _value(story: Story) -> tuple[Told | None, bool]:
    """The value that the present number gives, and whether it was only approximate."""
    phrases, at = story.phrases, story.at
    number: Number = phrases[at].value
    if number.value is None or _is_something_else(story, number) or not (item := _item(story, number)):
        return None, False
    if number.role is Role.DIFFERENCE:
        story.doubt(doubts.SKIPPED)
        return None, False
    value, exact = story.vocabulary.value_of(item, number)
    rough = number.rough or not exact or phrase_at(phrases, at + 1).kind in ("or", NUMBER)
    return (None if value is None else Told(item.name, value)), rough


def _is_something_else(story: Story, number: Number) -> bool:
    """Whether it is a limit, a date, somebody's present age or a count of things."""
    phrases, at, words = story.phrases, story.at, story.words
    preceding, later = phrase_at(phrases, at - 1), phrase_at(phrases, at + 1)
    before, after = story.near(-1, _PASSED).kind, later.kind
    if number.role in (Role.DATE, Role.YEAR, Role.CLOCK):
        return True
    if before in _NOT_A_VALUE_AFTER or after in _NOT_A_VALUE_BEFORE or (before, after) == ("verb", "colon"):
        return True
    is_date = at and (
        (preceding.kind == NUMBER and preceding.value.value in (19, 20)) or words[preceding.start] == "the"
    )
    starts_year = number.value in (19, 20) and after == NUMBER
    if is_date or starts_year or (after == "years_old" and phrase_at(phrases, at + 2).kind == PEOPLE):
        return True
    counted = story.near(1, _QUALIFYING).kind in ("finding", "akin", "place")
    counted &= number.value in range(1, _LARGEST_COUNT)
    # "Eighteen rounds of treatment".
    counted |= after == "skipped" and bool(singulars(words[later.start]))
    return counted and not number.unit and before not in ("in", "aged")


def _item(story: Story, number: Number) -> Item | None:
    earlier, after = story.near(-1, _PASSED), phrase_at(story.phrases, story.at + 1).kind
    parts = story.entries.numbers
    if number.unit and not (number.unit == "year" and earlier.kind in ("in", "aged", "verb", "") and after != "filler"):
        fitting = [part for part in parts if story.vocabulary.can_measure(part, number.unit)]
    else:
        fitting = [part for part in parts if part is story.asked] or parts
    if len(fitting) != 1:
        return None
    if fitting[0].name != AGE or isinstance(number.value, list):
        return fitting[0]
    ageless = earlier.kind not in ("", "aged") and story.words[earlier.start] in word_class("not_an_age")
    return None if ageless or number.value >= EARLIEST_YEAR else fitting[0]
