"""Look-up tables read numbers as tables of cases do."""

import pytest

import ontovox
from ontovox.authoring.cases import decide_cases
from ontovox.errors import OntovoxError

PLAN = """\
lookups:
  rooms: {file: rooms.csv}
routes: {file: ways.csv, unit: metres, origin: start, destination: room}
questions: {goal: goal, more: more, markers: {start: from}, hints: {list: [which]}}
data:
  goal: {type: choice, values: [size, list, distance], synonyms: {size: how big, distance: how far}, question: "Yes?"}
  room: {from: rooms}
  start: {from: rooms}
  seats: {from: rooms, column: seats}
  more: {type: boolean, question: "More?"}
tasks:
  - plan: call
    repeat: {until: not more}
    tasks:
      - {enquiry: request, ask: goal, optional_data: [seats]}
      - {enquiry: which, when: goal != "list", ask: room}
      - {enquiry: whence, when: goal == "distance", ask: start}
      - {action: size, after: which, when: goal == "size", look_up: room, say: "Room {door} seats {seats}."}
      - {action: far, after: whence, when: goal == "distance", look_up: room, say: "It is {distance}."}
      - {action: all, when: goal == "list", list: room, say: "{names}."}
      - {enquiry: again, after: [size, far, all], ask: more}
"""


def venue(folder, delimiter, seats=("9", "8"), distances=("9", "8")):
    tables = {
        "rooms.csv": [("name", "door", "seats"), ("Hall", "1.200", seats[0]), ("Attic", "2.100", seats[1])],
        "ways.csv": [("from", "to", "distance"), ("Hall", "Attic", distances[0]), ("Attic", "Roof", distances[1])],
    }
    for name, rows in tables.items():
        (folder / name).write_text("".join(delimiter.join(f'"{cell}"' for cell in row) + "\n" for row in rows))
    (folder / "venue.yaml").write_text(PLAN)
    return ontovox.load(folder / "venue.yaml")


@pytest.mark.parametrize(
    ("delimiter", "cells", "told"),
    [
        (";", ("1.200", "80,5"), "1200"),
        (";", ("1.200,0", "80"), "1200.0"),
        (";", ("1 200", "80"), "1 200"),
        ("\t", ("1,200", "80.5"), "1,200"),
        (",", ("1,200", "80"), "1,200"),
        (",", ("1.200", "80,5"), "1200"),
    ],
)
def test_thousands_are_compared_and_told_as_thousands(tmp_path, delimiter, cells, told):
    domain = venue(tmp_path, delimiter, cells, cells)
    assert domain.start().reply("which have more than 1000 seats?").say == "Hall. More?"
    assert domain.start().reply("which have 1200 seats?").say == "Hall. More?"
    assert domain.start().reply("which have fewer than 100 seats?").say == "Attic. More?"
    assert domain.start().reply("how big is the hall?").say == f"Room 1.200 seats {told}. More?"
    assert domain.start().reply("how far is the hall from the attic?").say == "It is 1200 metres. More?"


@pytest.mark.parametrize(
    ("delimiter", "cells"), [(",", ("1.200", "80")), (";", ("1,200", "80,5")), (";", ("1.200", "80.5"))]
)
def test_a_fraction_stays_a_fraction(tmp_path, delimiter, cells):
    domain = venue(tmp_path, delimiter, cells, cells)
    assert domain.start().reply("which have fewer than 2 seats?").say == "Hall. More?"
    assert domain.start().reply("how far is the hall from the attic?").say == "It is 1.2 metres. More?"


@pytest.mark.parametrize("written", ["1.200", "1,200"])
@pytest.mark.parametrize(("column", "file"), [("seats", "rooms.csv"), ("distances", "ways.csv")])
def test_a_number_that_nothing_settles_is_refused(tmp_path, written, column, file):
    with pytest.raises(OntovoxError, match=f"{file}:2: '{written}' may be 1.2 or 1200; write thousands with no mark"):
        venue(tmp_path, ";", **{column: (written, "80")})


def test_a_table_that_is_cut_off_within_a_number_is_refused(tmp_path, referral):
    venue(tmp_path, ",")
    rooms, cases = tmp_path / "rooms.csv", tmp_path / "cases.csv"
    rooms.write_text("name,seats,door\nHall,1200,A\nAttic,8")
    cases.write_text("age,breast_lump\n35,yes\n3")
    with pytest.raises(OntovoxError, match=r"rooms\.csv:3: the file seems cut off"):
        ontovox.load(tmp_path / "venue.yaml")
    with pytest.raises(OntovoxError, match=r"cases\.csv:3: the file seems cut off"):
        decide_cases(referral, cases)
    cases.write_text("age,breast_lump\n35,yes\n30\n")
    assert [row["facts"]["age"] for row in decide_cases(referral, cases).rows] == [35, 30]
