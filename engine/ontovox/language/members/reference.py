"""Phrases that say who is being spoken of."""

from dataclasses import replace

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE, SIDE_OF, Naming
from ontovox.language.lexicon.english import word_class
from ontovox.language.members.cast import PLURAL, Person
from ontovox.language.members.story import SILENT, Story
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.plan.items import ItemType
from ontovox.plan.kinship import FEMALE, FULL, HALF, MALE, SIDES
from ontovox.plan.members import SEX

_JOINS = frozenset({"and", "comma", "colon", "or", "both"})
_GENDERS = {word: gender for gender in (FEMALE, MALE) for word in word_class(gender)}


def on_people(story: Story, phrase: Phrase) -> None:
    naming: Naming = phrase.value
    before = story.near(-1, SILENT | {"anaphor"})
    owner, story.last_naming = story.last_naming, naming
    if owner and owner.steps[1:] and not naming.owner and before.kind in ("and", "or") and not story.frame.told:
        # "My wife's mother and sister" are both the wife's.
        naming = replace(naming, steps=owner.steps[:-1] + naming.steps, owner=owner.owner)
        story.doubt(doubts.WHOSE)
    if "tells" in (story.near(1).kind, before.kind if story.words[before.start] == "according" else ""):
        story.cast.name(naming)[0].only_named = False
        return
    if answers_side(story, naming):
        return
    if says_who(story, naming, before):
        return
    if story.fixing and replaces_people(story, naming):
        return
    frame = story.frame
    located = before.kind == "in" and bool(frame.told) and frame.told[-1].is_thing
    listed = before.kind in _JOINS | {PEOPLE} and story.near(-1, SILENT | _JOINS).kind in (
        PEOPLE,
        SIDE_OF,
        "lineage",
    )
    if before.kind in ("with", "skipped") and story.subjects and story.near(1).kind not in ("verb", "onset"):
        story.cast.name(naming, as_subject=False)[0].only_named = False
        story.doubt(doubts.WHOSE)
        return
    denied = story.negated and before.kind in ("not", "deny", "none", "or", "in", "verb", "nobody", "no", "wrong")
    story.negated &= not denied
    people = story.cast.name(naming)
    if listed and story.subjects and (not frame.told or story.near(1).kind in ("", "stop")):
        story.subjects = story.cast.group = story.subjects + [p for p in people if p not in story.subjects]
    else:
        story.turn_to(people, keep=int(located))
        story.frame.refers_back |= before.kind == "likewise"
    story.frame.denied |= denied
    story.picked = 0
    if story.removing:
        story.frame.cancelled = story.frame.denied = True
    put_on_side(story, people, story.side)


def answers_side(story: Story, naming: Naming) -> bool:
    """Asked for a side, a parent is named only for their side."""
    kin = naming.route()[0]
    if not (story.asked and story.asked.type is ItemType.SIDE and kin and kin[:3] == (1, "", 0) and kin.side):
        return False
    if any(phrase.kind in (*HEADS, "place") for phrase in story.phrases):
        return False
    if not story.not_known and all(phrase.kind != "or" for phrase in story.phrases):
        put_on_side(story, story.subjects, SIDES[(kin.side == SIDES[1]) != story.negated], overrule=True)
        story.doubt(doubts.INFERRED if story.negated else "")
    story.negated = False
    return True


def says_who(story: Story, naming: Naming, before: Phrase) -> bool:
    """Take "(my dad's mum)" or "same father" as more about the person just named."""
    if len(story.subjects) != 1 or naming.count > 1 or story.fixing:
        return False
    person, kin = story.subjects[0], naming.route()[0]
    is_parent = kin is not None and kin[:3] == (1, "", 0)
    is_half = person.kin is not None and person.kin.across == HALF
    if kin and kin.side and is_parent and is_half and (naming.same or naming.another or before.kind == "in"):
        # The parent whom a half-aunt shares is a grandparent, and so tells nothing of the side.
        if person.kin and not person.kin.up:
            put_on_side(story, [person], SIDES[(kin.side == SIDES[1]) != naming.another], overrule=True)
        return True
    if kin and kin.side and is_parent and story.words[before.start] in word_class("by_way_of"):
        put_on_side(story, [person], kin.side, overrule=True)
        return True
    is_said = before.kind in ("it_is", "who_is") or (before.kind == "verb" and before.value in ("be", "was"))
    is_said &= story.near(1).kind != "verb" or not story.frame.told
    beside = story.near(-1, SILENT | {"comma", "colon"}).kind == PEOPLE or (
        story.asked and not story.frame.told and before.kind == ""
    )
    is_said |= story.renames
    if naming.another or not (is_said or beside) or naming.owner not in ("", "my"):
        return False
    if (
        kin
        and (person.kin.fits(kin) if person.kin else not person.outsider)
        and (is_said or len(naming.steps) > 1 or story.asked)
    ):
        person.kin = person.kin.refined(kin) if person.kin else kin
        person.outsider = not kin.is_close
    elif story.renames or (is_said and before.kind != "it_is" and not story.negated):
        person.kin, person.outsider, person.words = kin, not (kin and kin.is_close), naming.words
        story.doubt(doubts.CORRECTED)
    else:
        return False
    return True


def replaces_people(story: Story, naming: Naming) -> bool:
    """ "My sister, sorry, my mother": what was said passes to the new person, unless it is said afresh."""
    story.fixing = False
    says_more = story.frame.told and story.near(1).kind in ("verb", "onset")
    if len(story.subjects) != 1 or naming.count > 1 or says_more:
        return False
    old, kin = story.subjects[0], story.cast.route(naming)[0]
    if old.sketch.position is not None and story.near(1).kind in ("verb", "not", "onset"):
        return False
    old.kin, old.words, old.outsider = kin, naming.words, not (kin and kin.is_close)
    story.negated = False
    return True


def gender_of(phrase: Phrase, words: list[str]) -> str:
    return _GENDERS.get(words[phrase.start]) or (phrase.value if phrase.kind in ("owner", "pronoun") else "")


def on_pronoun(story: Story, phrase: Phrase) -> None:
    gender = gender_of(phrase, story.words)
    following = story.near(1)
    if phrase.kind == "owner" and following.kind not in ("verb", "not"):
        return
    if gender == PLURAL and (following.kind in ("onset", "seen") or not story.cast.group):
        return
    if gender in (FEMALE, MALE, PLURAL):
        story.frame.denied |= story.negated and not story.frame.told and not story.frame.other_matter
        people = story.cast.pronoun(gender)
        story.turn_to(people)
        story.negated = False
        if not people:
            story.doubt(doubts.WHOSE)
    if phrase.kind == "who_is" and following.kind == NUMBER:
        story.time = "now"
    elif following.kind == "verb" and following.value == "was" and story.time != "death":
        story.time = ""


def pick(story: Story, phrase: Phrase) -> None:
    """ "One" and "the other" of a group."""
    group = story.cast.group
    if phrase.kind == "first_one":
        story.picked = 0
    if story.picked < len(group):
        story.doubt(doubts.WHOSE if len({person.kin for person in group}) > 1 else "")
        story.turn_to([group[story.picked]])
        story.picked += 1


def on_lineage(story: Story, phrase: Phrase) -> None:
    other = {"same": story.last_side, "other": dict(zip(SIDES, SIDES[::-1], strict=True)).get(story.last_side, "")}
    side = other.get(phrase.value, phrase.value)
    before = story.near(-1, SILENT | {"in", "comma", "colon", "verb", "who", "who_is", "fix", "no", "it_is"})
    onward = story.near(1, SILENT | {"comma", "colon", "there", "there_is", "verb", "who", "who_is"})
    if phrase.value == "both" and story.negated and not story.frame.told:
        story.negated = False
    elif side not in SIDES:
        story.doubt(doubts.WHOSE if phrase.value != "both" or story.frame.told else "")
        one_each = phrase.value == "both" and before.kind == PEOPLE and not story.frame.told
        if one_each and len(story.subjects) == 1:
            story.subjects += story.cast.name(replace(before.value, another=True))
        for person, own_side in zip(story.subjects if one_each else (), SIDES, strict=False):
            put_on_side(story, [person], own_side)
        story.frame.words |= {"left", "right"} if phrase.value == "both" and story.frame.told else set()
    elif (
        story.negated
        or "side" in story.not_known[-1:]
        or (onward.kind in ("none", "nobody", "no", "normal") and before.kind != PEOPLE)
    ):
        story.news.covered_sides.add(side)
        story.negated = False
    elif story.subjects and (story.fixing or before.kind == PEOPLE or onward.kind != PEOPLE):
        overrule = story.fixing or story.objects or bool(story.asked) or story.news.corrects
        put_on_side(story, story.subjects, side, overrule)
        story.fixing = False
    else:
        story.side = side


def put_on_side(story: Story, people: list[Person], side: str, overrule: bool = False) -> None:
    for person in people if side and not story.side else ():
        if person.kin and person.kin[:3] == (0, FULL, 0):
            person.kin = person.kin._replace(across=HALF)
            story.doubt(doubts.INFERRED)
    placed = [person for person in people if person.kin and person.kin.has_side and person.kin[:3] != (1, "", 0)]
    for person in placed if side else ():
        assert person.kin
        story.doubt(doubts.INFERRED if len({p.words for p in placed}) > 1 else "")
        if overrule or not person.kin.side:
            person.kin = person.kin._replace(side=side)
    story.last_side = next((p.kin.side for p in people if p.kin and p.kin.side), story.last_side) or ""


def on_not_blood(story: Story, _: Phrase) -> None:
    for person in story.subjects:
        person.outsider = True
    story.doubt("" if len(story.subjects) == 1 else doubts.WHOSE)


def on_sex(story: Story, phrase: Phrase) -> None:
    """Only a relation such as cousin leaves the sex to be said."""
    person = story.subjects[0] if len(story.subjects) == 1 else Person()
    if not (person.kin and person.kin._replace(sex=None).relation):
        story.skip(phrase)
        return
    sex = phrase.value if not story.negated else FEMALE if phrase.value == MALE else MALE
    is_answer = story.asked and story.asked.name == SEX and not story.negated and person.gender in (None, sex)
    story.doubt("" if is_answer else doubts.INFERRED)
    person.kin, story.negated = person.kin._replace(sex=sex), False
    person.sketch.values[SEX] = sex


def on_stranger(story: Story, phrase: Phrase) -> None:
    story.turn_to(story.cast.name(Naming([None], " ".join(story.words[phrase.start : phrase.end]))))


def on_both(story: Story, _: Phrase) -> None:
    """ "…, both with asthma" gathers up two people who were named apart."""
    people = story.cast.people
    if len(people) == 2 and len(story.subjects) == 1 and not story.frame.things and story.near(1).kind != "place":
        story.turn_to(list(people))
        story.doubt(doubts.WHOSE)
