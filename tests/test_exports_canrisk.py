from collections import Counter
from datetime import date

import networkx as nx
import pytest
from families import SUBJECT, every_relation, genetic_risk, history, relative

from ontovox import OntovoxError
from ontovox.interchange import export_with_notes, saved
from ontovox.interchange.family import read_family
from ontovox.plan.kinship import kin_of

HEADER = (
    "##FamID Name Target IndivID FathID MothID Sex MZtwin Dead Age Yob BC1 BC2 OC PRO PAN Ashkn "
    "BRCA1 BRCA2 PALB2 ATM CHEK2 BARD1 RAD51D RAD51C BRIP1 HOXB13 ER:PR:HER2:CK14:CK56"
)


def exported(document, details=None, **born):
    """The named rows and the notes, once the file has passed the format's rules."""
    years = {person.name: 1950 for person in read_family(document, {}).relatives} | {"self": 1980} | born
    text, notes = export_with_notes(document, "canrisk", {who: year for who, year in years.items() if year}, details)
    first, header, *lines = text.splitlines()
    assert (first, header) == ("##CanRisk 4.0", HEADER.replace(" ", "\t"))
    rows = [dict(zip(HEADER.split(), line.split("\t"), strict=True)) for line in lines]
    by_id, descent = {row["IndivID"]: row for row in rows}, nx.Graph()
    for row in rows:
        assert row["IndivID"].isalnum() and len(row["IndivID"]) <= 7 and len(row["Name"]) <= 8
        row["F"], row["M"] = by_id.get(row["FathID"]), by_id.get(row["MothID"])
        if (row["FathID"], row["MothID"]) != ("0", "0"):
            assert (row["F"]["Sex"], row["M"]["Sex"]) == ("M", "F")
            descent.add_edges_from((row["IndivID"], row[column]) for column in ("FathID", "MothID"))
        for age in {row[column] for column in ("BC1", "BC2", "OC", "PRO", "PAN")} - {"0"}:
            assert row["Yob"] != "0" and 0 < int(row["Age"] if age == "AU" else age) <= int(row["Age"])
    children = [(row["FathID"], row["MothID"], row["Yob"]) for row in rows if row["F"]]
    assert max(Counter(children).values()) <= 13 and max(Counter(child[:2] for child in children).values()) <= 21
    for mark in {row["MZtwin"] for row in rows} - {"0"}:
        one, other = (row for row in rows if row["MZtwin"] == mark)
        alike = ["FathID", "MothID", "Sex", "Yob", *["Age"] * (one["Dead"] == other["Dead"] == "0")]
        assert [one[column] for column in alike] == [other[column] for column in alike]
    assert len(descent) == len(rows) and nx.is_connected(descent)
    assert [row["Name"] for row in rows if row["Target"] == "1"] == ["self"]
    return {row["Name"]: row for row in rows if row["Name"] != "NA"}, "\n".join(notes)


def ancestor(row, route):
    for step in route:
        row = row[step]
    return row


@pytest.mark.parametrize("member", every_relation(), ids=lambda member: f"{member['relation']}-{member.get('side')}")
def test_each_relation_is_joined_in_its_place(member):
    relation, parent = member["relation"], "M" if member.get("side") == "maternal" else "F"
    details = {f"{relation}.through": "grandfather"} if kin_of(relation).up and "_" in relation else {}
    people, _ = exported(history(member), details | ({"cousin.sex": "male"} if relation == "cousin" else {}))
    subject, (them,) = people.pop("self"), people.values()
    # Routes up to the same person, from the subject and from the relative: M is a mother and F a father.
    routes = {
        "mother": ("M", ""),
        "father": ("F", ""),
        "sister brother": ("F", "F"),
        "daughter son": ("", "M"),
        "granddaughter grandson": ("", "MM"),
        "grandmother": (parent + "M", ""),
        "grandfather": (parent + "F", ""),
        "aunt uncle": (parent + "F", "F"),
        "niece nephew": ("F", "MF"),
        "half_sister half_brother": (parent, parent),
        "cousin": (parent + "F", "MF"),
        "great_aunt great_uncle": (parent + "FM", "M"),
        "great_grandmother": (parent + "FM", ""),
        "great_grandfather": (parent + "FF", ""),
        "half_aunt half_uncle": (parent + "F", "F"),
        "half_niece half_nephew": (parent, "M" + parent),
        "great_niece great_nephew": ("F", "MMF"),
        "great_granddaughter great_grandson": ("", "MMM"),
    }
    mine, theirs = next(route for names, route in routes.items() if relation in names.split())
    assert ancestor(subject, mine) is ancestor(them, theirs)
    if "half" in relation:
        unshared = "M" if mine[-1] == "F" else "F"
        assert ancestor(subject, mine[:-1] + unshared) is not ancestor(them, theirs[:-1] + unshared)
    assert (them["BC1"], them["Yob"]) == ("45", "1950")


def test_a_cousin_is_not_made_the_child_of_a_named_aunt():
    people, _ = exported(history(relative("aunt", "maternal"), relative("cousin", "maternal", sex="female")))
    assert [people["cousin"][parent]["Name"] for parent in "MF"] == ["NA", "NA"]


def test_what_is_estimated_or_lost_is_noted():
    members = [relative("mother", bilateral=True), relative("sister", age=[40, 49]), relative("father", site="bowel")]
    people, notes = exported(
        history(*members, relative("aunt", site="glioma"), known_mutation=True, jewish_ancestry=None)
    )
    assert [(people[name]["BC1"], people[name]["BC2"]) for name in ("mother", "sister", "father")] == [
        ("45", "AU"),
        ("45", "0"),
        ("0", "0"),
    ]
    for note in (
        "sister (breast cancer at 40 to 49) as 45",
        "father (bowel",
        "place: aunt",
        "gene fault",
        "ancestry is not",
    ):
        assert note in notes


def test_everything_missing_is_named_at_once():
    members = [relative("aunt"), relative("aunt", "paternal", site="bowel"), relative("cousin", "maternal", site=None)]
    document = history(
        *members, relative("great_aunt", "maternal"), own_cancer=True, jewish_ancestry=True, age=[30, 39]
    )
    with pytest.raises(OntovoxError) as refusal:
        export_with_notes(document, "canrisk")
    wanted = "self=YEAR self.age self.breast self.ashkenazi aunt1=YEAR aunt1.side cousin.sex cousin.site aunt.through"
    assert [need for need in wanted.split() if need not in str(refusal.value)] == []
    assert "aunt2" not in str(refusal.value)


def test_details_fill_the_gaps():
    document = history(relative("aunt"), relative("cousin"), own_cancer=True, jewish_ancestry=True)
    details = {"self.ovarian": 35, "self.ashkenazi": "yes", "aunt.side": "paternal", "aunt.age": 70, "aunt.dead": "yes"}
    people, _ = exported(document, details | {"cousin.omit": "yes"})
    assert [people["self"][column] for column in ("Age", "BC1", "OC", "Ashkn")] == ["38", "0", "35", "1"]
    assert (people["aunt"]["F"], people["aunt"]["Age"], people["aunt"]["Dead"]) == (people["self"]["F"]["F"], "70", "1")
    assert set(people) == {"self", "aunt"}


def test_an_unknown_own_history_is_not_written_as_no_cancer():
    with pytest.raises(OntovoxError, match="their own cancer is not known"):
        exported(history(own_cancer=None), {"self.breast": "no"})


@pytest.mark.parametrize(
    ("details", "born", "message"),
    [
        ({"aunt1.side": "paternal"}, {}, "does not fit what was recorded"),
        ({"self.breast": 30}, {}, "does not fit what was recorded"),
        ({"aunt1.age": 30}, {}, "cannot have had cancer at 45"),
        ({"aunt1.age": "old"}, {}, "an age from 1 to 125"),
        ({"aunt1.sides": "paternal"}, {}, "did you mean 'side'"),
        ({}, {"aunt": 1950}, "could be any of aunt1, aunt2"),
        ({}, {"aunt1": 1700}, "must be from 1850"),
        ({}, {"aunt1": 2020}, "cannot yet have been 45"),
    ],
)
def test_what_is_given_at_export_is_checked(details, born, message):
    with pytest.raises(OntovoxError, match=message):
        exported(history(relative("aunt", "maternal"), relative("aunt", "maternal")), details, **born)


def test_fifty_relatives_fit_and_a_sibship_past_the_limit_is_refused():
    members = [relative("aunt", "maternal"), relative("uncle", "paternal"), relative("niece"), relative("son")]
    people, _ = exported(history(*[*members, relative("half_sister", "paternal")] * 10))
    assert len(people) == 51
    with pytest.raises(OntovoxError, match="21 children of one couple"):
        exported(history(*[relative("sister")] * 21))


def test_a_half_aunt_needs_her_grandparent_only_where_it_matters():
    assert "haunt" in exported(history(relative("half_aunt", "maternal"), relative("grandmother", "paternal")))[0]
    with pytest.raises(OntovoxError, match=r"half_aunt\.through"):
        exported(history(relative("half_aunt", "maternal"), relative("grandmother", "maternal")))


@pytest.mark.parametrize(
    ("age", "details", "written"),
    [
        ([30, 39], {}, "35"),
        ([30, 39], {"sister.age": 70}, "35"),
        ([30, 39], {"sister.age": 32}, "31"),
        ([30, 39], {"sister.breast": 38}, "38"),
        ([60, 120], {}, "65"),
        ([0, 49], {}, "45"),
        (0, {}, "1"),
        (None, {}, "AU"),
        (None, {"sister.breast": 52}, "52"),
    ],
)
def test_only_an_unknown_age_is_au(age, details, written):
    assert exported(history(relative("sister", age=age)), details)[0]["sister"]["BC1"] == written


def test_a_rough_age_is_one_that_has_been_reached():
    people, _ = exported(history(relative("sister", age=[30, 39])), sister=date.today().year - 30)
    assert people["sister"]["BC1"] == "30"
    with pytest.raises(OntovoxError, match="does not fit"):
        exported(history(relative("sister", age=[30, 39])), {"sister.breast": 45})


@pytest.mark.parametrize("relation", ["cousin", "niece", "grandson", "great_niece", "half_nephew"])
@pytest.mark.parametrize("year", [1950, None])
def test_many_relatives_who_need_a_linking_parent_still_fit(relation, year):
    side = "maternal" if kin_of(relation).has_side else None
    member = relative(relation, side, "breast" if year else "bowel") | (
        {"sex": "female"} if relation == "cousin" else {}
    )
    document = history(*[member] * 30, relative("aunt", "maternal"), relative("sister"))
    people, notes = exported(document, **{f"{relation}{number + 1}": year for number in range(30)})
    assert (len(people), "share a linking parent" in notes) == (33, True)


def test_too_many_siblings_with_no_birth_year_are_refused():
    with pytest.raises(OntovoxError, match="13 siblings with one birth year or with none"):
        exported(history(*[relative("sister", site="bowel")] * 14), **{f"sister{n + 1}": None for n in range(14)})


def told(text):
    """As a release that kept no twins saved it."""
    dialogue = genetic_risk().start(verify="none", known=SUBJECT)
    dialogue.reply(text)
    document = saved(dialogue)
    for member in document["facts"]["relatives"]:
        del member["twin"], member["twin_of"]
    return document


@pytest.mark.parametrize(
    ("twin", "details", "mark"),
    [
        ("identical twin", {}, "1"),
        ("identical twin", {"sister.twin": "no"}, "0"),
        ("twin", {}, "0"),
        ("twin", {"sister.twin": "self", "self.twin": "sister"}, "1"),
    ],
)
def test_only_identical_twins_are_marked(twin, details, mark):
    people, notes = exported(told(f"my {twin} sister had breast cancer at 30"), details, sister=1980)
    assert [people[name]["MZtwin"] for name in ("self", "sister")] == [mark, mark]
    assert ("twin" in notes) == (not details)


@pytest.mark.parametrize("spoken", [True, False])
def test_identical_twins_are_found_in_a_reply_that_was_spoken_or_interrupted(spoken):
    document = told("my identical twin sister had breast cancer at 30")
    line = document["transcript"][1]
    line |= {"nbest": [{"text": line.pop("text"), "confidence": 0.9}]} if spoken else {"heard": 12}
    assert exported(document, sister=1980)[0]["sister"]["MZtwin"] == "1"


def test_a_twin_who_is_said_not_to_be_identical_is_not_marked():
    document = told("my twin sister had breast cancer at 30")
    document["transcript"][1]["text"] += ", we're non-identical"
    assert exported(document, sister=1980)[0]["sister"]["MZtwin"] == "0"


def test_identical_twins_who_cannot_be_told_are_asked_for():
    document = told("my mum's identical twin sister had breast cancer at 30")
    with pytest.raises(OntovoxError, match="needs to know who they are"):
        exported(document)
    people, _ = exported(document, {"aunt.twin": "mother"})
    assert people["self"]["M"]["MZtwin"] == people["aunt"]["MZtwin"] == "1"


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"sister1.twin": "self"}, "cannot be identical twins"),
        ({"sister1.twin": "brother"}, "cannot be identical twins"),
        ({"sister1.twin": "mother"}, "cannot be identical twins"),
        ({"sister1.twin": "sister2", "sister3.twin": "sister2"}, "no identical triplets"),
        ({"sister1.twin": "sister2", "sister1.age": 50, "sister2.age": 60}, "identical twin has been 60"),
    ],
)
def test_twins_must_be_possible(details, message):
    with pytest.raises(OntovoxError, match=message):
        exported(history(*[relative("sister")] * 3, relative("brother")), details)


def test_the_subjects_own_cancers_are_in_the_target_row():
    own = [{"site": "breast", "age": [30, 39], "bilateral": True}, {"site": "pancreatic", "age": 37}]
    document = history(own_cancer=True, own_cancers=[*own, {"site": "other", "diagnosis": "womb cancer", "age": 36}])
    people, notes = exported(document)
    assert [people["self"][column] for column in ("BC1", "BC2", "OC", "PAN")] == ["34", "AU", "0", "37"]
    assert "self (womb cancer at 36)" in notes
    assert exported(document, {"self.breast": 31, "self.ovarian": "no"})[0]["self"]["BC1"] == "31"
    with pytest.raises(OntovoxError, match="does not fit"):
        exported(document, {"self.breast": "no"})


def test_an_own_cancer_of_unknown_kind_is_asked_for_and_keeps_its_age():
    document = history(own_cancer=True, own_cancers=[{"site": None, "age": 33}])
    with pytest.raises(OntovoxError, match=r"self\.site"):
        exported(document)
    assert exported(document, {"self.site": "ovarian"})[0]["self"]["OC"] == "33"
