"""Clinicians' natural turns of phrase, each beside the near miss that must not be stored. They are model-labelled."""

import pytest


@pytest.mark.parametrize(
    ("asked", "text", "facts"),
    [
        ("skin_ulcer", "yes every time", {"skin_ulcer": True}),
        ("intractable_pain", "yes i would call it that", {"intractable_pain": True}),
        ("axillary_lump", "none that i found", {"axillary_lump": False}),
        ("breast_lump", "i felt nothing", {"breast_lump": False}),
        ("breast_lump", "i could feel a lump", {"breast_lump": True}),
        ("breast_lump", "she doesn't have one", {"breast_lump": False}),
        ("breast_lump", "no i examined both sides carefully", {"breast_lump": False}),
        ("breast_cyst", "the ultrasound ruled out a cyst", {"breast_cyst": False}),
        ("breast_abscess", "a big boggy abscess", {"breast_abscess": True}),
        ("skin_ulcer", "no idea, sorry", {"skin_ulcer": None}),
        ("breast_lump", "yes her partner found it", {"breast_lump": True}),
        ("skin_nodule", "yes and her mum had dimpling before she was diagnosed", {"skin_nodule": True}),
        ("breast_lump", "No. Maternal aunt had a breast lump.", {"breast_lump": False}),
        ("age", "her husband is 70 and she is 64", {"age": 64}),
        ("age", "63, BMI 34, smokes 20 a day", {"age": 63}),
    ],
)
def test_what_is_plain_is_stored_at_once(referral, asked, text, facts):
    turn = referral.start(at=asked).reply(text)
    assert (turn.facts, turn.pending) == (facts, {})


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        ("breast_lump", "i could feel for a lump"),
        ("breast_cyst", "i could see it being a cyst"),
        ("breast_lump", "i examined her for a lump"),
        ("breast_lump", "i asked her about nipple discharge"),
        ("breast_lump", "a lump would be missed"),
        ("breast_lump", "she doesn't have one, she has two"),
        ("breast_cyst", "the scan hasn't completely ruled out a cyst"),
        ("skin_ulcer", "don't know, scratch that"),
        ("skin_ulcer", "you misheard"),
        ("skin_ulcer", "that's not what i said"),
        ("breast_lump", "yes her sister found one"),
        ("breast_lump", "Yes. Family history of breast lump."),
        ("breast_lump", "yes and her mother had the lump, not her"),
        ("age", "her mother is 70 and she has a breast lump"),
        ("age", "her son is engaged to a nurse and she has a breast lump"),
        ("breast_lump", "she has, and I am sure of this, a cyst"),
        ("nipple_discharge", "there's brown fluid in the breast"),
    ],
)
def test_its_near_miss_is_not_stored(referral, asked, text):
    assert referral.start(at=asked, verify="none").reply(text).facts == {}


@pytest.mark.parametrize(
    "text",
    [
        "nothing has helped",
        "no tablets have made any difference",
        "none of them have worked",
        "none of the painkillers have worked",
        "neither paracetamol nor ibuprofen has helped",
    ],
)
def test_a_denied_subject_denies_what_is_said_of_it(referral, text):
    turn = referral.start(at="intractable_pain").reply(text)
    assert (turn.facts, turn.pending) == ({}, {"intractable_pain": True})


def test_a_place_that_was_not_felt_is_offered_as_unknown(referral):
    assert referral.start(at="axillary_lump").reply("i didn't feel under her arms").pending == {"axillary_lump": None}


def test_what_a_relative_found_at_some_age_is_hers(referral):
    turn = referral.start().reply("she's 49, the same age her mum was when she found a breast lump")
    assert turn.facts | turn.pending == {"age": 49}


@pytest.mark.parametrize(
    ("typed", "recognised"),
    [
        (
            "she does and on top of that her nipples are leaking",
            "she does, and on top of that, her nipples are leaking",
        ),
        ("there is together with a breast lump", "there is, together with a breast lump"),
        ("i'm afraid so", "i am afraid so"),
        ("she didn't remember", "she did not remember"),
        ("i don't know what that means", "i do not know what that means"),
    ],
)
def test_commas_and_words_in_full_change_nothing(referral, typed, recognised):
    one, other = (referral.start(at="skin_ulcer").reply(text) for text in (typed, recognised))
    assert (one.facts, one.pending, one.say) == (other.facts, other.pending, other.say)


def after(domain, *replies):
    dialogue = domain.start(pace="brief")
    for text in replies:
        dialogue.reply(text)
    return dialogue


@pytest.mark.parametrize("words", ["unknown", "not known", "not examined", "is unknown"])
def test_an_earlier_no_does_not_reach_what_is_said_to_be_unknown(referral, words):
    turn = after(referral, "45F", f"no nodes, discharge {words}").turn
    heard = turn.facts | turn.pending
    assert (heard["axillary_lump"], heard["nipple_discharge"], heard.get("bloodstained_discharge")) == (
        False,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("replies", "unknown"),
    [
        (["45F", "dont know about the deformity, no to the others", "yes"], "nipple_deformity"),
        (["45F", "no discharge, not sure about the nipple shape, rest no", "yes"], "nipple_deformity"),
        (
            ["45F, not sure about discharge", "yes", "don't know about the discharge, no to the rest", "not sure"],
            "nipple_discharge",
        ),
    ],
)
def test_the_rest_are_denied_beside_what_is_unknown(referral, replies, unknown):
    turn = after(referral, *replies).turn
    heard = turn.facts | turn.pending
    assert (heard[unknown], heard["nipple_eczema"]) == (None, False)
    assert heard.get("bloodstained_discharge") is heard["nipple_discharge"]


def test_the_rest_are_not_denied_if_what_is_unknown_was_not_understood(referral):
    turn = after(referral, "45F", "not sure about the wibble, no to the rest").turn
    assert False not in (turn.facts | turn.pending).values()


@pytest.mark.parametrize("text", ["no not intractable, just cyclical", "no, just cyclical", "just cyclical"])
def test_a_lesser_quality_does_not_affirm_what_was_offered(referral, text):
    turn = after(referral, "38F pain in both breasts", text).turn
    assert not (turn.facts | turn.pending).get("intractable_pain")


def test_trouble_with_a_place_is_denied_beside_a_finding(referral):
    facts = after(referral, "45F", "no skin problems or eczema").turn.facts
    assert (facts["skin_ulcer"], facts["nipple_eczema"]) == (False, False)


@pytest.mark.parametrize(("answer", "kept"), [("no", ["38F cyclical pain in both breasts"]), ("yes", [])])
def test_a_finding_that_settled_no_item_is_kept(referral, answer, kept):
    dialogue = after(referral, "38F cyclical pain in both breasts", answer, "nothing else", "yes")
    assert [said.words for said in dialogue.result.unread] == kept


def test_a_place_that_was_not_examined_leaves_an_earlier_denial(referral):
    turn = after(referral, "45F", "no discharge, axilla not examined").turn
    assert (turn.facts | turn.pending)["nipple_discharge"] is False


def test_a_finding_that_was_taken_back_is_not_kept(referral):
    assert not after(referral, "38F pain in both breasts", "no, sorry, no pain", "nothing else", "yes").result.unread


@pytest.mark.parametrize(
    "reply", ["no discharge, nothing else", "no discharge and nothing else", "no discharge, rest no"]
)
def test_the_rest_can_be_denied_after_a_denial(referral, reply):
    dialogue = referral.start()
    dialogue.reply("45F")
    turn = dialogue.reply(reply)
    assert (turn.move, turn.pending["skin_ulcer"], "skin_ulcer" in turn.facts) == ("review", False, False)
