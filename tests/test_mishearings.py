import pytest
from building import build_domain, talk

from ontovox import OntovoxError
from ontovox.language.nbest import MOST_READ, choose
from ontovox.meaning import Claim, Reading

PLAN = """
name: florist
data:
  flower:
    type: choice
    values: [tulips, irises, peonies]
    misheard: {tulips: [two lips], irises: ["yes"], peonies: [pay on these]}
  size: {type: choice, values: [small, large]}
  extras: {type: multiple, values: [ribbon, vase], misheard: {vase: [of ours too]}}
  message: {type: text}
tasks:
  - enquiry: order
    ask: [flower, size, extras, message]
"""


@pytest.fixture(scope="module")
def florist(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("florist"), PLAN)


def heard(*texts):
    return [(text, None) for text in texts]


@pytest.mark.parametrize(
    ("at", "texts", "pending"),
    [
        ("flower", ["two lips please"], {"flower": "tulips"}),
        ("flower", ["blue ships", "um two lips"], {"flower": "tulips"}),
        ("flower", ["yes"], {"flower": "irises"}),
        ("size", ["large pay on these"], {"size": "large", "flower": "peonies"}),
        ("extras", ["a ribbon of ours too"], {"extras": ["ribbon", "vase"]}),
    ],
)
def test_a_known_mishearing_is_only_a_guess(florist, at, texts, pending):
    dialogue = florist.start(at=at)
    turn = dialogue.reply(heard(*texts))
    assert (turn.move, turn.facts) == ("confirm", {})
    assert {claim.about: claim.value for claim in dialogue.reading.claims if claim.doubt} == pending


@pytest.mark.parametrize(("answer", "facts"), [("yes", {"flower": "tulips"}), ("no", {})])
def test_the_caller_settles_a_guess(florist, answer, facts):
    assert talk(florist, [("two lips", 1.0)], [(answer, 1.0)]).facts == facts


@pytest.mark.parametrize(
    ("reply", "options"),
    [
        ("two lips", {}),
        (heard("two lips"), {"strict": True}),
        (heard("two lips"), {"at": "size"}),
        (heard("she has got two lips"), {}),
        (heard("pay on these"), {"at": "size", "tolerance": 1}),
    ],
)
def test_where_a_mishearing_does_not_count(florist, reply, options):
    turn = talk(florist, reply, **options)
    assert (turn.facts, turn.pending) == ({}, {})


def test_what_was_really_heard_outranks_a_mishearing(florist):
    assert talk(florist, heard("two lips", "peonies")).pending == {"flower": "peonies"}
    assert talk(florist, heard("yes peonies")).facts == {"flower": "peonies"}
    assert talk(florist, heard("large", "pay on these"), at="size").facts == {"size": "large"}


def test_free_text_is_left_alone(florist):
    dialogue = florist.start(at="message")
    reading = dialogue.understand(heard("do not pay on these days"), dialogue.expectation)
    assert [(claim.about, claim.value) for claim in reading.claims] == [("message", "do not pay on these days")]


def test_grammars_hold_no_mishearing(florist):
    grammar = florist.start().grammar()
    assert "tulips" in grammar and "two lips" not in grammar


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{tulips: [two", "{tulip: [two", "did you mean 'tulips'"),
        ("    values: [tulips, irises, peonies]\n", "", "lists its `values`"),
        ("{type: text}", "{type: text, misheard: {a: [b]}}", "does not apply"),
    ],
)
def test_a_faulty_list_of_mishearings_is_refused(tmp_path, old, new, message):
    with pytest.raises(OntovoxError, match=message):
        build_domain(tmp_path, PLAN.replace(old, new))


@pytest.mark.parametrize(
    ("texts", "pending"),
    [
        (["blorp", "snick", "tulips", "frump", "quink"], {}),
        (["blorp", "tulips", "snick", "um tulips", "tulips please"], {"flower": "tulips"}),
        (["blorp", "snick", "large", "frump", "quink"], {"size": "large"}),
    ],
)
def test_beneath_nonsense_only_an_answer_or_a_common_meaning_is_taken(florist, texts, pending):
    turn = talk(florist, heard(*texts), at="size")
    assert (turn.facts, turn.pending) == ({}, pending)


@pytest.mark.parametrize("confidence", [None, 0.01])
def test_a_long_list_is_not_read_to_its_end(confidence):
    read = []
    choose([(str(rank), confidence) for rank in range(100)], lambda text: read.append(text) or Reading(), bool, bool)
    assert len(read) == MOST_READ < 20


def test_unread_hypotheses_count_against_the_chosen_one():
    hypotheses = [("small", 0.03)] * MOST_READ + [("large", 0.02)] * 30
    reading = choose(hypotheses, lambda text: Reading([Claim("size", text)]), bool, bool)
    assert [(claim.value, bool(claim.doubt)) for claim in reading.claims] == [("small", True)]
