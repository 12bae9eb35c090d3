"""Repair within a reply is marked once, whatever was asked."""

import pytest

from ontovox.grammar.tokens import tokenize
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.senses import Hints
from ontovox.language.syntax import parse
from ontovox.language.utterance import Phrase


@pytest.fixture(scope="module")
def marks(referral):
    vocabulary = Vocabulary(referral.model)

    def marked(text):
        words = tokenize(text)
        match = Match(words, [Phrase(*phrase) for phrase in vocabulary.matcher.cover(words)], False, frozenset(), words)
        utterance = parse(read_quantities(match, Hints()).phrases, words, vocabulary, False)
        said = [" ".join(words[phrase.start : phrase.end]) for phrase in utterance.phrases]
        pairs = (utterance.replaced | utterance.contrasts).items()
        return {said[old]: said[new] for old, new in pairs} | {said[at]: None for at in utterance.retracted}

    return marked


@pytest.mark.parametrize(
    ("text", "taken_back"),
    [
        ("45, sorry, 54", {"45": "54"}),
        ("45, sorry, 54, no 55", {"45": "54", "54": "55"}),
        ("80 kg and 6 cm, sorry, 82 kg", {"80 kg": "82 kg"}),
        ("not 45 but 54", {"45": "54"}),
        ("54, not 45", {"45": "54"}),
        ("yes, sorry, no", {"yes": "no"}),
        ("no, I mean yes", {"no": "yes"}),
        ("a cyst, sorry, an abscess", {"cyst": "abscess"}),
        ("a cyst, scratch that", {"cyst": None}),
        ("male, I mean female", {"male": "female"}),
        ("sorry, 54", {}),
        ("a cyst, sorry, an abscess too", {}),
    ],
)
def test_what_is_taken_back(marks, text, taken_back):
    assert marks(text) == taken_back
