from itertools import combinations

import networkx as nx
from families import every_relation, families, genetic_risk, history, relative
from hypothesis import given, settings
from lxml import etree

from ontovox.interchange import export
from ontovox.interchange.family import read_family
from ontovox.interchange.pedigree_layout import RADIUS, SLOT, lay_out


def drawn(source):
    svg = etree.fromstring(export(source, "pedigree").encode())
    return svg, {group.get("data-person"): group for group in svg.xpath("//*[@data-person]")}


def shape(group):
    return etree.QName(group[0]).localname


def layout_of(relatives):
    return lay_out(read_family(history(*relatives), {}), lambda person: [person.name, "breast 45"])


def box(line):
    (x, y), (x2, y2) = line
    return min(x, x2) * SLOT, min(y, y2), max(x, x2) * SLOT, max(y, y2)


def touch(one, other):
    return all(one[axis] <= other[axis + 2] + 0.01 and other[axis] <= one[axis + 2] + 0.01 for axis in (0, 1))


def test_symbols_show_sex_cancer_and_age():
    _, people = drawn(history(relative("father", age=None), relative("cousin", "maternal", age=[40, 49])))
    assert {name: shape(group) for name, group in people.items()} == {
        "self": "circle",
        "father": "rect",
        "cousin": "path",
    }
    assert [group[0].get("fill") == "#ffffff" for group in people.values()] == [True, False, False]
    assert list(people["cousin"].itertext()) == ["cousin", "breast 40\N{EN DASH}49"]
    assert list(people["father"].itertext()) == ["father", "breast age\N{NO-BREAK SPACE}?"]


def test_an_unknown_side_or_grandparent_is_drawn_apart_and_said():
    relatives = [relative("aunt"), relative("uncle", "paternal"), relative("great_aunt", "maternal")]
    assert [symbol.person.name for symbol in layout_of(relatives).apart] == ["aunt", "great_aunt"]
    text = "".join(drawn(history(*relatives))[0].itertext())
    assert "the side of the family is not known" in text
    assert "Mother's side, not placed: it is not known through which grandparent" in text


def test_each_third_degree_relative_is_drawn_with_the_true_reason():
    svg, people = drawn(history(relative("half_aunt", "paternal"), relative("great_niece")))
    text = "".join(svg.itertext())
    assert (list(people), "side of the family is not known" in text) == (["self", "half_aunt", "great_niece"], False)
    assert "Father's side, not placed: it is not known through which grandparent" in text


def test_cousins_nieces_and_grandchildren_descend_from_nobody_named():
    parents = {
        child.person.relation: sibship.parent
        for sibship in layout_of(every_relation()).sibships
        for child in sibship.children
        if child.person
    }
    assert all(parents[relation].is_several for relation in ("cousin", "niece", "nephew", "grandson", "granddaughter"))


def test_a_dialogue_just_begun_draws_the_subject_as_unknown():
    svg, people = drawn(genetic_risk().start())
    assert (shape(people["self"]), list(people["self"].itertext())) == ("path", ["?", "self"])
    assert "Nothing is known of relatives with cancer" in " ".join(" ".join(svg.itertext()).split())


def test_fifty_relatives_are_all_drawn_within_a_screen_width():
    svg, people = drawn(history(*[relative("aunt", "maternal"), relative("cousin", "paternal")] * 25))
    assert (len(people), int(svg.get("width")) <= 1300) == (51, True)


@settings(max_examples=40)
@given(families())
def test_nothing_overlaps_and_lines_join_only_parents_and_their_children(relatives):
    layout = layout_of(relatives)
    assert sum(bool(symbol.person) for symbol in layout.symbols + layout.apart) == len(relatives) + 1
    for one, other in combinations(layout.symbols, 2):
        assert one.y != other.y or abs(one.x - other.x) > 0.99
    centres = {(symbol.x, symbol.y) for symbol in layout.symbols}
    lines = [line for line in layout.lines() if line[0] != line[1]]
    for symbol in layout.symbols:
        x, y = symbol.x * SLOT, symbol.y
        extent = (x - 0.45 * SLOT, y - RADIUS, x + 0.45 * SLOT, y + symbol.depth - 1)
        assert all((symbol.x, y) in line for line in lines if touch(box(line), extent))
    joined = nx.Graph()
    joined.add_nodes_from(lines)
    joined.add_edges_from(
        (one, other)
        for one, other in combinations(lines, 2)
        if touch(box(one), box(other)) and not centres & set(one) & set(other)
    )
    assert nx.number_connected_components(joined) == len(layout.sibships)


def test_the_subjects_own_cancers_are_drawn_as_a_relatives_are():
    own = [{"site": "breast", "age": 35, "bilateral": False}, {"site": "other", "diagnosis": "womb cancer", "age": 37}]
    _, people = drawn(history(relative("mother"), own_cancer=True, own_cancers=own))
    assert list(people["self"].itertext()) == ["self", "age 38", "breast 35", "womb cancer 37"]
    assert people["self"][0].get("fill") == people["mother"][0].get("fill")
    assert "?" not in drawn(history())[1]["self"].itertext()
