"""Prompts that a plan's author has not worded."""

import pytest
from building import build_domain, talk

PLAN = """
data:
  days: {type: integer, range: [0, 365], unit: days}
  rooms: {type: multiple, values: [kitchen, garage]}
  goods:
    members:
      kind: {type: choice, values: [sofa, laptop]}
      price: {type: number, range: [1, 9000]}
      receipt: {type: boolean, question: "Do you have a receipt for {member}?"}
  total: {derive: days + sum(each.price for each in goods)}
tasks:
  - {enquiry: loss, ask: [days, rooms, goods]}
  - {decision: route, candidates: {big_claim: {for: [total > 500]}, small_claim: {otherwise: true}}}
  - {action: tell, after: route, say: "That makes {total}, which is a {route}."}
"""


@pytest.fixture(scope="module")
def claim(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("claim"), PLAN)


def test_a_unit_is_said_once_and_agrees_with_its_number(claim):
    assert talk(claim, "1").say.startswith("OK, 1 day.")
    assert talk(claim, "2").say.startswith("OK, 2 days.")


def test_a_plural_name_takes_a_plural_verb(claim):
    assert "your rooms are kitchen and garage" in talk(claim, "kitchen and garage", at="rooms", verify="explicit").say


def test_the_hint_for_a_collection_lists_its_kinds(claim):
    assert "You can say sofa, laptop, no or" in talk(claim, "blorp", at="goods").say


def test_what_is_undecided_is_said_in_words(claim):
    replies = ["3", "none", "a sofa", "I don't know", "no", "I don't know"]
    assert "sofa (receipt: no) (price not known)" in talk(claim, *replies).say
    ending = talk(claim, *replies, "yes").say
    assert "price (goods)" in ending and "makes at least 3, which is a big claim or small claim." in ending
