"""Hypotheses that say how sure each word is."""

import copy
import json

import pytest

from ontovox import OntovoxError
from ontovox.api.events import reply_from_json
from ontovox.meaning import Heard


def heard(text, confidence=0.9, **shaky):
    return Heard(text, [shaky.get(word, 0.999) for word in text.split()]), confidence


def test_only_the_claim_that_rests_on_a_shaky_word_is_confirmed(referral):
    said = [heard("she is forty and has a cyst", 0.7, cyst=0.3), heard("she is forty and has assist", 0.1)]
    turn = referral.start().reply(said)
    assert (turn.facts["age"], turn.pending) == (40, {"breast_cyst": True})


def test_a_shaky_word_that_no_claim_rests_on_costs_nothing(referral):
    def confidence(**shaky):
        dialogue = referral.start(at="skin_ulcer")
        dialogue.reply([heard("well there is a cyst", **shaky)])
        return dialogue.reading.claims[0].confidence

    assert confidence(cyst=0.3) < confidence(well=0.3) == confidence()


@pytest.mark.parametrize("verify", ["none", "adaptive"])
def test_a_number_with_a_rival_is_confirmed(referral, verify):
    turn = referral.start(verify=verify).reply([heard("forty", 0.8, forty=0.9), heard("fourteen", 0.1, fourteen=0.1)])
    assert turn.pending == {"age": 40} and "age" not in turn.facts


@pytest.mark.parametrize("confidence", [None, 0.99, 1])
def test_another_recognisers_number_is_always_confirmed(referral, confidence):
    assert referral.start().reply([("forty", confidence)]).pending == {"age": 40}


def test_a_rival_that_hedges_has_the_claim_confirmed(referral):
    said = [heard("there is a cyst", 0.5), heard("there is possibly a cyst", 0.4)]
    assert referral.start(at="breast_cyst").reply(said).pending == {"breast_cyst": True}


def test_an_answer_that_rests_on_an_unlikely_word_is_confirmed(referral):
    assert referral.start(at="skin_ulcer").reply([heard("yes", yes=0.3)]).pending == {"skin_ulcer": True}


def test_a_far_fetched_meaning_is_not_offered(referral):
    turn = referral.start(at="skin_ulcer").reply([heard("the phone is ringing", 0.9), heard("no", 0.01)])
    assert not turn.understood and not turn.pending


def test_sureness_survives_copying_and_json(referral):
    dialogue = referral.start()
    turn = dialogue.reply(copy.deepcopy([heard("forty")]))
    (event,) = json.loads(json.dumps(dialogue.events))
    assert turn.facts["age"] == 40
    assert referral.start().apply(event) == referral.start().reply(*reply_from_json(event)) == turn


@pytest.mark.parametrize("sureness", [[], [2], ["high"], 0.9, [0.9, 0.9]])
def test_sureness_that_does_not_fit_the_text_is_refused(referral, sureness):
    with pytest.raises(OntovoxError, match="for each word"):
        referral.start().reply(*reply_from_json({"nbest": [{"text": "forty", "confidence": 1, "sureness": sureness}]}))


@pytest.mark.parametrize("said", [heard("yes", 0.2), heard("yes that's good", yes=0.72, good=0.5)])
def test_an_answer_in_a_garbled_reply_is_confirmed(referral, said):
    assert referral.start(at="skin_ulcer").reply([said]).pending == {"skin_ulcer": True}


def test_an_opening_no_denies_only_what_was_asked_unconfirmed(referral):
    assert referral.start(at="skin_ulcer").reply([heard("no ulcer")]).facts["skin_ulcer"] is False
    assert "breast_cyst" not in referral.start(at="skin_ulcer").reply([heard("no cyst")]).facts
