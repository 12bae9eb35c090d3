"""What is kept of a member's derived values never outlives what it was derived from."""

from datetime import date

import ontovox
from ontovox.plan.clock import Clock
from ontovox.plan.members import Member, Roster

PLAN = """
name: kennel
data:
  dogs:
    members:
      born: {type: date}
      walks:
        members:
          miles: {type: number, range: [0, 50]}
      far: {derive: "DERIVED"}
tasks:
  - {enquiry: all_dogs, ask: [dogs]}
"""


def deriving(folder, expression):
    (folder / "plan.yaml").write_text(PLAN.replace("DERIVED", expression))
    model = ontovox.load(folder / "plan.yaml").model
    return lambda dog: model.enactor.scopes.of_member(model.items["dogs"], dog)["far"]


def test_a_member_that_changes_is_worked_out_again(tmp_path):
    far, walks = deriving(tmp_path, "any(w.miles > 5 for w in walks)"), Roster([Member({"miles": 3})])
    dog = Member({"walks": walks})
    assert far(dog) is False
    walks.unsure = True
    assert far(dog) is None
    walks[0]["miles"] = [6, 8]
    assert far(dog) is True
    walks[0]["miles"][0] = 4
    assert far(dog) is None


def test_a_member_is_worked_out_again_on_another_day(tmp_path):
    far, dog = deriving(tmp_path, "days_between(born, today())"), Member({"born": "2020-01-01"})
    for day in (2, 9):
        with Clock(date(2020, 1, day)):
            assert far(dog) == day - 1
