"""What the inspector keeps and explains, through its routes."""

import pytest
from authors import edit
from serving import enrol, everything_in
from test_web_routes import plan, serve  # noqa: F401

from ontovox.errors import OntovoxError, Problems
from ontovox.files.yaml_nodes import read_yaml
from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script

# ruff: noqa: F811

FAMILY = ["I'm a 41 year old woman", "no", "no", "no", "my mother had ovarian cancer at 45, my aunt had bowel cancer"]


def glossed(author):
    return {each["words"]: ["unread"] * each["unread"] + each["taken_for"] for each in author.state["stretches"]}


@pytest.mark.parametrize("name", ["referral", "referral-brief", "family-corrections", "check-in", "campus"])
def test_undoing_any_settings_restores_the_dialogue(serve, name):
    dialogue = play(read_script(demo_scripts()[name])).dialogue
    author, own = serve(dialogue.model.plan.name), {n: dialogue.options[n] for n in ("tolerance", "verify", "pace")}
    author.talk(*(exchange.as_given() for exchange in dialogue.log[1:]), **dialogue.options)
    before = author.turn
    for change in ({"verify": "explicit"}, {"pace": "brief" if own["pace"] == "stepwise" else "stepwise"}):
        author.move_on(**change)
    author.move_on(tolerance=1)
    assert author.move_on(**own) == before
    assert author.earlier == []


def test_a_later_answer_outranks_a_kept_one_and_the_rest_can_be_agreed_to(serve, plan):
    author = serve(plan)
    author.talk("road", "9 kg", "yes")
    author.move_on(verify="explicit")
    author.say("yes", "12 kg")
    assert [reply for _, reply in author.kept["replies"]] == ["9 kg", "yes"]
    assert author.move_on(agreeing=True)["facts"] == {"kind": "road", "weight": 12, "puncture": True}
    assert author.move_on(verify="none")["facts"] == {"kind": "road", "weight": 12, "puncture": True}


def test_a_dialogue_that_its_plan_has_left_behind_gives_its_settings(serve, plan):
    author = serve(plan)
    author.talk("road", verify="none")
    edit(plan, "road", "racing")
    author.reload()
    assert author.state == {"settings": {"tolerance": 4, "verify": "none", "pace": "stepwise"}, "left_behind": True}


def test_with_a_pin_the_replies_are_kept_for_that_patient_and_the_pin_is_not(serve):
    author = serve("diabetes-log")
    enrol(author.store)
    enrol(author.store, "2002", "7149")
    author.talk("2001", "5836")
    assert author.state["stretches"] == []
    author.say("80 kilos and my PIN is 5836")
    assert "5836" not in str(author.state["stretches"])
    author.move_on(verify="none")
    assert author.kept["replies"] == []
    author.say("2002", "7149")
    assert author.kept["replies"] == []
    author.move_on()
    author.say("2001", "5836")
    assert author.kept["next"].startswith("80 kilos")
    assert not author.kept["may_go_on"]
    assert "5836" not in str(author.kept) + everything_in(author.store).replace("\\x", " ")


def test_a_trial_keeps_its_replies_too(serve):
    author = serve("diabetes-log")
    author.talk("1001", "4821", "80 kilos", trial=True)
    author.move_on(verify="none")
    author.say("1001", "4821")
    assert (author.kept["next"], author.kept["may_go_on"]) == ("80 kilos", False)


def test_each_stretch_of_a_reply_is_explained(serve):
    author = serve("breast-referral")
    author.talk("35yo, maybe a skin ulcer. No nipple dischrge. Her mother has a cyst, flibber")
    found = glossed(author)
    assert found["35yo,"] == ["age = 35"]
    assert found["maybe"] == ["a hedge"]
    assert found["nipple dischrge."] == ["nipple discharge", "respelt as nipple discharge"]
    assert found["cyst,"] == ["unread", "cyst, but it was said of someone else"]
    assert found["flibber"] == ["unread", "not in the vocabulary"]
    assert ["skin_ulcer", "yes", "it was hedged"] in author.state["pending"]
    author.talk("she is 400", pace="stepwise")
    assert author.state["remarks"] == ["The value for age is outside its range."]
    author.talk("35", verify="explicit", pace="stepwise")
    assert author.state["pending"] == [["age", "35", "verification is explicit"]]
    author.say("yes")
    assert author.state["facts"] == [["age", "35", 'said in turn 1: "35"; confirmed in turn 2']]


def test_a_correction_is_shown_as_it_was_taken(serve):
    author = serve("breast-referral")
    author.talk("54", "no, 45", pace="stepwise")
    assert glossed(author) == {"no,": [], "45": ["age = 45"]}
    assert "age = 45" in author.state["reading"][0]
    author.say("female")
    assert author.state["remarks"] == []
    author.say("yes", "sorry, I meant no")
    assert glossed(author)["no"] == ["acquired nipple deformity = no"]


@pytest.mark.parametrize("tolerance", [1, 2, 3])
def test_the_concepts_listened_for_are_those_that_are_understood(serve, plan, tolerance):
    author, options = serve(plan), {"tolerance": tolerance, "at": "puncture"}
    author.talk(**options)
    concepts = {each["label"]: each for each in author.ask("GET", "/concepts").json()["concepts"]}
    assert "flat tyre" in concepts["puncture"]["names"]
    for label in ("puncture", "worn pad", "snakebite puncture"):
        author.talk(f"it has a {label}", **options)
        assert bool(author.turn["facts"]) == (not concepts[label]["unheard"])


def test_pending_has_only_the_change_to_a_family(serve):
    author = serve("genetic-risk")
    author.talk(*FAMILY, "maybe my mother was 47", pace="stepwise")
    assert [row[:2] for row in author.state["pending"]] == [["relatives.0.cancers.0.age (mother)", "45 → 47"]]
    author.say("no", "I think my uncle had bowel cancer")
    assert glossed(author)["think"] == ["a hedge"]
    author.say("no", "my mother didn't have cancer")
    assert [row[:2] for row in author.state["pending"] if row[0].startswith("rel")] == [
        ["relatives.0 (mother)", "removed"]
    ]


def test_what_is_added_to_a_yes_cites_its_own_turn(serve):
    author = serve("genetic-risk")
    author.talk(*FAMILY[:4], "my maternal aunt had bowel cancer at 40", "my aunt had ovarian cancer", "yes, at 60")
    sources = {path: source for path, _, source in author.state["facts"]}
    assert sources["relatives.0.cancers.1.site"].startswith('said in turn 6: "my aunt had ovarian cancer"')
    assert sources["relatives.0.cancers.1.age"] == 'said in turn 7: "yes, at 60"'


def test_different_scripts_have_different_names_and_the_example_in_the_docs_works(serve, plan):
    author, names = serve(plan), set()
    for reply in ("road", "folding"):
        author.talk(reply)
        names.add(author.ask("GET", "/script").json()["name"])
    assert len(names) == 2
    body = author.client.get("/openapi.json").json()["paths"]["/api/dialogues"]["post"]["requestBody"]
    example = body["content"]["application/json"]["schema"]["examples"][0]
    assert author.client.post("/api/dialogues", json=example).status_code == 200


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("  b: [1, 2", "closing ]"),
        ("  b: {type: number", "closing }"),
        ("  b: {range: [1, 2, unit: kg}", "closing ]"),
        ('  b: "How old?', "quote"),
        ("  b number", "colon"),
        ("  b:number", "colon"),
        ("   b: number", "indent"),
        (" b: number", "indent"),
    ],
)
@pytest.mark.parametrize("before", ["  # first", "  a: 1"])
def test_a_yaml_slip_is_placed_on_its_own_line(tmp_path, before, line, cause):
    (path := tmp_path / "plan.yaml").write_text(f'data:\n{before}\n{line}\n\n  # next\n  c: "x"\n  d: [3]\n')
    with pytest.raises(OntovoxError) as raised:
        read_yaml(path, Problems())
    assert (raised.value.place.line, cause in raised.value.cause) == (3, True), raised.value
