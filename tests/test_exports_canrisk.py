import networkx as nx
import pytest
from families import every_relation, history, relative

from ontovox import OntovoxError
from ontovox.interchange import export_with_notes
from ontovox.interchange.family import read_family

HEADER = (
    "##FamID Name Target IndivID FathID MothID Sex MZtwin Dead Age Yob BC1 BC2 OC PRO PAN Ashkn "
    "BRCA1 BRCA2 PALB2 ATM CHEK2 BARD1 RAD51D RAD51C BRIP1 HOXB13 ER:PR:HER2:CK14:CK56"
)


def exported(document, details=None, **born):
    """The named rows and the notes, once the file has passed the format's rules."""
    years = {person.name: 1950 for person in read_family(document, {}).relatives} | {"self": 1980} | born
    text, notes = export_with_notes(document, "canrisk", years, details)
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
            assert row["Yob"] != "0" and (age == "AU" or int(age) <= int(row["Age"]))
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
    other = "F" if parent == "M" else "M"
    details = {f"{relation}.through": "grandfather"} if "great" in relation else {}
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
    }
    mine, theirs = next(route for names, route in routes.items() if relation in names.split())
    assert ancestor(subject, mine) is ancestor(them, theirs)
    assert "half" not in relation or subject[other] is not them[other]
    assert (them["BC1"], them["Yob"]) == ("45", "1950")


def test_a_cousin_is_not_made_the_child_of_a_named_aunt():
    people, _ = exported(history(relative("aunt", "maternal"), relative("cousin", "maternal", sex="female")))
    assert [people["cousin"][parent]["Name"] for parent in "MF"] == ["NA", "NA"]


def test_unknown_and_rough_ages_are_au_and_what_is_lost_is_noted():
    members = [relative("mother", bilateral=True), relative("sister", age=[40, 49]), relative("father", site="bowel")]
    people, notes = exported(
        history(*members, relative("aunt", site="glioma"), known_mutation=True, jewish_ancestry=None)
    )
    assert [(people[name]["BC1"], people[name]["BC2"]) for name in ("mother", "sister", "father")] == [
        ("45", "AU"),
        ("AU", "0"),
        ("0", "0"),
    ]
    for note in ("sister (breast cancer at 40 to 49)", "father (bowel", "place: aunt", "gene fault", "ancestry is not"):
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
