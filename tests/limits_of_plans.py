"""The limits of what authors write: plans, Questionnaires and grammars."""

import json

from building import classes, owl
from forms import answer_of, calculated, choice, question
from past_limits import ASK, FLAG, Limit, beside, numbered, size

import ontovox
from ontovox.authoring.drawing.concepts import concepts_dot
from ontovox.authoring.importing import import_questionnaire
from ontovox.files import BUNDLED, MEGABYTE
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from ontovox.grammar.writers import write_grammar


def plan(most, text, cause, line=1, **more):
    return Limit(most, "a.yaml", text, ontovox.load, f"a.yaml:{line}: .*{cause}", **more)


def form(*items):
    return json.dumps({"resourceType": "Questionnaire", "id": "a", "item": items}).replace('{"linkId', '\n{"linkId')


def nested_items(depth):
    return question("a", "boolean") if depth == 1 else question(f"g{depth}", "group", item=[nested_items(depth - 1)])


def imported(path):
    """What is left out with a note counts as refused."""
    for note in import_questionnaire(path, path.with_suffix(".yaml"), force=True).notes:
        raise ontovox.OntovoxError(str(note))


def fhirpath(most, text, cause, **more):
    def content(size):
        return form(question("a", "integer"), calculated("b", f"{answer_of('a')}.value + {text(size)}"))

    return Limit(most, "a.json", content, imported, f"b: not calculated, so it has no value: .*{cause}", **more)


def gene(old, new):
    text = (BUNDLED / "plans/genetic-risk.yaml").read_text()
    assert old in text
    return lambda size: text.replace(old, new.format(size))


def includes(path):
    path.with_name("b.yaml").write_text("tuning: {}")
    return ontovox.load(path)


def chained_grammars(path):
    for number in range(count := int(path.read_text())):
        rule = f"$<{number + 1}.gram>" if number + 1 < count else "x"
        path.with_name(f"{number}.gram").write_text(abnf(rule))
    return read_grammar(path.with_name("0.gram"))


def abnf(rule, others=""):
    return f"#ABNF 1.0;\nlanguage en; root $a;\n$a = {rule};{others}"


def doubled(levels):
    return abnf(f"$r{levels}", "$r0 = x | y;" + "".join(f"$r{n + 1} = $r{n} $r{n};" for n in range(levels)))


def grammar(most, text, cause, use=read_grammar, line=":3", **more):
    return Limit(most, "a.gram", text, use, f"a.gram{line}: .*{cause}", **more)


def written(format):
    return lambda path: write_grammar(read_grammar(path), format)


def members(depth):
    return "{type: boolean}" if not depth else f"{{members: {{k: {{type: text}}, m{depth}: {members(depth - 1)}}}}}"


LOOKUP = beside("lookups: {t: {file: t.csv}}\ndata: {a: {from: t}}" + ASK)

DRAWN = beside("ontology: a.owl\ndata: {a: {concept: top}}" + ASK, lambda path: concepts_dot(ontovox.load(path).model))

ENTITIES = '<!DOCTYPE grammar [{}]>\n<grammar xmlns="http://www.w3.org/2001/06/grammar" version="1.0" xml:lang="en" root="a"><rule id="a">x</rule></grammar>'  # noqa: E501


GROUPS = {
    "plans": {
        "size": size(10, "a.yaml", ontovox.load),
        "depth": plan(60, lambda n: "[" * n + "]" * n, "60 levels", is_tried_within=False),
        "values": plan(
            1_000_000,
            lambda n: f"[&a [{'0, ' * 999}], {'*a, ' * (n // 1000 - 1)}{'0, ' * (n % 1000)}]",
            "1,000,000 values",
            is_tried_within=False,
        ),
        "expanded size": plan(10, lambda n: f"[&a {'x' * MEGABYTE}{', *a' * (n - 1)}]", "10 MB", is_tried_within=False),
        "includes": Limit(
            200,
            "a.yaml",
            lambda n: f"include: [{'b.yaml, ' * n}]\n{FLAG}{ASK}",
            includes,
            "a.yaml:1: .*at most 200 others",
        ),
        "every_days": plan(36_500, lambda n: f"every_days: {n}\n{FLAG}{ASK}", "36,?500"),
        "digits": plan(100, lambda n: f"data: {{a: {{type: digits, length: {n}}}}}{ASK}", "100"),
        "rounds": plan(1000, lambda n: f"{FLAG}\ntasks: [{{enquiry: e, ask: a, repeat: {{times: {n}}}}}]", "1,?000", 2),
        "collections": plan(2, lambda n: f"data: {{a: {members(n)}}}{ASK}", "at most 2 deep"),
        "condition depth": plan(
            100, lambda n: f"{FLAG}\ntasks: [{{enquiry: e, ask: a, when: {'not ' * (n - 1)}a}}]", "limit of 100", 2
        ),
        "condition parts": plan(
            100_000,
            lambda n: f"{FLAG}\ntasks: [{{enquiry: e, ask: a, when: {' or '.join('a' * (n - 1))}}}]",
            "100,000 parts",
            2,
            is_tried_within=False,
            seconds=5,
        ),
        "tuned tolerance": plan(4, lambda n: f"tuning: {{a: {{tolerance: {n}}}}}\n{FLAG}{ASK}", "1 to 4"),
        "pronounced words": plan(1, lambda n: f"pronunciations: {{{'a ' * n}: AH}}\n{FLAG}{ASK}", "of one word"),
        "examples": size(1, "a.txt", beside(f"examples: a.txt\n{FLAG}{ASK}")),
        "gene's last age": plan(120, gene("until: 80", "until: {}"), "1 to 120", r"\d+"),
        "table size": size(5, "t.csv", LOOKUP),
        "table rows": Limit(
            5000, "t.csv", lambda n: "name\n" + numbered("r{}\n", n), LOOKUP, "a.yaml:1: .*1 to 5,000 rows"
        ),
        "table columns": Limit(
            500,
            "t.csv",
            lambda n: f"name{numbered(',c{}', n - 1)}\nhall{',1' * (n - 1)}\n",
            LOOKUP,
            "t.csv:1: .*500 columns",
        ),
        "drawn concepts": Limit(
            5000,
            "a.owl",
            lambda n: owl(classes({"top": None} | {f"kind {k}": "top" for k in range(n - 1)})),
            DRAWN,
            "5,001 concepts .* limit of 5,000 .*",
            False,
            3,
        ),
    },
    "questionnaires": {
        "size": size(5, "a.json", imported),
        "items": Limit(
            2000,
            "a.json",
            lambda n: form(*(question(str(k), "boolean") for k in range(n))),
            imported,
            "a.json:2002: .*limit of 2,000 items",
            False,
        ),
        "depth": Limit(15, "a.json", lambda n: form(nested_items(n)), imported, "a.json:17: .*15 deep"),
        "levels": Limit(
            60,
            "a.json",
            lambda n: form(question("a", "boolean", _text={"other": json.loads("[" * (n - 4) + "1" + "]" * (n - 4))})),
            imported,
            "a.json:2: .*limit of 60",
        ),
        "options": Limit(
            1000,
            "a.json",
            lambda n: form(choice("a", *(f"kind {k}" for k in range(n)))),
            imported,
            "a: .*limit of 1,000 options",
            False,
        ),
        "expressions": Limit(
            200,
            "a.json",
            lambda n: form(question("a", "boolean"), *(calculated(f"b{k}", "1") for k in range(n))),
            imported,
            "b200: .*limit of 200 expressions",
            False,
            3,
        ),
        "characters": fhirpath(
            20_000, lambda n: "1".rjust(n - len(f"{answer_of('a')}.value + ")), "limit of 20,000 characters"
        ),
        "text": fhirpath(5000, lambda n: f"('{'x' * (n - 1)}' + 'x').length()", "limit of 5,000"),
        "list": fhirpath(
            12,
            lambda n: "1" + ".select($this.combine($this))" * n + ".count()",
            "limit of 5,000",
            is_tried_within=False,
        ),
        "brackets": fhirpath(1000, lambda n: "(" * n + "1" + ")" * n, "nested too deeply", is_tried_within=False),
        "endless": fhirpath(0, lambda _: "1.repeat($this + 1).count()", "limit", is_tried_within=False, seconds=2),
        "power": fhirpath(100, lambda n: f"1.power({n})", "at most 100"),
        "number": fhirpath(10, lambda n: f"1 / 10.power(10).power({n})", "huge number"),
        "repeats": fhirpath(2, lambda n: f"'aa'.matches('{'a*' * n}b').count()", "at most two repeats"),
        "matched text": fhirpath(200, lambda n: f"'{'a' * n}'.matches('a*a*b').count()", "only a short text"),
    },
    "grammars": {
        "size": size(20, "a.gram", read_grammar),
        "files": Limit(500, "size", str, chained_grammars, "499.gram:3: .*limit of 500 files"),
        "nesting": grammar(200, lambda n: abnf("[" * n + "x" + "]" * n), "200 levels"),
        "repeat": grammar(10_000, lambda n: abnf(f"x<0-{n}>"), "limit of 10,000"),
        "nested repeats": grammar(100, lambda n: abnf(f"(x<0-1000>)<0-{n}>"), "limit of 100,000"),
        "entities": Limit(
            1000,
            "a.grxml",
            lambda n: ENTITIES.format(numbered('<!ENTITY e{} "x">', n)),
            read_grammar,
            "a.grxml:1: .*1,000 entities",
        ),
        "entity text": Limit(
            1_000_000,
            "a.grxml",
            lambda n: ENTITIES.format(f'<!ENTITY e "{"x" * n}">'),
            read_grammar,
            "a.grxml:1: .*1,000,000 characters",
        ),
        "as JSGF": Limit(
            2100,
            "a.gram",
            lambda n: abnf(f"{'x' * n}<10000>"),
            written("jsgf"),
            "a.gram:3: JSGF .*limit of 20 MB",
            False,
        ),
        "as fsg": Limit(
            300, "a.gram", lambda n: abnf(f"({'x ' * n})<10000>"), written("fsg"), ".*3,000,000 transitions", False, 3
        ),
        "steps": Limit(
            19,
            "a.gram",
            doubled,
            lambda path: next(samples(read_grammar(path))),
            ".*1,000,000 steps",
            False,
            5,
        ),
    },
}
