"""The rules of the genetic-risk plan, each at its boundaries."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontovox
from ontovox import OntovoxError

NOTHING_ELSE = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}


def relative(text):
    """ "paternal aunt: breast 45 both, ovarian 60" """
    who, cancers = text.split(":")
    *side, relation = who.split()
    entries = []
    for site, age, *both in map(str.split, cancers.split(",")):
        ages = [int(end) for end in age.split("-")]
        entries.append(
            {"site": site, "age": ages if ages[1:] else ages[0]}
            | ({"bilateral": bool(both)} if site == "breast" else {})
        )
    return {"relation": relation, "cancers": entries} | ({"side": side[0]} if side else {})


def assess(genetics, family, **others):
    return genetics.decide(
        NOTHING_ELSE | others | {"relatives": [relative(text) for text in family.split(";") if text]}
    )


AUNT = "maternal aunt: breast 70"


@pytest.mark.parametrize(
    ("family", "outcome"),
    [
        ("", "primary_care"),
        ("sister: breast 39", "refer"),
        ("sister: breast 40", "primary_care"),
        ("sister: breast 40-49", "primary_care"),
        ("sister: breast 35-44", "undecided"),
        ("father: breast 80", "refer"),
        ("mother: breast 49 both", "refer"),
        ("mother: breast 50 both", "seek_advice"),
        ("mother: breast 70; daughter: breast 50", "refer"),
        (f"mother: breast 70; {AUNT}", "refer"),
        ("mother: breast 70; maternal cousin: breast 70", "primary_care"),
        ("mother: breast 70; paternal half_sister: ovarian 70", "refer"),
        (f"mother: ovarian 70; {AUNT}", "refer"),
        ("mother: breast 70, ovarian 75", "refer"),
        (f"{AUNT}; niece: ovarian 60", "seek_advice"),
        (f"{AUNT}; {AUNT}", "primary_care"),
        (f"{AUNT}; {AUNT}; paternal grandmother: breast 80", "refer"),
        ("paternal grandmother: ovarian 80", "seek_advice"),
        ("paternal great_aunt: ovarian 80", "primary_care"),
        ("maternal uncle: breast 70", "seek_advice"),
        ("niece: breast 39", "seek_advice"),
        ("niece: breast 40", "primary_care"),
        (f"{AUNT}; paternal cousin: sarcoma 44", "seek_advice"),
        (f"{AUNT}; paternal cousin: sarcoma 45", "primary_care"),
        (f"{AUNT}; paternal cousin: glioma 80", "seek_advice"),
        (f"{AUNT}; son: adrenocortical 17", "seek_advice"),
        (f"{AUNT}; son: adrenocortical 18", "primary_care"),
        ("son: glioma 60", "primary_care"),
        ("paternal aunt: breast 70; paternal cousin: breast 70", "seek_advice"),
        ("paternal great_aunt: breast 70; paternal cousin: breast 70", "primary_care"),
        ("maternal cousin: ovarian 59; brother: prostate 59", "seek_advice"),
        ("maternal cousin: ovarian 59; brother: prostate 60", "primary_care"),
        ("brother: bowel 49; maternal uncle: other 49", "seek_advice"),
        ("brother: bowel 49; maternal uncle: other 50", "primary_care"),
        ("brother: bowel 30, other 40", "primary_care"),
    ],
)
def test_outcome(genetics, family, outcome):
    assert assess(genetics, family).outcome == outcome


def test_the_subjects_own_answers(genetics):
    assert assess(genetics, "sister: breast 30", known_mutation=True).outcome == "genetics"
    assert assess(genetics, "", own_cancer=True).outcome == "seek_advice"
    assert assess(genetics, AUNT, jewish_ancestry=True).outcome == "seek_advice"
    assert assess(genetics, "", jewish_ancestry=True).outcome == "primary_care"
    unsure = assess(genetics, "sister: breast 30", known_mutation=None)
    assert (unsure.outcome, unsure.at_least, unsure.missing) == ("undecided", "refer", ("known_mutation",))


@pytest.mark.parametrize(
    ("family", "score"),
    [
        (f"mother: breast {age}", points)
        for age, points in ((29, 11), (30, 8), (39, 8), (40, 6), (49, 6), (50, 4), (59, 4), (60, 2))
    ]
    + [("father: breast 59", 13), ("father: breast 60", 10), ("sister: ovarian 59", 13), ("sister: ovarian 60", 10)]
    + [("father: prostate 59", 2), ("father: prostate 60", 1), ("son: pancreatic 50", 1), ("son: bowel 30", 0)]
    + [
        ("mother: breast 45 both", 12),
        ("mother: breast 45; father: prostate 50; sister: breast 55", 10),
        ("mother: breast 40-49", 6),
        ("mother: breast 35-54", [4, 8]),
        ("aunt: breast 45", 6),
        ("aunt: breast 45; mother: breast 55", [6, 10]),
    ],
)
def test_manchester_score(genetics, family, score):
    assert assess(genetics, family).facts["manchester_score"] == score


def test_missing_names_the_members_item(genetics):
    result = genetics.decide(
        NOTHING_ELSE | {"relatives": [{"relation": "sister", "cancers": [{"site": "breast", "bilateral": False}]}]}
    )
    assert (result.outcome, result.missing) == ("undecided", ("relatives.cancers.age",))


@pytest.mark.parametrize(
    "family", ["mother: breast 40; mother: bowel 50", "paternal mother: breast 40", "wife: breast 40"]
)
def test_an_impossible_family_is_refused(genetics, family):
    with pytest.raises(OntovoxError):
        assess(genetics, family)


NAMES = {
    "mother": ["my mother", "my mum", "mom"],
    "father": ["my father", "my dad"],
    "sister": ["my sister", "my older sister"],
    "son": ["my son", "my boy"],
    "maternal aunt": ["my maternal aunt", "my mum's sister", "an aunt on my mother's side"],
    "paternal uncle": ["my paternal uncle", "my dad's brother", "the brother of my father"],
    "paternal grandmother": ["my paternal grandmother", "nan on dad's side", "my father's mother"],
    "niece": ["my niece", "my brother's daughter"],
    "maternal great_aunt": ["my maternal great-aunt", "my mum's mum's sister"],
    "paternal half_sister": ["my half-sister on my dad's side", "my paternal half sister"],
}
SITES = {
    "breast": ["breast cancer", "cancer of the breast", "ductal carcinoma"],
    "pancreatic": ["pancreatic cancer", "cancer in the pancreas"],
    "sarcoma": ["a sarcoma", "osteosarcoma"],
}
AGES = [
    "{who} had {what} at {age}",
    "{who} was diagnosed with {what} aged {age}",
    "{who} was {age} when {what} was found",
    "{who} had {what}",
]
families = st.dictionaries(
    st.sampled_from(list(NAMES)), st.tuples(st.sampled_from(list(SITES)), st.integers(20, 80)), max_size=5
)


@given(families, st.randoms())
@settings(max_examples=150)
def test_any_order_and_wording_ends_in_the_same_record_and_outcome(genetics, family, random):
    truth = [relative(f"{who}: {site} {age}") for who, (site, age) in family.items()]
    untold = random.sample(list(family.items()), len(family))
    dialogue = genetics.start(known=NOTHING_ELSE)
    while not (turn := dialogue.turn).done:
        if turn.move in ("confirm", "review"):
            reply = "yes"
        elif turn.about == ("relatives.cancers.age",):
            lacking = [member for member in turn.facts["relatives"] if "age" not in member["cancers"][0]]
            asked = next(m for m in lacking if (m["relation"], m["cancers"][0]["site"]) != ("great_aunt", "pancreatic"))
            reply = str(next(m for m in truth if m["relation"] == asked["relation"])["cancers"][0]["age"])
        elif turn.about == ("relatives",) and untold:
            told = [untold.pop() for _ in range(min(len(untold), random.randint(1, 3)))]
            reply = random.choice([" and ", ". ", "; "]).join(
                random.choice(AGES).format(who=random.choice(NAMES[who]), what=random.choice(SITES[site]), age=age)
                for who, (site, age) in told
            )
        else:
            reply = "no"
        assert dialogue.reply(reply).understood, reply
    expected = genetics.decide(NOTHING_ELSE | {"relatives": truth})

    def in_any_order(relatives):
        return sorted(relatives, key=lambda member: member["relation"])

    for member in expected.facts["relatives"]:
        # A distant relative's age is asked only where a rule or the score uses it.
        if member["relation"] == "great_aunt" and member["cancers"][0]["site"] == "pancreatic":
            member["cancers"][0].pop("age")
            next(m for m in turn.facts["relatives"] if m["relation"] == "great_aunt")["cancers"][0].pop("age", None)
    for member in turn.facts["relatives"]:
        # It follows the wording.
        member["cancers"][0].pop("diagnosis", None)
    assert in_any_order(turn.facts["relatives"]) == in_any_order(expected.facts["relatives"])
    assert (turn.outcome, turn.facts["manchester_score"]) == (expected.outcome, expected.facts["manchester_score"])


def test_naming_the_family_in_the_read_back_adds_nobody():
    dialogue = ontovox.load("genetic-risk").start(known=NOTHING_ELSE)
    for reply in ("my mother had ovarian cancer at 40", "no", "no", "relatives with cancer"):
        dialogue.reply(reply)
    assert len(dialogue.turn.facts["relatives"]) == 1


MUM = ("my mum had breast cancer at 45",)
MUM_DONE = (*MUM, "no")
READ_BACK = (*MUM_DONE, "no")
AUNT_DONE = ("my aunt had ovarian cancer at 60", "dad's side")
AUNT_OFFERED = ("I think my aunt had ovarian cancer at 60",)
AGE_ASKED = ("my sister had ovarian cancer",)
SAME_AUNT = ("my maternal aunt had bowel cancer at 50", "my aunt had ovarian cancer")
TWO_READ_BACK = (*MUM_DONE, "my sister had ovarian cancer at 30", "no")
AMENDING = (*TWO_READ_BACK, "no")
SISTER = "sister: ovarian 30"


def after(genetics, *replies):
    dialogue = genetics.start(known=NOTHING_ELSE)
    return [dialogue.reply(reply) for reply in replies][-1] if replies else dialogue.turn


def brief(relatives):
    """ "mother maternal: breast 45 False" """
    return "; ".join(
        " ".join(str(member[name]) for name in ("relation", "side") if name in member)
        + ": "
        + ", ".join(" ".join(str(c[n]) for n in ("site", "age", "bilateral") if n in c) for c in member["cancers"])
        for member in relatives
    )


# The replies from here on are model-written.
@pytest.mark.parametrize(
    ("before", "replies", "offered"),
    [
        (MUM, ["no, she was 54", "no, 54 not 45", "nope, fifty four"], "mother maternal: breast 54"),
        (MUM, ["no, not 45"], "mother maternal: breast"),
        (MUM, ["no, it was ovarian", "it was ovarian", "no, my mum had ovarian cancer"], "mother maternal: ovarian 45"),
        (MUM, ["no, my sister", "no, it was my sister"], "sister: breast 45"),
        (MUM, ["I don't know her age"], "mother maternal: breast None"),
        (
            MUM,
            ["no, but it came back in the other one", "no, one and then the other"],
            "mother maternal: breast 45 True",
        ),
        (MUM, ["no, but it spread"], "mother maternal: breast 45 False"),
        (MUM_DONE, ["no, it was both", "sorry, both"], "mother maternal: breast 45 True"),
        (MUM_DONE, ["actually I don't know if it was both"], "mother maternal: breast 45 None"),
        (AUNT_DONE, ["no, mum's side", "nope, maternal", "no, my mum's sister"], "aunt maternal: ovarian 60"),
        (AUNT_DONE, ["no, my great aunt"], "great_aunt: ovarian 60"),
        (AUNT_DONE, ["no, bowel", "that's all, but it was bowel"], "aunt paternal: bowel 60"),
        (AUNT_OFFERED, ["yes, but I don't know the age", "yes, but I couldn't say how old"], "aunt: ovarian None"),
        (AUNT_OFFERED, ["yes, that's when she died", "yes, 60 was when she died"], "aunt: ovarian"),
        (AUNT_OFFERED, ["yes, but I'm not sure what kind"], "aunt: None 60"),
        (AUNT_OFFERED, ["yes, but she was 62"], "aunt: ovarian 62"),
        (AUNT_OFFERED, ["yes, well my great aunt"], "great_aunt: ovarian 60"),
        (READ_BACK, ["yes, but I'm not sure about my mum's age"], "mother maternal: breast None False"),
        (READ_BACK, ["no, my mum had ovarian too"], "mother maternal: breast 45 False, ovarian"),
        (READ_BACK, ["yes, but I'm not sure about her age"], "mother maternal: breast None False"),
        (READ_BACK, ["yes, but I don't know if it was both"], "mother maternal: breast 45 None"),
        (READ_BACK, ["no, it was 46", "no, she was 46", "no, 46 not 45"], "mother maternal: breast 46 False"),
        (READ_BACK, ["no, it was ovarian cancer"], "mother maternal: ovarian 45"),
        (MUM, ["no, not my mum", "no, it was benign", "actually it was benign", "no, it wasn't cancer"], ""),
        (MUM, ["no, my mistake", "no, the other one was benign"], "mother maternal: breast 45 False"),
        (
            TWO_READ_BACK,
            ["no, it was my gran who had breast cancer", "no, my gran was the one with breast cancer"],
            f"grandmother: breast 45 False; {SISTER}",
        ),
        (
            TWO_READ_BACK,
            ["no, my gran had breast cancer"],
            f"mother maternal: breast 45 False; {SISTER}; grandmother: breast",
        ),
        (
            AMENDING,
            ["change mum's age from 45 to 52", "change 45 to 52", "replace 45 with 52"],
            f"mother maternal: breast 52 False; {SISTER}",
        ),
        (AMENDING, ["change ovarian to bowel"], "mother maternal: breast 45 False; sister: bowel 30"),
        (AMENDING, ["change my mum to my gran"], f"grandmother: breast 45 False; {SISTER}"),
        (
            AMENDING,
            ["I forgot my aunt", "I forgot to mention my aunt", "you missed my aunt"],
            f"mother maternal: breast 45 False; {SISTER}; aunt: ",
        ),
        (SAME_AUNT, ["no, it was my gran", "my gran"], "aunt maternal: bowel 50; grandmother: ovarian"),
        (SAME_AUNT, ["I think so", "probably"], "aunt maternal: bowel 50, ovarian"),
        (SAME_AUNT, ["yes, my dad's sister"], "aunt maternal: bowel 50; aunt paternal: ovarian"),
        (AGE_ASKED, ["40 something", "forty odd"], "sister: ovarian [40, 49]"),
        (AGE_ASKED, ["40 to 45", "40 or 45 years old"], "sister: ovarian [40, 45]"),
    ],
)
def test_a_change_is_offered_and_nothing_is_stored(genetics, before, replies, offered):
    for reply in replies:
        turn = after(genetics, *before, reply)
        assert (turn.facts, brief(turn.pending["relatives"])) == (after(genetics, *before).facts, offered), reply


@pytest.mark.parametrize(
    ("before", "replies", "stored"),
    [
        (MUM, ["nope", "no, just the left", "not both", "no, she died at 54"], "mother maternal: breast 45 False"),
        (MUM, ["no, not in both breasts", "no she didn't have it in both breasts"], "mother maternal: breast 45 False"),
        (MUM, ["yes, the second at 50"], "mother maternal: breast 45 True"),
        (MUM, ["I don't know which one"], "mother maternal: breast 45 None"),
        (MUM, ["yes, and she had ovarian too"], "mother maternal: breast 45 True, ovarian"),
        (AUNT_OFFERED, ["yes, my aunt", "yes she did", "yes, right", "yes, 60"], "aunt: ovarian 60"),
        (AUNT_OFFERED, ["yes, my dad's sister", "yes, on my dad's side"], "aunt paternal: ovarian 60"),
        (AUNT_OFFERED, ["yes, and she had breast cancer too"], "aunt: ovarian 60, breast"),
        (AUNT_OFFERED, ["yes, my uncle's wife", "yes, by marriage", "no, that's wrong"], ""),
        (AGE_ASKED, ["12 or 18 months", "6 to 9 months", "2 or 3 years ago"], "sister: ovarian"),
        (MUM, ["no, that's wrong", "no, you misheard", "no, scratch that"], ""),
        (SAME_AUNT, ["no, my dad's sister at 60"], "aunt maternal: bowel 50; aunt paternal: ovarian 60"),
        (SAME_AUNT, ["yes, at 60", "yes, she was 60"], "aunt maternal: bowel 50, ovarian 60"),
        (SAME_AUNT, ["no, it was benign", "no, my friend"], "aunt maternal: bowel 50"),
        (AMENDING, ["my mum's type of cancer"], f"mother maternal: 45; {SISTER}"),
        ((*READ_BACK, "no", "my mum's age"), ["46"], "mother maternal: breast 46 False"),
    ],
)
def test_what_needs_no_check(genetics, before, replies, stored):
    for reply in replies:
        turn = after(genetics, *before, reply)
        assert (brief(turn.facts.get("relatives", [])), turn.facts["age"], turn.pending) == (stored, 40, {}), reply


@pytest.mark.parametrize(
    "reply",
    [
        *("nope", "well, no", "no, nobody else", "no, nobody else has had it", "no, no other cancer", "no, all fine"),
        *("just my mum", "no, she was the only one", "nobody but my mum"),
    ],
)
def test_a_fuller_no_closes_the_family_and_removes_nobody(genetics, reply):
    turn = after(genetics, *MUM_DONE, reply)
    assert (turn.move, brief(turn.facts["relatives"])) == ("review", "mother maternal: breast 45 False")


@pytest.mark.parametrize(
    "reply",
    [
        "no, wait",
        "not just my aunt",
        "she was only one",
        "my aunt just had it",
        "no, dad's side",
        "not that I know of, we fell out",
    ],
)
def test_a_no_with_more_to_it_does_not_close_the_family(genetics, reply):
    assert after(genetics, *AUNT_DONE, reply).move != "review"


@pytest.mark.parametrize("reply", ["not that I know of, I'm adopted", "no, I was adopted"])
def test_the_family_of_someone_adopted_is_offered_as_unknown(genetics, reply):
    turn = after(genetics, reply)
    assert ("relatives" in turn.facts, turn.pending) == (False, {"relatives": None})


@pytest.mark.parametrize(
    "who",
    [
        "my grandad who's ninety",
        "my grandad's 90 and",
        "my grandad, who is 90,",
        "my grandad's 90 and he",
        "my grandad turned 90 and",
    ],
)
def test_a_relatives_age_now_is_not_their_age_at_diagnosis(genetics, who):
    turn = genetics.start(at="relatives").reply(f"{who} has had prostate cancer for eight years")
    assert [member["cancers"] for member in (turn.facts | turn.pending)["relatives"]] == [[{"site": "prostate"}]]


@pytest.mark.parametrize("who", ["my mum's two sisters", "mums 2 sisters", "both of my mum's two older sisters"])
def test_a_count_inside_a_chain_of_relatives_counts_the_last(genetics, who):
    turn = genetics.start(at="relatives").reply(f"{who} had breast cancer")
    assert [(m["relation"], m["side"]) for m in (turn.facts | turn.pending)["relatives"]] == [("aunt", "maternal")] * 2


def test_a_bare_number_at_the_read_back_may_be_anyones_age(genetics):
    turn = after(genetics, *READ_BACK, "no, 46")
    assert (turn.facts["age"], turn.pending) == (40, {"age": 46})
    assert after(genetics, *READ_BACK, "no, I'm 46").facts["age"] == 46


@pytest.mark.parametrize("site", ["breast", "ovarian", "prostate", "pancreatic", "bowel", "sarcoma"])
def test_the_speech_grammar_takes_a_bare_site(site):
    dialogue = ontovox.load("genetic-risk").start(known=NOTHING_ELSE, strict=True, verify="none")
    dialogue.reply("my cousin had cancer")
    assert dialogue.reply(site).facts["relatives"][0]["cancers"][0]["site"] == site


def test_two_aunts_who_may_be_one_are_said_to_be_only_counted_so(genetics):
    turn = after(genetics, *SAME_AUNT, "I don't know")
    assert (brief(turn.facts["relatives"]), turn.pending) == ("aunt maternal: bowel 50, ovarian", {})
    assert turn.say.startswith("Since that is not known, I will count them as one aunt")


def test_a_change_that_is_changed_back_leaves_the_family_open(genetics):
    turn = after(genetics, *MUM_DONE, "my mum had breast cancer at 40", "no, she was 45")
    assert (turn.move, turn.pending, turn.facts) == ("ask", {}, after(genetics, *MUM_DONE).facts)


@pytest.mark.parametrize("reply", ["my mum", "the type of cancer"])
def test_half_of_what_to_change_erases_nothing_and_the_rest_is_asked_for(genetics, reply):
    turn = after(genetics, *AMENDING, reply)
    assert turn.facts == after(genetics, *AMENDING).facts
    assert turn.say.endswith("What should I change?")


@pytest.mark.parametrize("reply", ["yes that's everyone", "yes, no one else", "yes, just my mum and sister"])
def test_a_yes_that_says_there_are_no_more_accepts_the_read_back(genetics, reply):
    assert after(genetics, *TWO_READ_BACK, reply).move == "close"


def test_plain_answers_are_within_the_least_tolerance(genetics):
    dialogue = genetics.start(known=NOTHING_ELSE, tolerance=1)
    assert not any("Sorry" in dialogue.reply(reply).say for reply in ("yes", "mother", "breast", "50"))


def test_the_offer_of_a_replacement_says_who_would_go(genetics):
    turn = after(genetics, *TWO_READ_BACK, "no, it was my gran who had breast cancer")
    assert "your mother should be left out" in turn.say


@pytest.mark.parametrize("reply", ["no she didn't have it at all", "no, she never had it"])
def test_denying_the_cancer_is_no_answer_about_both_breasts(genetics, reply):
    dialogue = genetics.start()
    for earlier in ("52", "female", "no", "no", "no", "my mum had breast cancer at 45"):
        dialogue.reply(earlier)
    assert "both" in dialogue.turn.say
    assert all("bilateral" not in one["cancers"][0] for one in dialogue.reply(reply).facts["relatives"])
