"""What the speaker of a family history has had themselves, and the syndromes that they volunteer.

The replies are model-written.
"""

import pytest

import ontovox

ANSWERS = {"age": 45, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
MOTHER = {"relation": "mother", "side": "maternal", "cancers": [{"site": "breast", "age": 45, "bilateral": False}]}
BREAST = {"site": "breast", "age": 38}
WOMB = {"site": "other", "diagnosis": "womb cancer", "age": 41}
QUESTIONS = [*ANSWERS, "relatives"]


def at(genetics, question, *replies, **options):
    known = {name: ANSWERS[name] for name in QUESTIONS[: QUESTIONS.index(question)]}
    dialogue = genetics.start(known=known, **options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def heard(dialogue):
    return dialogue.turn.facts | dialogue.turn.pending


def finished(dialogue):
    plain = {"age": "45", "sex": "female"}
    while not (turn := dialogue.turn).done:
        dialogue.reply("yes" if turn.move in ("confirm", "review") else plain.get(turn.about[0], "no"))
    return dialogue.result


def decided(genetics, *relatives, **own):
    return genetics.decide(ANSWERS | {"relatives": list(relatives)} | own)


def relative(relation, site, age=60, diagnosis=None, **more):
    cancer = {"site": site, "age": age} | ({"bilateral": False} if site == "breast" else {})
    return {"relation": relation, "cancers": [cancer | ({"diagnosis": diagnosis} if diagnosis else {})]} | more


@pytest.mark.parametrize(
    ("own", "score"),
    [
        ({}, 6),
        ({"own_cancer": True, "own_cancers": [{"site": "breast", "age": 28, "bilateral": False}]}, 17),
        ({"own_cancers": [{"site": "breast", "age": 28, "bilateral": False}]}, 17),
        ({"own_cancer": True, "own_cancers": [BREAST | {"bilateral": True}, {"site": "ovarian", "age": 44}]}, 35),
        ({"own_cancer": True, "own_cancers": [BREAST]}, [14, 22]),
        ({"own_cancer": True, "own_cancers": [BREAST | {"bilateral": False}], "sex": "male"}, 19),
        ({"own_cancers": [{"site": "pancreatic", "age": 44}]}, 7),
        ({"own_cancer": True}, [8, 41]),
        ({"own_cancer": True, "own_cancers": None}, [8, 41]),
        ({"own_cancer": True, "own_cancers": []}, [8, 41]),
        ({"own_cancer": True, "own_cancers": [WOMB]}, [8, 41]),
        ({"own_cancer": None}, [6, 41]),
    ],
)
def test_the_score_never_leaves_out_an_own_cancer(genetics, own, score):
    assert decided(genetics, MOTHER, **own).facts["manchester_score"] == score


def test_an_own_cancer_counts_on_whichever_side_is_higher(genetics):
    aunt = relative("aunt", "ovarian", 50, side="paternal")
    own = [BREAST | {"bilateral": False}]
    assert decided(genetics, MOTHER, aunt, own_cancers=own).facts["manchester_score"] == 21


@pytest.mark.parametrize("own", [{"own_cancer": True}, {"own_cancers": [{"site": "ovarian", "age": 70}], "age": 75}])
def test_the_advice_is_worded_for_someone_who_has_had_cancer(genetics, own):
    result = decided(genetics, **own)
    assert "your own breast or ovarian cancer" in [reason.because for reason in result.reasons]
    assert "your cancer" in result.advice[0]
    assert "will get cancer" not in " ".join(result.advice)


def test_someone_who_says_no_is_asked_and_told_nothing_more(genetics):
    dialogue = at(genetics, "own_cancer")
    asked = [dialogue.reply(reply).about for reply in ("no", "no", "no")]
    assert asked == [("known_mutation",), ("jewish_ancestry",), ("relatives",)]
    dialogue.reply("my mum had ovarian cancer at 60")
    result = finished(dialogue)
    assert result.facts.keys() == {*QUESTIONS, "manchester_score"}
    assert result.advice[0].startswith("This does not mean that you will get cancer.")


@pytest.mark.parametrize("options", [{}, {"tolerance": 1}, {"strict": True}])
def test_a_yes_is_followed_up(genetics, options):
    dialogue = at(genetics, "own_cancer", **options)
    asked = [dialogue.reply(reply).about[0] for reply in ("yes", "breast cancer", "thirty eight", "no")]
    assert asked == ["own_cancers", "own_cancers.age", "own_cancers.bilateral", "known_mutation"]
    assert finished(dialogue).facts["manchester_score"] == 8


def test_a_known_yes_is_followed_up(genetics):
    assert genetics.start(known=ANSWERS | {"own_cancer": True}).turn.about == ("own_cancers",)


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_own_cancer_is_taken_at_any_question(genetics, question):
    facts = finished(at(genetics, question, "I had breast cancer at 38")).facts
    assert (facts["own_cancer"], facts["own_cancers"], facts["relatives"]) == (
        True,
        [BREAST | {"bilateral": False}],
        [],
    )
    dialogue = at(genetics, question, "I had womb cancer at 41")
    assert (dialogue.turn.about, dialogue.turn.facts["own_cancers"]) == ((question,), [WOMB])
    result = finished(dialogue)
    assert (result.facts["own_cancer"], result.outcome) == (False, "seek_advice")


@pytest.mark.parametrize(
    "reply",
    [
        *("yes, breast at 38", "I was 38 when I got breast cancer", "when I was 38 I had breast cancer"),
        *("Yes. I was diagnosed at 38 with breast cancer.", "yes I had cancer in my left breast at 38"),
        *("yes, I was diagnosed with breast cancer in 2015 when I was 38", "I've had breast cancer myself, aged 38"),
    ],
)
def test_ways_to_tell_of_an_own_breast_cancer(genetics, reply):
    told = heard(at(genetics, "own_cancer", reply))
    assert (told["own_cancer"], told["own_cancers"], "relatives" in told) == (True, [BREAST], False)


@pytest.mark.parametrize(
    "reply",
    [
        *("yes, womb cancer at 41", "no, just womb cancer at 41", "does womb cancer count? I had it at 41"),
        *("not breast or ovarian, it was womb cancer, at 41", "no, but I had a hysterectomy for womb cancer at 41"),
        "no, but I had cancer of the womb when I was 41",
    ],
)
def test_another_cancer_is_no_yes_to_breast_or_ovarian(genetics, reply):
    told = heard(at(genetics, "own_cancer", reply))
    assert (told.get("own_cancer", False), told["own_cancers"]) == (False, [WOMB])


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        ("own_cancer", [reply])
        for reply in (
            *("no, but my mum had breast cancer at 50", "no, I lost my mum to breast cancer", "I've never had cancer"),
            *("no, but breast cancer runs in my family", "no, I had my ovaries removed", "no, I'm a cancer nurse"),
            *("no, I had a test for bowel cancer", "no, but my husband had bowel cancer", "no, just a scare"),
        )
    ]
    + [
        ("relatives", [reply])
        for reply in (
            *("I have a sister with breast cancer", "a cousin of mine had breast cancer at 38", "yes I have"),
            *("my mum died when I was 12, it was breast cancer", "I've got breast cancer on my dad's side"),
            "I haven't had cancer but my mum had it at 50",
        )
    ]
    + [("relatives", ["my mum had cancer", reply]) for reply in ("I was told breast cancer", "I think breast")],
)
def test_what_is_not_the_speakers_own(genetics, question, replies):
    told = heard(at(genetics, question, *replies))
    assert ("own_cancers" in told, told.get("own_cancer", False)) == (False, False)


@pytest.mark.parametrize(
    ("reply", "own", "theirs"),
    [
        ("my mum had breast cancer at 50 and I had it at 38", BREAST, {"site": "breast", "age": 50}),
        ("i had womb cancer at 41 my mum had bowel cancer at 60", WOMB, {"site": "bowel", "age": 60}),
        ("I had breast cancer at 38 and so did my mum", BREAST, {"site": "breast"}),
        ("my mum had bowel cancer at 60 and so did I", {"site": "bowel"}, {"site": "bowel", "age": 60}),
        ("me and my mum both had bowel cancer", {"site": "bowel"}, {"site": "bowel"}),
        ("my mum and I had bowel cancer at 38 and 60", {"site": "bowel"}, {"site": "bowel"}),
    ],
)
def test_one_reply_about_both_keeps_them_apart(genetics, reply, own, theirs):
    told = heard(at(genetics, "relatives", reply))
    assert (told["own_cancers"], told["relatives"]) == ([own], [MOTHER | {"cancers": [theirs]}])


def test_each_can_come_up_while_the_other_is_asked_about(genetics):
    facts = at(genetics, "own_cancer", "yes", "breast", "38, and my sister had ovarian cancer at 40").turn.facts
    assert (facts["own_cancers"], facts["relatives"]) == ([BREAST], [relative("sister", "ovarian", 40)])
    facts = at(genetics, "relatives", "my sister had ovarian cancer", "40, and I had womb cancer at 41").turn.facts
    assert (facts["own_cancers"], facts["relatives"]) == ([WOMB], [relative("sister", "ovarian", 40)])


def test_a_cancer_given_to_the_wrong_person_is_moved(genetics):
    facts = at(genetics, "relatives", "my mum had womb cancer at 41", "no, that was me", "yes").turn.facts
    assert (facts["own_cancers"], facts.get("relatives", [])) == ([WOMB], [])
    facts = at(genetics, "own_cancer", "I had breast cancer at 38", "no, that was my mum, not me", "yes").turn.facts
    assert (facts["own_cancer"], facts["relatives"]) == (False, [MOTHER | {"cancers": [BREAST]}])
    assert "own_cancers" not in facts


@pytest.mark.parametrize(
    ("reply", "offered"),
    [
        ("no, I was 42", [WOMB | {"age": 42}]),
        ("no, 42 not 41", [WOMB | {"age": 42}]),
        ("no, it was cervical cancer", [WOMB | {"diagnosis": "cervical cancer"}]),
        ("no, mine was bowel cancer", [{"site": "bowel", "age": 41}]),
        ("no, I never had cancer", []),
    ],
)
def test_an_own_cancer_is_corrected_at_the_read_back(genetics, reply, offered):
    turn = at(genetics, "relatives", "I had womb cancer at 41", "no", reply).turn
    assert (turn.facts["age"], turn.facts["own_cancers"], turn.pending) == (45, [WOMB], {"own_cancers": offered})


def test_the_answer_and_the_list_stay_in_step(genetics):
    turn = at(genetics, "own_cancer", "I had womb cancer at 41", "yes", "ovarian", "44").turn
    assert turn.facts["own_cancers"] == [WOMB, {"site": "ovarian", "age": 44}]
    assert at(genetics, "own_cancer", "yes", "womb cancer at 41").turn.pending == {"own_cancer": False}
    turn = at(genetics, "relatives", "I had breast cancer at 38").turn
    assert (turn.facts["own_cancer"], turn.pending) == (False, {"own_cancer": True, "own_cancers": [BREAST]})


@pytest.mark.parametrize(("sex", "score"), [({}, [6, 13]), ({"sex": "female"}, 6), ({"sex": "male"}, 13)])
def test_a_cousins_sex_is_not_guessed(genetics, sex, score):
    cousin = relative("cousin", "breast", 45, side="maternal", **sex)
    assert decided(genetics, cousin).facts["manchester_score"] == score


def test_an_outcome_that_hangs_on_a_cousins_sex_says_so(genetics):
    result = decided(genetics, MOTHER, relative("cousin", "breast", 45, side="maternal"))
    assert (result.outcome, result.missing) == ("undecided", ("relatives.sex",))


@pytest.mark.parametrize(
    ("reply", "sex"),
    [("female", "female"), ("a man", "male"), ("she's a girl", "female"), ("he", "male"), ("I don't know", None)],
)
def test_a_cousins_sex_is_asked(genetics, reply, sex):
    dialogue = at(genetics, "relatives", "my cousin had breast cancer at 40", "no")
    assert dialogue.turn.about == ("relatives.sex",)
    turn = dialogue.reply(reply)
    assert (turn.facts["sex"], turn.facts["relatives"][0]["sex"], turn.about) == ("female", sex, ("relatives.side",))


@pytest.mark.parametrize(
    "replies",
    [
        ["my cousin had ovarian cancer at 40"],
        ["my female cousin had breast cancer at 40", "no"],
        ["my aunt's daughter had breast cancer at 40", "no"],
        ["my cousin had breast cancer", "she was 40", "no"],
    ],
)
def test_a_sex_that_was_said_or_does_not_matter_is_not_asked(genetics, replies):
    assert at(genetics, "relatives", *replies).turn.about == ("relatives.side",)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_syndrome_is_taken_at_any_question_and_is_no_cancer(genetics, question):
    result = finished(at(genetics, question, "my brother has Lynch syndrome"))
    assert (result.outcome, result.facts["relatives"], result.facts["known_mutation"]) == ("seek_advice", [], False)


@pytest.mark.parametrize("question", ["known_mutation", "relatives"])
@pytest.mark.parametrize(
    "reply",
    [
        *("my sister has a PALB2 mutation", "yes, PALB2", "my mum tested positive for CHEK2", "FAP runs in the family"),
        *("my aunt has a fault in the ATM gene", "my sister carries ATM", "does Cowden syndrome count? my mum has it"),
        *("my brother has Lynch syndrome and so does my sister", "my mum and my brother have Lynch syndrome"),
        *("my brother has Lynch but I tested negative", "I don't have Lynch but my brother does"),
        *("my brother was tested for Lynch and it was positive", "my brother has Lynch, he was diagnosed at 40"),
    ],
)
def test_ways_to_name_a_syndrome(genetics, question, reply):
    told = heard(at(genetics, question, reply))
    assert (told["other_syndrome"], told.get("known_mutation", False), "relatives" in told) == (True, False, False)


def test_li_fraumeni_syndrome_is_a_tp53_fault(genetics):
    assert finished(at(genetics, "relatives", "my dad had Li-Fraumeni syndrome")).outcome == "genetics"
    assert finished(at(genetics, "relatives", "my dad had Li-Fraumeni syndrome", "no")).outcome == "seek_advice"


@pytest.mark.parametrize(
    "reply",
    [
        *("my brother tested negative for Lynch", "my brother was tested for Lynch and it was negative"),
        *("my brother's Lynch test came back negative", "nobody has Lynch syndrome", "my wife has Lynch syndrome"),
        *("I tested negative for BRCA and Lynch", "I don't know if my brother has Lynch", "what is Lynch syndrome?"),
        *("my mum has cancer atm", "sorry, I'm having lunch"),
    ],
)
def test_what_names_no_syndrome_in_the_family(genetics, reply):
    assert "other_syndrome" not in heard(at(genetics, "relatives", reply))


def test_a_syndrome_and_a_cancer_in_one_reply_are_both_kept(genetics):
    told = heard(at(genetics, "relatives", "my brother has Lynch syndrome and had bowel cancer at 40"))
    assert (told["other_syndrome"], told["relatives"]) == (True, [relative("brother", "bowel", 40)])


def test_a_syndrome_leaves_the_answer_beside_it(genetics):
    assert at(genetics, "age", "I'm 45 and my brother has Lynch syndrome").turn.facts == {
        "age": 45,
        "other_syndrome": True,
    }


def test_a_syndrome_is_taken_back_at_the_read_back(genetics):
    dialogue = at(genetics, "relatives", "my brother has Lynch syndrome", "no", "no, there's no Lynch syndrome")
    assert finished(dialogue).outcome == "primary_care"


UNCLE = relative("uncle", "bowel", side="paternal")


@pytest.mark.parametrize(
    ("relatives", "own", "outcome"),
    [
        ([], {"own_cancers": [{"site": "other", "age": 49}], "age": 60}, "seek_advice"),
        ([], {"own_cancers": [{"site": "other", "age": 50}], "age": 60}, "primary_care"),
        ([], {"own_cancers": [{"site": "other"}]}, "seek_advice"),
        ([], {"own_cancers": [{"site": "other"}], "age": 60}, "undecided"),
        ([], {"other_syndrome": True}, "seek_advice"),
        ([], {"other_syndrome": None}, "primary_care"),
        ([UNCLE], {"own_cancers": [WOMB | {"age": 55}], "age": 60}, "seek_advice"),
        ([UNCLE, relative("sister", "other", diagnosis="Uterine cancer")], {}, "seek_advice"),
        ([UNCLE, relative("sister", "other", diagnosis="cervical cancer")], {}, "primary_care"),
        ([UNCLE, relative("sister", "other")], {}, "primary_care"),
        ([UNCLE, relative("cousin", "other", diagnosis="womb cancer")], {}, "primary_care"),
    ],
)
def test_other_syndromes(genetics, relatives, own, outcome):
    assert decided(genetics, *relatives, **own).outcome == outcome


def test_every_name_for_womb_cancer_counts_beside_bowel_cancer(genetics):
    ontology = genetics.model.ontology
    womb = ontology[ontology.named("womb cancer")[0]]
    for name in (womb.label, *womb.synonyms, "cancer of the uterus"):
        dialogue = at(genetics, "relatives", f"my mum had {name} at 60 and my brother had bowel cancer at 55")
        assert finished(dialogue).outcome == "seek_advice", name


def test_a_relatives_text_needs_a_choice_with_otherwise(tmp_path):
    plan = tmp_path / "plan.yaml"
    plan.write_text(
        "data:\n  kin:\n    members:\n      relation: {type: relation, concept: person}\n      name: {type: text}\n"
        "      side: {type: side}\nontology: kinship.owl\ntasks:\n  - {enquiry: all, ask: [kin]}\n"
    )
    with pytest.raises(ontovox.OntovoxError, match=r"plan.yaml:5.*`otherwise`"):
        ontovox.load(plan)


def test_what_is_taken_as_the_speakers_own_is_not_unread(genetics):
    dialogue = at(genetics, "relatives", "I had womb cancer at 41, and my mum had bowel cancer at 60")
    assert not dialogue.result.unread
