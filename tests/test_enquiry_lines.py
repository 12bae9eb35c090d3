import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import ontovox
from ontovox.authoring.check import check_domain
from ontovox.errors import OntovoxError
from ontovox.grammar.parsing import parse
from ontovox.grammar.readers import read_grammar

PLAN = """\
concepts:
  thing: {}
  tool: {is_a: thing}
  saw: {is_a: tool}
  drill: {is_a: tool}
  lamp: {is_a: thing}
lookups:
  stock: {file: stock.csv, kinds: {kind: thing}}
routes:
  unit: paces
  origin: start
  destination: item
  nearest: nearest
  rows:
    - {from: Alpha, to: Beta, distance: 5}
    - {from: Alpha, to: Beta, distance: 9}
    - {from: Alpha, to: Gamma, distance: 5}
    - {from: Gamma, to: Delta, distance: 2.5}
questions: {goal: goal, more: more, keep: start, markers: {start: from}}
data:
  goal: {type: choice, values: [price, distance, list], question: "What is it?"}
  item: {from: stock}
  kind: {from: stock, column: kind}
  start: {from: stock}
  nearest: {type: boolean, synonyms: nearest}
  more: {type: boolean, question: "More?"}
tasks:
  - plan: call
    repeat: {until: not more}
    tasks:
      - {enquiry: request, ask: goal, optional_data: [kind, nearest]}
      - {enquiry: which, when: goal != "list", ask: item}
      - {enquiry: whence, when: goal == "distance", ask: start}
      - {action: price, after: which, when: goal == "price", look_up: item, say: "{name} costs {unit_price}."}
      - {action: far, after: whence, when: goal == "distance", look_up: item, say: "{name} is {distance} away."}
      - {action: all, when: goal == "list", list: item, say: "{count}: {names}."}
      - {enquiry: again, after: [price, far, all], ask: more}
"""
STOCK = "name,kind,unit price\nAlpha,lamp,3\nBeta,saw,\nGamma,saw,7\nDelta,drill,8\n"
load = cache(ontovox.load)


def shop(tmp_path, stock=STOCK, plan=PLAN):
    (tmp_path / "stock.csv").write_bytes(stock.encode())
    (tmp_path / "shop.yaml").write_text(plan)
    return tmp_path / "shop.yaml"


def after(domain, *replies, **options):
    dialogue = (load if isinstance(domain, str) else ontovox.load)(domain).start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue.turn


@pytest.mark.parametrize("batch", sorted((Path(__file__).parent / "questions").glob("*.txt")), ids=lambda p: p.stem)
def test_questions_get_their_answers(batch):
    lines = [line.split(" => ") for line in batch.read_text().splitlines() if line[0] != "#"]
    assert len(lines) > 30
    for replies, expected in lines:
        dialogue = load(batch.stem.partition("-")[0]).start(known={"now": "2027-01-06 15:00"})
        for reply in replies.split(" > "):
            if dialogue.reply(reply).move == "confirm":
                dialogue.reply("yes")
        assert expected in dialogue.turn.say, replies


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        (["list tools"], "3: Beta, Gamma and Delta. More?"),
        (["price of the drill"], "Delta costs 8. More?"),
        (["price of beta"], "I do not know the unit price for Beta. More?"),
        (["distance of delta from beta"], "Delta is 12.5 paces away. More?"),
        (["price of the nearest saw from delta"], "Gamma costs 7. More?"),
        (["price of the nearest saw from alpha"], "OK, do you mean Beta or Gamma?"),
        (["price of the saw", "the last one"], "Gamma costs 7. More?"),
        (["price of alpha", "and gamma?"], "Gamma costs 7. More?"),
        (["price of alpha", "say that again"], "Alpha costs 3. More?"),
    ],
)
def test_a_line_is_only_data(tmp_path, replies, said):
    assert after(shop(tmp_path), *replies).say == said


@pytest.mark.parametrize("kind", ["", "tool"])
def test_an_empty_or_vaguer_cell_is_not_a_no(tmp_path, kind):
    plan = shop(tmp_path, STOCK + f"Omega,{kind},1\n")
    assert after(plan, "list drills").say == "1: Delta. I cannot tell for Omega. More?"
    assert after(plan, "price of the drill").say == "OK, do you mean Delta or Omega?"


def test_a_row_with_no_route_is_neither_near_nor_far(tmp_path):
    plan = shop(tmp_path, STOCK + "Omega,saw,1\n")
    assert after(plan, "distance of omega from alpha").say == "I know of no route from Alpha to Omega. More?"
    assert after(plan, "price of the nearest saw from delta").say == "OK, do you mean Gamma or Omega?"
    assert "stock.csv:6: no route leads to 'Omega'" in str(check_domain(plan).warnings[-1])


@pytest.mark.parametrize(
    "stock",
    [
        "\ufeff" + STOCK.replace("\n", "\r\n"),
        STOCK.replace(",", ";"),
        STOCK.replace(",", "\t"),
        "Our stock,,\n\n" + STOCK.replace("name,kind,unit price", " Name , KIND ,Unit Price,") + ",,\nTotal,,18\n",
    ],
)
def test_a_table_as_people_save_it(tmp_path, stock):
    assert after(shop(tmp_path, stock), "list", "price of gamma").say == "Gamma costs 7. More?"
    assert after(shop(tmp_path, stock), "list").say == "4: Alpha, Beta, Gamma and Delta. More?"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Gamma,saw", "Gamma,sow", "stock.csv:4: "),
        ("Delta,drill", "beta,drill", "stock.csv:5: 'beta' already names the row on line 3"),
        ("Gamma,saw,7", "Gamma,saw,7,50", "stock.csv:4: the row has a cell under no heading"),
        ("name,kind", "title,kind", "stock.csv:1: the header needs a column `name`"),
        ("stock.csv", "stuck.csv", "shop.yaml:8: cannot find the table"),
        ("distance: 2.5", 'distance: "2 or 3"', "shop.yaml:18: a distance is a plain number"),
        ("goal: goal", "goal: gaol", "shop.yaml:19: unknown choice item 'gaol'"),
        ("column: kind", "column: kin", "shop.yaml:23: unknown column 'kin'; did you mean 'kind'?"),
        ("item: {from: stock}", "item: {from: stack}", "shop.yaml:22: unknown look-up table 'stack'"),
        ("{unit_price}", "{unit_prize}", "shop.yaml:34: unknown column or item 'unit_prize'"),
        ("list: item", "list: kind", "shop.yaml:36: unknown item that names a row 'kind'"),
        ("until: not more", "times: 2", "shop.yaml:19: `more` needs a task with `repeat"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, old, new, expected):
    plan = shop(tmp_path, STOCK.replace(old, new), PLAN.replace(old, new))
    assert [expected in str(error) for error in check_domain(plan).errors] == [True]
    with pytest.raises(OntovoxError):
        ontovox.load(plan)


def test_the_documented_line_waits_for_the_row(tmp_path):
    page = (Path(__file__).parents[1] / "docs" / "authors" / "enquiries.md").read_text()
    (tmp_path / "plan.yaml").write_text(page.split("```yaml")[1].split("```")[0])
    assert after(tmp_path / "plan.yaml", "where is it", "the loft").say.startswith("The Attic is on the third floor.")


def test_a_look_up_needs_no_questions(tmp_path):
    (tmp_path / "plan.yaml").write_text(
        "lookups: {rooms: {rows: [{name: attic, floor: 3}, {name: cellar}]}}\ndata: {room: {from: rooms}}\n"
        "tasks: [{enquiry: which, ask: room}, {action: tell, after: which, look_up: room, say: 'Floor {floor}.'}]"
    )
    assert after(tmp_path / "plan.yaml", "the attic", verify="none").say == "Floor 3."


@pytest.mark.parametrize(
    ("replies", "item"),
    [
        (["where is the library", "where is the zoo"], "place"),
        (["how far is the museum", "where is the zoo"], "place"),
        (["where is the bank"], "place"),
        (["how far is the museum from the bank"], "origin"),
        (["how far is the park from the station", "how far is the museum from the dentist"], "origin"),
        (["how far is the museum", "how far is the pub"], "origin"),
    ],
)
def test_an_unknown_or_ambiguous_name_is_asked_about(replies, item):
    turn = after("directions", *replies)
    assert (turn.move, turn.about, item in turn.facts) == ("ask", (item,), False)


@pytest.mark.parametrize(
    "reply", ["where is Zebra Bank", "where is the libary", "I don't want directions to the museum", "park to cinema"]
)
def test_a_doubtful_question_is_confirmed_before_it_is_answered(reply):
    turn = after("directions", reply)
    assert (turn.move, turn.facts) == ("confirm", {})


def test_rival_hypotheses_are_confirmed():
    turn = after("directions", [("where is the park", 0.5), ("where is the pub", 0.45)])
    assert (turn.move, turn.pending) == ("confirm", {"kind": "park"})


def test_tolerance_one_takes_only_what_was_asked():
    assert after("directions", "where is the museum", tolerance=1).facts == {"goal": "location"}


def test_earlier_questions_are_kept_and_replay():
    dialogue = load("directions").start()
    for reply in ("where is the nearest bank", "the station", "is it open", "no thanks"):
        dialogue.reply(reply)
    assert dialogue.result.rounds[0]["place"] == dialogue.turn.facts["place"] == "Millstone Bank"
    assert load("directions").replay(dialogue.options, dialogue.events).turn == dialogue.turn


@pytest.mark.parametrize(
    ("domain", "questions"),
    [
        ("directions", ["where is the nearest bank", "how do i get from the station to the museum", "is it open"]),
        ("campus", ["who teaches databases", "where is the reader's office", "what about compilers"]),
    ],
)
def test_the_exported_grammar_accepts_ordinary_questions(tmp_path, domain, questions):
    (tmp_path / "turn.jsgf").write_text(load(domain).start().grammar("jsgf"))
    grammar = read_grammar(tmp_path / "turn.jsgf")
    assert [text for text in [*questions, "where is the zoo"] if parse(grammar, text) is None] == ["where is the zoo"]


def test_networkx_is_imported_only_for_a_route():
    code = "import ontovox, sys; ontovox.load('campus').start().reply('who teaches databases'); print(*sys.modules)"
    assert "networkx" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
