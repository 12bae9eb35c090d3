"""Tables of cases, as people save them."""

import csv
import io
import json

import pytest
from building import build_domain

from ontovox import OntovoxError
from ontovox.authoring.cases import decide_cases

PLAN = """
data:
  weight: {type: number, range: [1, 3000], unit: kg}
  age: {type: integer, range: [0, 120]}
  kind: {type: choice, values: [road, mountain]}
  worn_pad: {type: boolean}
  bought: {type: date}
  serial: {type: digits, length: 4}
  notes: {type: text}
  colours: {type: multiple, values: [red, green, dark_blue]}
tasks:
  - {enquiry: e, ask: [weight, age, kind, worn_pad, bought, serial, notes, colours]}
  - decision: job
    after: e
    candidates: {workshop: {for: [worn_pad]}, ride_on: {otherwise: true}}
"""
CLEAN = "id,weight,worn_pad\na,9.5,yes\nb,12,no\nc,8,\n"
FACTS = [{"weight": 9.5, "worn_pad": True}, {"weight": 12, "worn_pad": False}, {"weight": 8}]


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("cases"), PLAN)


@pytest.fixture
def decide(domain, tmp_path):
    def run(text, name="cases.csv", over=domain, **options):
        (tmp_path / name).write_bytes(text.encode())
        return decide_cases(over, tmp_path / name, **options)

    return run


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "sep=;\nID;Weight (kg);Worn Pad\na;9,5;Y\nb;12;N\nc;8;\n",
        'Bicycles, "spring\n\n,,\nCase ID, WEIGHT , wornPad\na, "9.5" ,TRUE\n,,\n\nb,12 kg,FALSE\nc,8\n',
        "id,weight,worn-pad,,\n,kg,,,\na,9.5,1,,\n# checked twice\nb,12.0,0,,\nc,8,,,\nTotal,29.5,,,\nPrinted in May\n",
        'id,weight,"worn\npad"\na,9.5,yes\nb,12,no\nid,weight,"worn\npad"\nc,8, \n',
        '{"id": "a", "weight": 9.5, "worn_pad": true}\n\n{"id": "b", "Weight": "12", "worn_pad": 0}\n'
        '{"id": "c", "weight": 8}',
        json.dumps([{"id": name, **facts} for name, facts in zip("abc", FACTS, strict=True)], indent=2),
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_result(decide, text):
    rows = decide(text).rows
    assert [(row["id"], row["facts"]) for row in rows] == list(zip("abc", FACTS, strict=True))
    assert [(row["outcome"], row["missing"]) for row in rows] == [
        ("workshop", []),
        ("ride_on", []),
        ("undecided", ["worn_pad"]),
    ]


@pytest.mark.parametrize("cell", ["", " ", "?", "-", "unknown", "N/A", "#N/A", "NaN", "null", "Don't know"])
def test_unknown_is_never_no(decide, cell):
    assert decide(f"id,worn_pad\na,{cell}\n").rows[0]["outcome"] == "undecided"


@pytest.mark.parametrize(
    ("item", "cells", "options", "value"),
    [
        ("weight", ["1.234", "2,5"], {}, 1234),
        ("weight", ["1.234", "2.5"], {}, 1.234),
        ("weight", ["1,234"], {"decimal": "comma"}, 1.234),
        ("weight", ["1 234,5"], {}, 1234.5),
        ("age", ["40-49"], {}, [40, 49]),
        ("kind", ["M"], {}, "mountain"),
        ("bought", ["01/02/2024", "25/12/2023"], {}, "2024-02-01"),
        ("bought", ["01/02/2024", "12/25/2023"], {}, "2024-01-02"),
        ("bought", ["1.2.2024"], {"dates": "mdy"}, "2024-01-02"),
        ("bought", ["Feb 1st, 2024"], {}, "2024-02-01"),
        ("bought", ["2024-02-01 00:00:00"], {"dates": "mdy"}, "2024-02-01"),
        ("serial", ["0071"], {}, "0071"),
        ("serial", ["'0071"], {}, "0071"),
        ("notes", ["no"], {}, "no"),
        ("colours", ["Dark Blue, red"], {}, ["red", "dark_blue"]),
        ("colours", ['["green"]'], {}, ["green"]),
        ("colours", ["none"], {}, []),
    ],
)
def test_cells(decide, item, cells, options, value):
    assert decide(f"id;{item}\n" + "".join(f"x;{cell}\n" for cell in cells), **options).rows[0]["facts"] == {
        item: value
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age,wron_pad\n3,yes", r":1: .*'wron_pad' is no item; did you mean 'worn_pad'"),
        ("age,worn_pad,worn_pads\n3,,yes", "did you mean 'worn_pad'"),
        ("age,pad\n3,yes", "did you mean 'worn_pad'"),
        ("age,weight (lb)\n3,20", "did you mean 'weight'"),
        ("age,expcted\n3,ride_on", "did you mean 'expected'"),
        ('{"worn_pad": true}\n{"worn_pda": true}', r":2: .*did you mean 'worn_pad'"),
        ('{"age": 1, "age": 2}', "given twice"),
        ('{"age": 1}\n{"age": }', ":2: not valid JSON"),
        ('{"facts": {"age": 1}}', "no column is an item"),
        ('{"age": true}', "age must be a whole number"),
        ("age,Age\n3,4", "both give age"),
        ("3,yes\n4,no", "no header"),
        ("age,worn_pad\n", "no cases"),
        ("worn_pad\nyes\nmaybe", ":3: worn_pad: expected yes, no or unknown"),
        ("worn_pad\nNone", "expected yes, no or unknown"),
        ("age\n200", ":2: age must be"),
        ("id,weight\na,9,5", ":2: the row has more cells"),
        ('id,age\n"a,3\nb,4', ":2: not valid CSV"),
        ("id;weight\na;1.234", "may be 1.234 or 1234; give --decimal"),
        ("bought\n01/02/2024", "may be 2024-01-02 or 2024-02-01; give --dates"),
        ("bought\n01/02/2024\n13/01/2024\n01/13/2024", ":2: .*may be"),
        ("bought\n01/02/24", "year in full"),
        ("age,expected\n3,workshp", "did you mean 'workshop'"),
    ],
)
def test_what_cannot_be_read_is_named(decide, text, message):
    with pytest.raises(OntovoxError, match=message):
        decide(text)


def test_other_columns_are_copied_and_named(decide):
    rows, notes = decide("owner,pad,page,age\nAda,yes,7,3", renamed={"pad": "worn_pad"}, ignored=["page"])
    assert (rows[0]["outcome"], rows[0]["other"]) == ("workshop", {"owner": "Ada", "page": "7"})
    assert ("'owner'" in notes[0], "page" in notes[0], "weight, kind" in notes[1]) == (True, False, True)


def test_a_collection_is_json_in_a_cell(decide, genetics):
    mother = '"[{""relation"": ""Mother"", ""cancers"": [{""site"": ""breast"", ""age"": ""35"", ""bilateral"": 0}]}]"'
    rows = decide(f"own_cancer,known_mutation,relatives\nno,no,{mother}\nno,no,[]\nno,no,\n", over=genetics).rows
    assert (rows[0]["outcome"], rows[0]["facts"]["manchester_score"]) == ("refer", 8)
    assert [row["facts"].get("relatives") for row in rows[1:]] == [[], None]


def test_an_outcome_that_is_a_list(decide, tmp_path):
    plan = PLAN.replace("candidates: {", "choose: all\n    candidates: {weigh: {for: [age > 5]}, ")
    table = "age,worn_pad,expected\n9,yes,workshop; weigh\n9,no,workshop; weigh"
    rows = decide(table, over=build_domain(tmp_path, plan)).rows
    assert [(row["outcome"], row["matches"]) for row in rows] == [(["weigh", "workshop"], True), (["weigh"], False)]


def test_no_cell_of_the_output_is_a_formula(cli, domain, tmp_path):
    cases = [{"id": text, "age": 1, "=who": text} for text in ("=1+1", " @SUM(A1)", "\t-2", "a;+3", "plain")]
    (tmp_path / "c.json").write_text(json.dumps(cases))
    header, *rows = csv.reader(io.StringIO(cli("decide", str(domain.model.plan.path), "c.json").stdout))
    assert header[-1] == "'=who"
    assert [row[1] for row in rows] == [row[-1] for row in rows] == ["'=1+1", "' @SUM(A1)", "' -2", "a;'+3", "plain"]


def test_the_command_fails_on_a_mismatch_and_keeps_its_input(cli, tmp_path):
    table = "Age,Breast lump,Expected outcome\n35,Y,Urgent referral\n25,Y,urgent\n"
    (tmp_path / "c.csv").write_text(table)
    result = cli("decide", "breast-referral", "c.csv", "--json")
    first, second = json.loads(result.stdout)
    assert (result.returncode, first["matches"], second["outcome"]) == (1, True, "undecided")
    assert first["reasons"][0]["because"] == "a breast lump at 30 or over"
    assert "FAIL c.csv:3: expected 'urgent'" in result.stderr
    assert cli("decide", "breast-referral", "c.csv", "--out", "c.csv", "--force").returncode == 2
    assert (tmp_path / "c.csv").read_text() == table


def test_a_missing_collection_matters_only_if_its_sum_could_change_the_outcome(decide, tmp_path):
    plan = """
data:
  fee: {type: number}
  goods: {members: {price: {type: number, range: [1, 900]}}}
  total: {derive: fee + sum(each.price for each in goods)}
tasks:
  - {enquiry: e, ask: [fee, goods]}
  - {decision: size, candidates: {large: {for: [total > 50]}, small: {otherwise: true}}}
"""
    rows = decide("fee,goods\n60,\n60,unknown\n40,\n", over=build_domain(tmp_path, plan)).rows
    assert [(row["outcome"], row["missing"]) for row in rows] == [("large", [])] * 2 + [("undecided", ["goods"])]
    assert not any("total" in row["facts"] for row in rows)
