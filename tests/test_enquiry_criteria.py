import json
import shutil
from datetime import datetime
from functools import cache

import pytest

import ontovox
from ontovox.errors import OntovoxError
from ontovox.files import BUNDLED
from ontovox.interchange import saved
from ontovox.plan.weekly_hours import DAY, read_hours
from ontovox.prompts.enquiry_phrasing import EnquiryPhrasing

load = cache(ontovox.load)
WEDNESDAY = "2027-01-06 15:00"
HOURS = "The Town Library is open Monday to Saturday from 9 am to 7 pm. Anything else?"


def talk(domain, *replies, now=WEDNESDAY):
    dialogue = (load(domain) if isinstance(domain, str) else domain).start(known={"now": now} if now else None)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


@pytest.mark.parametrize(
    ("now", "answer"),
    [("2027-01-06 08:59", "No"), ("2027-01-06 09:00", "Yes"), ("2027-01-06T19:00", "No"), ("2027-01-10 12:00", "No")],
)
def test_is_it_open_is_answered_for_the_time_given(now, answer):
    assert talk("directions", "where is the library", "is it open?", now=now).turn.say.startswith(f"{answer}, the Town")


@pytest.mark.parametrize("when", ["", "now", "at 6 pm", "tomorrow", "tonight"])
def test_with_no_clock_the_hours_are_told_and_nothing_is_guessed(when):
    assert talk("directions", f"is the library open {when}", now=None).turn.say == HOURS


@pytest.mark.parametrize(
    "when", ["late", "on 25 December", "next week", "in two hours", "on bank holidays", "at 25:00", "all day on Monday"]
)
def test_a_time_that_is_not_understood_is_not_taken_for_now(when):
    dialogue = talk("directions", f"is the library open {when}")
    assert (dialogue.reply("yes") if dialogue.turn.move == "confirm" else dialogue.turn).say == HOURS


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        (["is the library open at six"], "The Town Library is open today at 6 pm, but not today at 6 am."),
        (["is the library open at half past seven in the evening"], "No, the Town Library is not open today at 7.30"),
        (["is Luna open at seven thirty tonight"], "Yes, Trattoria Luna is open today at 7.30 pm."),
        (["is the pharmacy open at the weekend"], "Green Cross Pharmacy is open on Saturday, but not on Sunday."),
        (["is the library open", "what about Sunday"], "The Town Library is not open on Sunday."),
        (["is the library open on Monday", "and the museum?"], "No, the Castle Museum is not open on Monday."),
        (["isn't the cafe open"], "The Teapot Cafe is open now."),
        (["is the restaurant open"], "OK, do you mean the Golden Lantern or Trattoria Luna?"),
        (["where's the nearest open restaurant to the hospital", "yes"], "The Golden Lantern is at"),
        (["which shops are closed on Sunday"], "I have 2 listed: Green Cross Pharmacy and Pages Bookshop."),
        (["is there a bank open on Sunday"], "I have no place listed with kind bank that is open on Sunday."),
        (["where is the library? is it open?"], "The Town Library is at 4 College Road. Yes, the Town Library is open"),
        (["is the library open at 10 a.m. on Monday"], "Yes, the Town Library is open on Monday at 10 am."),
        (["I need a bank. Which is nearest?", "the station"], "Millstone Bank is at"),
        (["Are there any restaurants? Which ones are open on Monday?"], "I have 1 listed: the Golden Lantern. Any"),
        (["where is the library now"], "The Town Library is at"),
        (["where's the nearest bank", "the station", "is there another one"], "Harbour Bank is at"),
        (["is the museum on High Street"], "No. The street for the Castle Museum is Castle Hill."),
        (["where's the museum and when is the library open"], f"The Castle Museum is at 9 Castle Hill. {HOURS}"),
    ],
)
def test_times_and_checks(replies, said):
    assert talk("directions", *replies).turn.say.startswith(said)


@pytest.mark.parametrize(
    ("replies", "said"),
    [
        (["second year subjects", "which of those are in the first semester"], "I have 2 listed: Operating Systems"),
        (["subjects of six credits or more in year 3"], "I have 1 listed: Compilers."),
        (["subjects between 4 and 8 credits"], "I have 5 listed"),
        (["subjects with 6 credits and over in the 2nd year"], "I have 3 listed: Operating Systems"),
        (["subjects with four point five credits"], "I have no subject listed with 4.5 credits."),
        (["subjects not in year 2 or optional"], "I have 3 listed: Introduction to Programming, Algorithms"),
        (["which subjects are not in data science or computer science"], "I have no subject listed with degree not"),
        (["subjects not in year 1 or year 2"], "I have 2 listed: Compilers and Speech Technology. Any"),
        (["subjects not on Monday or Tuesday"], "I have 4 listed: Operating Systems, Computer Networks, Compilers and"),
        (["isn't algorithms compulsory"], "Algorithms is worth"),
        (["subjects in year one or three"], "I have 5 listed"),
        (["which year two subject has the most credits"], "I have 3 listed: Operating Systems"),
        (["any subjects with 7 credits"], "I have no subject listed with 7 credits."),
        (["who teaches databases", "is it optional"], "No. Databases is worth"),
        (["is algorithms compulsory or optional"], "Algorithms is worth"),
        (["which subjects are not taught by the professor of theory"], "I have 6 listed"),
        (["what's on Monday afternoon"], "I have 1 listed: Speech Technology."),
        (["list subjects", "where is the last one"], "Speech Technology is on"),
        (["which subjects are optional", "what about compilers"], "Compilers is worth"),
        (["what does the senior lecturer teach", "none of those"], "Which lecturer?"),
        (["what does the senior lecturer teach", "none of those", "the reader"], "I have 1 listed: Databases."),
        (["what does the senior lecturer teach", "I don't know"], "I cannot look that up without the lecturer."),
    ],
)
def test_numbers_denials_and_lists(replies, said):
    assert talk("campus", *replies).turn.say.startswith(said)


@pytest.mark.parametrize(
    ("domain", "question"),
    [
        ("campus", "which subjects does the head not teach"),
        ("campus", "subjects in year 1 but not in year 2"),
        ("directions", "which banks except Harbour"),
        ("directions", "which bus goes to the hospital"),
        ("directions", "is there anything to eat within 200 metres"),
        ("directions", "is the cafe by the museum"),
    ],
)
def test_what_is_only_partly_understood_is_not_answered_unchecked(domain, question):
    turn = talk(domain, question).turn
    assert (turn.move, turn.facts) == ("confirm", {"now": WEDNESDAY})


@pytest.mark.parametrize(
    ("domain", "question", "unknown"),
    [
        ("campus", "is the algorithms exam hard?", "hard"),
        ("campus", "is the exam hard", "hard"),
        ("campus", "how hard is the algorithms exam", "hard"),
        ("campus", "why is the algorithms exam in January", "why"),
        ("campus", "which subjects are easy", "easy"),
        ("campus", "has tomorrow's algorithms lecture been cancelled", "cancelled"),
        ("directions", "is the Golden Lantern any good", "any good"),
        ("directions", "is the pub dog friendly, please", "dog friendly"),
        ("directions", "how much is a room at the Castle View", "how much room"),
    ],
)
def test_when_the_unknown_words_are_what_is_asked_nothing_else_is_answered(domain, question, unknown):
    dialogue = talk(domain, question)
    assert dialogue.turn.say == f'I do not know "{unknown}". What would you like to know?'
    assert dialogue.reply("yes").facts == {"now": WEDNESDAY}


def test_the_time_is_stored_with_the_dialogue():
    dialogue = talk("directions", "is the library open", now=datetime(2027, 1, 10, 12, 0))
    options, events = json.loads(json.dumps([dialogue.options, dialogue.events]))
    assert options["known"] == load("directions").clock(datetime(2027, 1, 10, 12, 0)) == {"now": "2027-01-10 12:00"}
    assert load("directions").replay(options, events).turn.say.startswith("No, the Town Library is not open now.")


def test_programs_and_files_get_a_criterion_as_text():
    dialogue = talk("campus", "who teaches and when is compilers", "subjects over six credits not on Monday")
    facts = {"now": WEDNESDAY, "goal": "subject_list", "credits": "more than 6", "class_time": "not on Monday"}
    for shown in (dialogue.turn.facts, dialogue.result.facts, saved(dialogue)["facts"]):
        assert json.loads(json.dumps(shown)) == facts
    assert type(dialogue.result.rounds[0]["goal"]) is str


@pytest.mark.parametrize("now", ["2027-01-06", "3 pm", "2027-13-06 15:00", 5])
def test_a_clock_that_cannot_be_read_is_refused(now):
    with pytest.raises(OntovoxError, match="now is a local date and time"):
        talk("directions", now=now)


@pytest.mark.parametrize(
    ("cell", "spans"),
    [
        ("Mon-Tue 09:00-17:30", [(540, 1050), (DAY + 540, DAY + 1050)]),
        ("MONDAYS FROM NOON TO 2 A.M.", [(720, DAY + 120)]),
        ("Mon 9am-1pm, 2pm-5pm; Sun closed", [(540, 780), (840, 1020)]),
        ("Mondays at 9 am", [(540, 541)]),
        ("Mon-Fri 9-5", None),
        ("Mon 9:00-5:00", None),
        ("9 am to 5 pm", None),
        ("daily 9 am to 5 pm except in August", None),
        ("daily 9 am to 5 pm; Sunday closed", None),
    ],
)
def test_weekly_hours_are_read_whole_or_not_at_all(cell, spans):
    assert read_hours(cell.split("; ")) == spans


@pytest.mark.parametrize("cell", ["", "n/a", "about 9"])
def test_a_cell_that_is_no_number_is_unknown(tmp_path, cell):
    shutil.copytree(BUNDLED / "plans" / "campus", tmp_path / "campus")
    table = tmp_path / "campus" / "subjects.csv"
    table.write_text(table.read_text().replace("optional,9,", f"optional,{cell},"))
    domain = ontovox.load(shutil.copy(BUNDLED / "plans" / "campus.yaml", tmp_path))
    said = "I have 1 listed: Introduction to Programming. I cannot tell for Compilers. Anything else?"
    assert talk(domain, "subjects over six credits").turn.say == said


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_a_recased_table_gives_the_same_answers(tmp_path, recase):
    shutil.copytree(BUNDLED / "plans" / "campus", tmp_path / "campus")
    plan = (BUNDLED / "plans" / "campus.yaml").read_text()
    (tmp_path / "campus.yaml").write_text(plan.replace('== "exam"', '== "exam" and subject != "Compilers"'))
    table = tmp_path / "campus" / "subjects.csv"
    table.write_text(recase(table.read_text()))
    domain = ontovox.load(tmp_path / "campus.yaml")
    assert "2 listed: compilers and speech" in talk(domain, "electives in semester two").turn.say.lower()
    assert "12 june" in talk(domain, "when is the databases exam").turn.say.lower()
    assert "june" not in talk(domain, "when is the compilers exam").turn.say.lower()


@pytest.mark.parametrize(
    ("domain", "question", "worded"),
    [
        ("directions", "where is the nearest bank", "the location of the nearest bank"),
        ("directions", "how far is Luna from the pub", "the distance to Trattoria Luna, starting from the Anchor Inn"),
        ("directions", "is the bank open on Sunday", "the opening hours of the bank, open on Sunday"),
        ("campus", "list subjects of over six credits in year two", "subject list, more than 6 credits, year 2"),
    ],
)
def test_a_question_is_said_back_as_a_phrase(domain, question, worded):
    phrasing = EnquiryPhrasing(load(domain).model, load(domain).wording.phrasing)
    assert phrasing.question(talk(domain, question).reading.claims) == worded


AREAS = """
lookups: {restaurants: {file: restaurants.csv}}
questions: {goal: goal}
data:
  goal: {type: choice, values: [listing, area], synonyms: {listing: [which], area: [where]}}
  restaurant: {from: restaurants}
  area: {from: restaurants, column: area}
tasks:
  - {enquiry: e, ask: goal, optional_data: [area]}
  - {action: tell, after: e, list: restaurant, say: "Try {names}."}
"""


@pytest.mark.parametrize(
    "denial",
    [
        "not in the north or the south",
        "not in the north or in the south",
        "not in the north and not in the south",
        "neither in the north nor in the south",
        "not in the west, the north or the south",
    ],
)
def test_a_denial_of_several_values_excludes_each(tmp_path, denial):
    rows = "name,area\nOlive,north\nSaffron,south\nFig,east\nBasil,\nClove,west; north\n"
    (tmp_path / "restaurants.csv").write_text(rows)
    (tmp_path / "plan.yaml").write_text(AREAS)
    domain = ontovox.load(tmp_path / "plan.yaml")
    dialogue = talk(domain, f"which restaurants are {denial}", now=None)
    assert "Try Fig. I cannot tell for Basil." in dialogue.turn.say
    assert domain.replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn.say == dialogue.turn.say
