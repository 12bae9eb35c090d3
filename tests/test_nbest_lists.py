import pytest
from building import build_domain, talk

from ontovox.language.nbest import MOST_READ, choose
from ontovox.meaning import Claim, Reading

PLAN = """
name: florist
data:
  flower: {type: choice, values: [tulips, irises, peonies]}
  size: {type: choice, values: [small, large]}
tasks:
  - enquiry: order
    ask: [flower, size]
"""


@pytest.fixture(scope="module")
def florist(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("florist"), PLAN)


def heard(*texts):
    return [(text, None) for text in texts]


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


ORDERS = """
name: orders
questions: {goal: goal}
data:
  goal: {type: choice, values: [order, cancel]}
  flower: {type: choice, values: [any, tulips]}
  size: {type: choice, values: [any, small]}
tasks:
  - enquiry: order
    ask: [goal, flower, size]
"""


def test_a_value_that_several_items_share_is_not_stored_for_them_all(tmp_path):
    orders = build_domain(tmp_path, ORDERS)
    assert talk(orders, "any tulips").facts == {"flower": "tulips"}
    assert (talk(orders, "any").facts, talk(orders, "any").move) == ({}, "confirm")
    assert talk(orders, "any", at="size").facts == {"size": "any"}
