"""A domain far from medicine, in which people count what they find, understate it and put themselves right."""

import pytest
from building import build_domain, talk

SIGNS = {"eggs": None, "mould": None, "varroa|mites": None, "queen cell": None, "swarm cell": "queen cell"}
PLAN = """
pace: brief
details:
  severity: {for: [varroa]}
  number: {type: integer, range: [1, 50], for: [cells]}
data:
  inspected: {type: date, question: "When did you inspect the hive?"}
  eggs: {concept: eggs}
  cells: {concept: queen cell}
  varroa: {concept: varroa}
  mould: {concept: mould}
  frames: {type: integer, range: [0, 24], question: "How many frames of brood were there?"}
  stores: {type: number, range: [0, 60], unit: kg, decimals: 1, question: "How much honey is in store?"}
  feeds:
    question: What did you feed them?
    members:
      kind: {type: choice, values: [syrup, fondant], open: true}
      weight: {type: number, range: [0, 20], unit: kg}
tasks:
  - {enquiry: look, ask: [inspected, eggs, cells, varroa, mould, frames, stores, feeds]}
  - {decision: step, candidates: {split: {for: cells.number >= 3}, leave: {otherwise: true}}}
  - {action: feed, trigger: stores < 2, say: "Only {stores} kg is left. {stores} is too little."}
"""
BOTH_FEEDS = {"feeds": [{"kind": "fondant", "weight": 0.5}, {"kind": "syrup", "weight": 3}]}


@pytest.fixture(scope="module")
def hive(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("hive"), PLAN, SIGNS)


@pytest.mark.parametrize(
    ("at", "reply", "facts", "pending"),
    [
        (None, "hardly any eggs", {}, {"eggs": True}),
        (None, "barely any eggs or mould", {}, {"eggs": True, "mould": True}),
        (None, "there isn't much mould", {}, {"mould": True}),
        (None, "not much mould, no mites", {"varroa": False}, {"mould": True}),
        (None, "not many eggs", {}, {"eggs": True}),
        (None, "no eggs, few mites", {"eggs": False, "varroa": True}, {}),
        (None, "no eggs, too many mites", {}, {"eggs": False, "varroa": True}),
        (None, "I didn't see three queen cells, only one", {}, {"cells": True}),
        (None, "three queen cells", {"cells": True, "cells.number": 3}, {}),
        (None, "three queen cells, actually four", {"cells": True, "cells.number": 4}, {}),
        (None, "no eggs, 5 swarm cells", {"eggs": False, "cells": True, "cells.number": 5}, {}),
        (
            None,
            "Inspected on 3 May 2024. 5 swarm cells.",
            {"inspected": "2024-05-03", "cells": True, "cells.number": 5},
            {},
        ),
        ("inspected", "28 May 2024, sorry, the 29th", {}, {"inspected": "2024-05-29"}),
        ("frames", "6 queen cells", {"cells": True, "cells.number": 6}, {}),
        ("frames", "none", {}, {"frames": 0}),
        ("frames", "4 in the top box and 3 in the bottom", {}, {"frames": 7}),
        ("frames", "7 and 3 of them were capped", {"frames": 7}, {}),
        ("stores", "12 kilos, I mean pounds", {"stores": 5.4}, {}),
        ("stores", "I would guess about 8 kilos", {}, {"stores": 8}),
        ("feeds", "500g fondant, 3kg syrup", BOTH_FEEDS, {}),
        ("feeds", "500g fondant 3kg syrup", BOTH_FEEDS, {}),
        ("feeds", "I only gave fondant", {}, {"feeds": [{"kind": "fondant"}]}),
        ("feeds", "we bought candy paste", {}, {"feeds": [{"kind": "candy paste"}]}),
    ],
)
def test_a_reply_gives_what_it_says(hive, at, reply, facts, pending):
    turn = talk(hive, reply, at=at, pace="stepwise" if at else "brief")
    assert (turn.facts, turn.pending) == (facts, pending)


def test_a_kind_that_may_not_have_been_denied_is_kept_as_unread(hive):
    dialogue = hive.start()
    assert dialogue.reply("no eggs, swarm cells").facts == {"eggs": False}
    assert [each.words for each in dialogue.result.unread] == ["swarm cells"]


def test_advice_says_a_unit_once(hive):
    assert "Only 1.5 kg is left. 1.5 kg is too little." in talk(hive, "1.5", at="stores").say


def test_the_hint_for_one_detail_gives_its_values(hive):
    assert "You can say mild, moderate, severe or" in talk(hive, "mites", "blah").say


def test_a_missing_detail_names_its_finding_once(hive):
    known = {"inspected": None, "eggs": True, "cells": True, "cells.number": None, "varroa": False, "mould": False}
    dialogue = hive.start(known=known | {"frames": 3, "stores": 9, "feeds": []}, verify="none")
    assert "It depends on these answers: cells number." in dialogue.turn.say


def test_a_contrast_corrects_a_number_while_a_date_is_asked_for(hive):
    assert talk(hive, "7", "eight not seven", at="frames", pace="stepwise").facts == {"frames": 8}
