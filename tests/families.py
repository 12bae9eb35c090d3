"""Family histories for the export tests."""

from functools import cache

from hypothesis import strategies as st

import ontovox
from ontovox.interchange import saved
from ontovox.plan.kinship import RELATIONS, SIDES

SUBJECT = {"age": 38, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}


@cache
def genetic_risk():
    return ontovox.load("genetic-risk")


def relative(relation, side=None, site="breast", age=45, bilateral=False, **more):
    cancer = {"site": site, "age": age} | ({"bilateral": bilateral} if site == "breast" else {})
    return {"relation": relation, "cancers": [cancer]} | ({"side": side} if side else {}) | more


def history(*relatives, **subject):
    return saved(genetic_risk().start(verify="none", known=SUBJECT | {"relatives": list(relatives)} | subject))


def every_relation():
    """Each relation once on each side that it can have."""
    return [
        relative(name, side)
        for name, kin in RELATIONS.items()
        for side in (SIDES if kin.has_side and not kin.side else [None])
    ]


@st.composite
def families(draw):
    relatives = []
    for member in draw(st.lists(st.sampled_from(every_relation()), unique_by=str)):
        relatives += [member] * (1 if RELATIONS[member["relation"]].most else draw(st.integers(1, 7)))
    return relatives
