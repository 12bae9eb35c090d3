import json
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from building import build_domain
from hypothesis import given
from hypothesis import strategies as st

from ontovox.authoring.drawing import concepts_dot, concepts_svg, plan_dot, plan_svg
from ontovox.authoring.drawing.layers import Size, lay_out

SVG = "{http://www.w3.org/2000/svg}"
NESTED = r"""
title: 'A <script> & "more" \'
data: {a: {type: boolean}, b: {type: boolean}}
tasks:
  - plan: outer
    abort: b
    tasks:
      - {enquiry: first, ask: a}
      - plan: inner
        after: first
        tasks: [{action: tell, say: "</text><b>"}]
      - {enquiry: last, after: choose, ask: b}
  - {decision: choose, after: first, candidates: {x: {for: [a]}}}
"""


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("nested"), NESTED)


def marked(svg, attribute):
    return {node.get(attribute): node for node in ElementTree.fromstring(svg).iter() if node.get(attribute)}


def test_each_task_has_its_shape_inside_its_plan(nested):
    tasks = marked(plan_svg(nested.model.plan), "data-task")
    shapes = {name: next(n for n in task.iter() if n.get("stroke")) for name, task in tasks.items()}
    assert {name: (shape.tag.removeprefix(SVG), shape.get("rx")) for name, shape in shapes.items()} == {
        "outer": ("rect", "18"),
        "inner": ("rect", "18"),
        "first": ("polygon", None),
        "last": ("polygon", None),
        "tell": ("rect", "0"),
        "choose": ("circle", None),
    }
    assert tasks["tell"] in list(tasks["inner"].iter())
    assert {"abort: b", "after choose"} <= set(tasks["outer"].itertext())


def test_an_authors_text_stays_text(nested):
    root = ElementTree.fromstring(plan_svg(nested.model.plan))
    assert {'A <script> & "more" \\', "“</text><b>”"} <= {node.text for node in root.iter(f"{SVG}text")}
    assert r'label="A <script> &amp; \"more\" \\"' in plan_dot(nested.model.plan)


def test_states_are_shown_and_move_nothing(referral):
    dialogue = referral.start()
    live = dialogue.manager.state.progress.states
    before, after = (plan_svg(referral.model.plan, states) for states in (live, dialogue.result.tasks))
    assert marked(before, "data-task")["history"].get("data-state") == "in_progress"
    assert marked(after, "data-task")["history"].get("data-state") == "completed"
    assert re.findall(r"translate\(.*?\)", before) == re.findall(r"translate\(.*?\)", after)


@given(st.lists(st.tuples(st.integers(10, 200), st.integers(10, 200)), min_size=1, max_size=12), st.randoms())
def test_no_box_overlaps_another_and_arrows_run_rightward(boxes, random):
    sizes = {str(number): Size(width, height, 5) for number, (width, height) in enumerate(boxes)}
    arrows = [pair for pair in combinations(sizes, 2) if random.random() < 0.3]
    layout = lay_out(sizes, arrows)
    for one, other in combinations(sizes, 2):
        (x, y), (x2, y2) = layout.corners[one], layout.corners[other]
        left_of = x + sizes[one].width < x2
        apart = left_of or x2 + sizes[other].width < x or y + sizes[one].height < y2 or y2 + sizes[other].height < y
        assert left_of if (one, other) in arrows else apart


def test_every_expanded_concept_is_drawn_once(referral, genetics, tmp_path):
    plan = "data: {x: {concept: a}}\ntasks: [{enquiry: e, ask: x}]"
    cyclic = build_domain(tmp_path, plan, {"a": "b", "b": "c", "c": "a", "d": ["a", "b"]})
    for domain in (referral, genetics, cyclic):
        svg, expansion = concepts_svg(domain.model), domain.model.expansion
        assert (set(marked(svg, "data-concept")), svg.count("data-concept")) == (set(expansion), len(expansion))
        assert concepts_dot(domain.model).count("shape=box") == len(expansion)


def test_the_command_takes_its_format_from_the_file_and_keeps_what_exists(cli, tmp_path):
    assert json.loads(cli("graph", "genetic-risk", "--out", "p.dot", "--json").stdout)["format"] == "dot"
    assert cli("graph", "breast-referral", "--out", "p.dot").returncode == 2
    assert '"family" -> "assessment"' in (tmp_path / "p.dot").read_text()
    assert "unknown format 'png'" in cli("graph", "genetic-risk", "--out", "p.png").stderr
