"""The wordings that plainly tell what a relative has had and at what age, and those that plainly tell something else.

A kind or an age in any other wording is heard, but confirmed. So a gap here costs a question and not a wrong record.
"""

from ontovox.language.bind.members.frames import Frame
from ontovox.language.bind.members.predications import Reply
from ontovox.language.utterance import NUMBER, PEOPLE, Mention

_ASIDE = "(filler.aside | !(.in_health) filler:pause | filler:greeting | filler:then)"
_LEAD = "(yes | no | nope | ok | filler:pause)*"
_OPENING = f"(break {_LEAD} | fix | so | wrong)"
_NAMED = "(people | side_of | lineage)"
_TERM = "(head | place | quality | value)"
_DETERMINER = "(a | the | both | also | only | another | one)"
_KIND = f"({_ASIDE} | {_DETERMINER} | describing | unit | filler:male | filler:sort | filler:now)* _ !(filler:modifier)"

PLAIN_KIND = Frame(
    # "had asthma", "had stage 4 gout", "with asthma"
    f"(verb:had | verb:have | verb:onset | with | !(filler:treating) .having) {_KIND}",
    # "it was in her wrist", "hers was gout", "there's asthma"
    f"((it | pronoun | there | next_one | first_one | head) verb | it_is | there_is) in? {_KIND}",
    # "gout of the knee", "had it at 46 in the wrist", "started in the lungs"
    f"({_TERM} | it | verb:onset | number | {_OPENING}) {_ASIDE}* in {_KIND}",
    # "died at 47 of asthma", "we lost my mum to asthma"
    f"(death | (who | break) death people) ((in | aged) number)? in {_KIND}",
    # "Mum: asthma 41, gout 47"
    f"({_OPENING} | {_NAMED} | {_TERM} | it | or | no | not | number:count) {_KIND}",
    f"(in | aged | past | uncounted | {_TERM} | break) number {_KIND}",
)
HAD_OUTRIGHT = Frame(
    f"(verb:had | verb:have | verb:onset with | the:female | the:male) ({_ASIDE} | describing)* _ "
    "(break | so | past | (in | aged) number)"
)
"""What somebody had, and was not only tested for: "after her stroke", "had gout at 40"."""

_AGE = f"(about | only | hedge | {_ASIDE})* _"
_IN_DECADE = "in (the:female | the:male | the:plural | the:my)"
_AT = f"({_ASIDE} | filler:earlier)* (in.before_age | aged | past.dating | uncounted:speaker | {_IN_DECADE})"
_ALONE = f"years_old? {_ASIDE}* !(filler | in !(the | quality | verb:onset) | number | of_them | unit)"
PLAIN_AGE = Frame(
    # "asthma at 45", "diagnosed aged 45", "had it when she was 45", "in her forties"
    f"({_TERM} | it | same | also | both | verb | number:year | !(filler:now) .having) {_AT} {_AGE}",
    f"{_OPENING} {_AT} {_AGE} !(who verb:was !(verb | .having))",
    # "and my aunt at 50", but not "my mum aged 82 had"
    f"{_NAMED} {_AT} {_AGE} !(years_old? comma? verb)",
    # "and she was 45", "he'd have been 45", but not "she was 70 last week"
    f"((who | {_NAMED} | one | first_one | next_one | break | so) verb:was | verb:onset | .having) {_AGE} {_ALONE}",
    # "asthma, 45", "asthma in my mum (45)", but not "my mum, 45, asthma"
    f"({_TERM} | in people | number | edge {_LEAD} | no | fix | wrong) break* {_AGE} {_ALONE}",
)

UNLED = Frame(f"(break | {_TERM}) _")
WHEN_TOLD = Frame("!(.speaker) who:first (quiet | verb:do)* verb:onset (quiet | it | in | aged | past)* _")
"""The age in "we found out at 30" may be anybody's."""

_WORDS = "(quiet | describing | place | both | also | hedge | another | double | number | skipped | word | quality)"
_TO_VERB = "(quiet | both | also | hedge | side_of | lineage | in)*"
DESCRIBED = Frame(
    # "is 80", "is alive", "was fine", "'s okay", but not "is one" or "is on my dad's side"
    f"_ {_TO_VERB} (verb:be | verb:was)? (both | also | filler)* (ok | filler:now | .in_health !(comma) | normal)",
    f"_ {_TO_VERB} .present_be (both | also)* (filler !(.having | verb:onset) | number | describing | a)",
    # "never did"
    "_ nope",
    # "Dad: nothing", "mum's one of six"
    "_ colon? none break | _ .present_be? one in number",
    # "I have two sisters and a brother"
    "who:first (filler | also)* (verb:have | verb:had) (quiet | people | comma | and)* _ filler* !(colon) break",
    # "I lost my mum", "I live with my mum", but not "I forgot my mum"
    "who:first filler* (death | !(.recalling) skipped) (quiet | with | in | people | comma | and | number)* _",
    # "I'm an only child"
    "who_is:first quiet* _",
)
"""Somebody of whom more is said than that they are the answer."""
HAD_IT = Frame("(verb | with | .having | death (quiet | also)* in) (quiet | also)* !(also:) _ !(also? comma the)")
HAD_BY_ANOTHER_NAME = Frame("(verb:had | verb:have) (a | describing)* _ break")
"""The "ms" of "has ms" is known only as something else."""
_OF_PEOPLE = "(filler:family | .in_family | in (quiet | side)* (people | side_of | lineage))"
_HAD = f"(verb | with | .having | there_is | death ((in | aged) number)? in | filler:family) {_WORDS}*"
OTHER_MATTER = Frame(f"({_HAD} | people a | (it | also) comma the) _", f"_ {_WORDS}* {_OF_PEOPLE}")
OTHER_MATTER_OF_NOBODY = Frame(
    "(verb:had | verb:have | there_is | there verb | filler:family) (quiet | describing | place)* _",
    f"_ {_WORDS}* {_OF_PEOPLE}",
    f"(death ((in | aged) number)? in | who:third verb) {_WORDS}* _",
    # "Asthma.", "mainly heart trouble"
    f"(break | yes) (quiet | describing | place)* _ {_WORDS}* break",
)
"""Where a word that is no kind names what somebody has had."""

_LISTED = Frame(f"_ ({_ASIDE} | break | or | in | both | also | only | hedge | fix | {_NAMED})* people")
"""Somebody who shares what is said of the next: "my mum and my aunt had", but not "mum's dead, dad had"."""
_OWNER = Frame("_ !(.aside | .having) filler:")
"""Somebody who may only own the next word: "my mum's doctor had"."""
THEN_NO = Frame("_ (quiet | break)* (no | nope | none)")

_TO_PLACE = "(quiet | describing | both | another | one)"
ONLY_A_PLACE = Frame(
    # "has a bad wrist", "a wrist scan", "her wrist is"
    f"(verb:had | verb:have) {_TO_PLACE}* !(.definite | filler) {_TO_PLACE} filler* _ !(quiet* (head | and))",
    "quality quiet* _ !(quiet* (head | and)) | _ quiet* (quality | .present_be)",
    # "wrist trouble"
    "_ (trouble | word | skipped | unit)+ (break | in)",
)
SITE = Frame(f"head quiet* in {_TO_PLACE}* _")
IN_THE_FAMILY = Frame("(and | comma) (quiet | place)* _ (quiet | also)* .in_family")
OF_PLACE = Frame("head in.of the.definite _")
OF_UNKNOWN_PLACE = Frame("_ in.of the.definite skipped")
BEGAN_IN = Frame(f"verb:onset quiet* in {_TO_PLACE}* _")
DESCRIBES = Frame("_ (quiet | describing)* (head | place | one | side | number)")

NO_AGE = Frame(
    # "stage 3", "had three", "for 15", "the 80s"
    "(.not_an_age | .definite | number | uncounted: | verb:had | verb:have) filler* _",
)
_AT_ANOTHER_TIME = Frame(
    # "she's 80", "who's 80", "80 now"
    "(who_is | so:relative | .present_be) (quiet | in | aged)* _",
    "filler:now _ | _ years_old* filler:now",
    # "my mum, 80, had", "she turned 70 and has", "my 80-year-old mum"
    "people comma* _ (quiet | comma | and)* (verb | who | who_is)",
    "verb (quiet | in | aged)* _ (quiet | comma | and)* verb:have",
    "_ years_old+ people",
    # "and a stroke at 80"
    "head and (quiet | describing | place)* (quality | skipped | trouble)+ (in | aged | past) quiet* _",
    # "80 when she died"
    "_ (quiet | comma | and)* (so | in | verb:was) (quiet | so | in | who | past | verb)* death",
)
_FIRST_FOUND_SPREAD = Frame("(verb:had | verb:have) quiet* _ quiet* finding")
_BEFORE_VERB = Frame("_ quiet* verb")
_BEFORE_DEATH = Frame("_ quiet* death")

_IS = "(who_is | so:relative | .present_be | pronoun:plural | .life_alive | .life_well)"
_WHEN_FOUND = "years_old? (so | in) (quiet | it | who | verb)* (verb:onset | head)"
AGE_NOW = Frame(
    # "she's 80", "who's about 80", "alive and well at 80", "80 now", but not "she's 45 when it's found"
    f"{_IS} (quiet | in | aged | both | hedge)* _ !({_WHEN_FOUND})",
    "filler:now (quiet | aged)* _ | _ years_old* filler:now",
)
IN_THEIR_DECADE = Frame("in (the:female | the:male | the:plural) quiet* _")
YEARS_OF_AGE = Frame(
    "_ (years_old | in.of aged)", "(in.before_age | aged | verb:was | .present_be | who_is) about? _ break"
)
AGE_BEFORE_NAME = Frame("_ years_old+ people")
_DIED = "(.life_died | .life_lost)"
_CAUSE = "(quiet | in | people | head | place | quality | skipped | trouble | describing | it | number:year | comma)"
AGE_AT_DEATH = Frame(
    # "died at 70", "died of a stroke aged 70", "lived to 95", "70 when she died"
    f"{_DIED} {_CAUSE}* (in.before_age | in.life_died | aged | past | {_IN_DECADE}) (quiet | hedge)* _",
    f"{_DIED} about? _ break | {_DIED} (quiet | comma)* so who verb:was quiet* _",
    f"_ (quiet | comma | and)* (so | in | verb:was) (quiet | so | in | who | past | verb)* {_DIED}",
)
AGE_AFTER_DEATH = Frame(f"{_DIED} {_CAUSE}* break? who verb:was quiet* _ years_old? break")
NO_AGE_OF_THEIRS = Frame(
    # "when I was 10", "for 15", "had three", "two of them"
    "(uncounted | .definite | verb:had | verb:have | who_is:first | who:first verb) quiet* _ | _ of_them",
    "!(people | .life_died) (verb | filler | normal | death | skipped | break) !(.life_died) .not_an_age quiet* _",
)
IS_WELL = Frame(
    "(verb | people | who_is | pronoun | both | so | one | first_one | next_one) (quiet | and)* _ | (comma | and) _"
)
HAD_NONE = Frame("(verb:had | verb:have | no | not | deny | with) quiet* _ !(quiet* (in | aged | so | past | skipped))")
LOST = Frame(
    "who:first filler* _ (both | in)* people", "(people | who:third) filler* _ (break | in | aged | so | past)"
)
NOT_SO = Frame("not (quiet | verb)* _")


def are_plain_subjects(reply: Reply, subjects: list[Mention]) -> bool:
    is_list = all(reply.fits(each, _LISTED) for each in subjects[:-1])
    return is_list and not any(reply.fits(each, _OWNER) for each in subjects)


def in_later_events(reply: Reply) -> set[int]:
    """The positions of what is said of a death, of a recurrence or of the present, and not of the onset."""
    found, event = set(), ""
    for mention in reply.mentions:
        kind, value = mention[:2]
        if kind == "death" or (kind == "spread" and (event or not reply.fits(mention, _FIRST_FOUND_SPREAD))):
            event = kind
        elif event and (kind in ("stop", "but") or (kind == PEOPLE and reply.fits(mention, _BEFORE_VERB))):
            event = ""
        elif event and kind == "verb" and value in ("onset", "had", "have") and not reply.fits(mention, _BEFORE_DEATH):
            event = event if event == "spread" and value != "onset" else ""
        elif event == "spread" or (kind == NUMBER and (event or reply.fits(mention, _AT_ANOTHER_TIME))):
            found.add(mention.at)
    return found
