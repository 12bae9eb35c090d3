import html
import re
import time
from itertools import product

import pytest

from ontovox import OntovoxError
from ontovox.grammar import limits
from ontovox.grammar.automaton import Derivation, Tag
from ontovox.grammar.document import decode
from ontovox.grammar.parsing import derive, literal_value, parse
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from ontovox.grammar.size import measure
from ontovox.grammar.tree import Grammar, Reference, Sequence, Words
from ontovox.grammar.writers import FORMATS, write_grammar

SUITE_EXCEPTIONS = [("conformance-5.grxml", "this is a test")]
"""Its words are inside a vendor's own element, which the specification lets a reader ignore."""


def jsgf(rules, name="g"):
    return f"#JSGF V1.0;\ngrammar {name};\n{rules}"


def abnf(rules, header="language en; root $a;"):
    return f"#ABNF 1.0;\n{header}\n{rules}"


def xml(body, attributes='version="1.0" xml:lang="en" root="a"', before="", after=""):
    namespace = 'xmlns="http://www.w3.org/2001/06/grammar"'
    return f'{before}<grammar {namespace} {attributes}>\n<rule id="a">{body}</rule>{after}</grammar>'


@pytest.fixture
def read(tmp_path):
    def read(text, others=None):
        for name, content in {"g.gram": text, **(others or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_grammar(tmp_path / "g.gram")

    return read


def suite_pairs(public_data):
    entry = r"""(?s)["']((?:in|out)\.\d+)["']\s+(?:is\s+|content\s*=\s*)(["'])(.*?)\2"""
    for path in sorted((public_data / "srgs-suite").rglob("*.gr*")):
        meta = {name: html.unescape(value) for name, _, value in re.findall(entry, decode(path))}
        yield from ((path, text, meta[f"out{name[2:]}"]) for name, text in meta.items() if name.startswith("in"))


def test_the_w3c_suite_is_accepted_rejected_and_tagged_as_published(public_data):
    pairs, wrong = list(suite_pairs(public_data)), []
    for path, text, expected in pairs:
        try:
            tags = parse(read_grammar(path).activated(), text)
        except OntovoxError:
            tags = None
        published = [tag.strip() for tag in re.findall(r"\{!\{(.*?)\}!\}", expected)]
        if tags != (None if expected == "REJECT" else published):
            wrong.append((path.name, text))
    assert wrong == SUITE_EXCEPTIONS
    assert len(pairs) > 200


@pytest.mark.parametrize(
    ("file", "accepted", "rejected"),
    [
        ("pocketsphinx/goforward.gram", "go backward two", "go two"),
        ("pocketsphinx/test.gram", "stop and start and stop", "stop and"),
        ("pocketsphinx/test.gram", "could you stop stop thank you", "could you stop go"),
        ("pocketsphinx/right_recursion_53.gram", "one hundred meter equal to mile", "meter equal to mile"),
        ("pocketsphinx/public.gram", "import", "name"),
        ("pocketsphinx/cards.gram", "ace of clubs two hearts", "of clubs"),
        ("sphinx4/test.gram", "please kindly don't crash", "thanks don't crash"),
        ("sphinx4/weights.gram", "one zero one", "two"),
        ("sphinx4/dialog.gram", "deposit one point five", "deposit point five"),
    ],
)
def test_real_jsgf_files(public_data, file, accepted, rejected):
    grammar = read_grammar(public_data / "jsgf" / file)
    assert (parse(grammar, accepted), parse(grammar, rejected)) == ([], None)


@pytest.mark.parametrize(
    ("source", "text", "tags"),
    [
        (jsgf(r"public <a> = x {one} {t\}wo\\} y {3};"), "x y", ["one", "t}wo\\", "3"]),
        (jsgf(r'public <a> = "New  York" "a\"b" "/*";'), 'new york a"b /*', []),
        (jsgf("public <a> = /0/ x | /3.1e2/ y | /8f/ z;"), "x", None),
        (jsgf("public <a> = /0/ x | /3.1e2/ y | /8f/ z;"), "z", []),
        (jsgf("public <a> = <g.b+c> <VOID> | <NULL> {n} <b+c>; <b+c> = x;"), "x", ["n"]),
        (jsgf("public <a> = x; public <b> = y; <c> = z;"), "y", []),
        (jsgf("public <a> = x; public <b> = y; <c> = z;"), "z", None),
        (jsgf("<a> = x;"), "x", None),
        (jsgf("public <a> = x {first} | x {second};"), "x", ["first"]),
        (jsgf("public <a> = yes don't Café;"), " YES, don\u2019t cafe\u0301.", []),
        (jsgf("public <a> = 5;"), ".5", None),
        (abnf("$a = $a x {more} | y {start};"), "y x x", ["start", "more", "more"]),
        (abnf("$a = l {in} $a r {out} | $NULL;"), "l l r r", ["in", "in", "out", "out"]),
        (abnf("$a = l $a r | $NULL;"), "l l r", None),
        (abnf("$a = $b; $b = $a;"), "", None),
        (abnf("$a = $b $b x; $b = {t};"), "x", ["t", "t"]),
        (abnf("$a = $GARBAGE [help {h}] $GARBAGE;"), "oh do help me", ["h"]),
        (abnf("$a = $GARBAGE help;"), "help", []),
        (abnf("$a = $GARBAGE help;"), "help me", None),
        (abnf("$a = x {!{ a } b }!} {t}<2-5>;"), "x", ["a } b", "t"]),
        (abnf("$a = $public; public $public = public root!fr<2>;"), "public root root", []),
        (abnf("$a = x;", "language en; {var n;}; lexicon <l.pls>~<a/b>; root $a;"), "x", []),
        (abnf("$a = x; public $b = y;"), "y", None),
        (abnf('$a = (1 | A)<3> "*" pound;', "mode dtmf; root $a;"), "1a1*#", []),
        (xml('x<tag>a &lt; b</tag>"y  z"<token>p q</token>'), "x y z p q", ["a < b"]),
        (xml("&w; <![CDATA[r&b]]>", before='<!DOCTYPE grammar [<!ENTITY w "x y">]>'), "x y r&b", []),
        (xml('x<v:n xmlns:v="urn:v">y</v:n>z'), "x z", []),
        (xml('<item repeat="2-" repeat-prob=".5">x</item>'), "x", None),
    ],
)
def test_what_a_grammar_makes_of_a_text(read, source, text, tags):
    assert parse(read(source), text) == tags


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("", 1, "empty"),
        ("grammar g; public <a> = x;", 1, "very first"),
        ("#JSGF V2.0;\ngrammar g;", 1, "must begin"),
        ("#JSGF V1.0 klingon;\ngrammar g;", 1, "encoding"),
        ("#JSGF V1.0 UTF-16;\ngrammar g;", 1, "not in the encoding"),
        (jsgf("public <a> = caf\xe9;").encode("latin-1"), 3, "UTF-8"),
        ("#JSGF V1.0;\npublic <a> = x;", 2, "grammar's name"),
        (jsgf("public <a> = <b>;"), 3, "unknown rule 'b'"),
        (jsgf("public <a> = <VOID> <b>;"), 3, "unknown rule 'b'"),
        (jsgf("public <a> = x;\n<a> = y;"), 4, "already defined on line 3"),
        (jsgf("public <a> = x\n<b> = y;"), 4, "missing"),
        (jsgf("public <a> = x | | y;"), 3, "empty"),
        (jsgf("public <a> = x ();"), 3, "empty"),
        (jsgf("public <a> = (x];"), 3, "expected"),
        (jsgf("public <a> = /2/ x | y;"), 3, "all must"),
        (jsgf("public <a> = /0/ x | /0/ y;"), 3, "above zero"),
        (jsgf("public <a> = /-1/ x | /2/ y;"), 3, "from 0 up"),
        (jsgf("public <a> = x* {t};"), 3, "use brackets"),
        (jsgf("public <a> = x {t}+;"), 3, "use brackets"),
        (jsgf("public <a> = {t} x;"), 3, "expected a word"),
        (jsgf("public <a> = x {t;"), 3, "tag is not closed"),
        (jsgf("/* public <a> = x;"), 3, "comment is not closed"),
        (jsgf("<NULL> = x;"), 3, "reserved"),
        (jsgf("<g.a> = x;"), 3, "qualified"),
        (jsgf("<a b> = x;"), 3, "legal rule name"),
        (jsgf("<a> = x; import <o.b>;"), 3, "rule definition"),
        (jsgf("import <absent.*>;"), 3, "no grammar file"),
        (abnf("$b = x;"), 2, "unknown rule 'a'"),
        (abnf("$a = x;", "language en; language fr;"), 2, "only once"),
        (abnf("$a = x;", "language en; mode touch;"), 2, "voice or dtmf"),
        (abnf("$a = x;", "language en; root $NULL;"), 2, "reserved"),
        (abnf("$a = x; mode voice;"), 3, "declarations come first"),
        (abnf("$a = $b-c; $b-c = x;"), 3, "legal rule name"),
        (abnf("$a = x<3-2>;"), 3, "backwards"),
        (abnf("$a = x<0-1 /1.5/>;"), 3, "between 0 and 1"),
        (abnf("$a = x<2><3>;"), 3, "expected"),
        (abnf("$a = /1e3/ x | y;"), 3, "plain number"),
        (abnf("$a = x?;"), 3, "reserved"),
        (abnf('$a = " ";'), 3, "empty"),
        (abnf("$a = {!{ t };"), 3, "not closed"),
        (abnf("$a = 12;", "mode dtmf;"), 3, "DTMF key"),
        (abnf("$a = $<http://example.invalid/g.gram#b>;"), 3, "never fetched"),
        (abnf("$a = $<g.gram>;", "language en; base <https://example.invalid/>;"), 3, "never fetched"),
        (abnf("$a = $<.>;"), 3, "no grammar file"),
        (abnf("$a = $<a%00b>;"), 3, "no grammar file"),
        ('<grammar version="1.0"/>', 1, "xmlns"),
        (xml("x", 'xml:lang="en"'), 1, "version"),
        (xml("<item>"), 2, "not valid XML"),
        (xml("<one-of/>"), 2, "at least one"),
        (xml("<one-of>x<item>y</item></one-of>"), 2, "not allowed"),
        (xml("<one-of><tag>t</tag></one-of>"), 2, "not allowed"),
        (xml("<example>x</example>"), 2, "empty"),
        (xml('<item repeats="2">x</item>'), 2, "did you mean 'repeat'"),
        (xml('<item weight="-1">x</item>'), 2, "plain number"),
        (xml('<ruleref uri="#a" special="NULL"/>'), 2, "not both"),
        (xml('<ruleref special="ANY"/>'), 2, "special rule"),
        (xml('x "y'), 2, "not closed"),
        (xml("x", after='<rule id="b" scope="open">y</rule>'), 2, "public or private"),
        (xml("x", after='<meta name="n" content="c"/>'), 2, "before the first rule"),
        (xml("&e;", before='<!DOCTYPE grammar [<!ENTITY e SYSTEM "g.gram">]>'), 1, "never fetched"),
        (xml("x &e;", before='<!DOCTYPE grammar SYSTEM "absent.dtd">'), 2, "not declared"),
    ],
)
def test_an_illegal_grammar_is_refused_with_its_line_and_cause(read, source, line, cause):
    with pytest.raises(OntovoxError, match=re.escape(cause)) as refusal:
        read(source)
    assert refusal.value.place.line == line


@pytest.mark.parametrize("encoding", ["UTF-8", "utf-8-sig", "UTF-16", "UTF-16LE", "UTF-16BE", "Shift_JIS", "EUC-JP"])
def test_every_format_is_read_in_its_declared_encoding(read, encoding):
    name = encoding.removesuffix("-sig")
    for source in (
        f"#JSGF V1.0 {name} ja;\rgrammar g; // note\rpublic <a> = はい;",
        f"#ABNF 1.0 {name};\r\nlanguage ja; public $a = はい;",
        xml("はい", before=f'<?xml version="1.0" encoding="{name}"?>'),
    ):
        assert parse(read(source.encode(encoding)), "はい") == []


def test_jsgf_imports_follow_scope_and_qualification(read):
    others = {
        "shop/tea.gram": jsgf("public <kind> = <leaf>; <leaf> = green;", "shop.tea"),
        "cake.jsgf": jsgf("public <kind> = sponge; public <size> = big;", "cake"),
    }
    imports = "import <shop.tea.kind>; import <cake.*>;"
    grammar = read(jsgf(f"{imports} public <a> = <size> <tea.kind> <cake.kind> <leaf>; <leaf> = now;"), others)
    assert parse(grammar, "big green sponge now") == []
    assert parse(read(jsgf(f"{imports} public <a> = <kind>; <kind> = mine;")), "mine") == []
    assert parse(read(jsgf("public <a> = <shop.tea.kind>;")), "green") == []
    with pytest.raises(OntovoxError, match="ambiguous"):
        read(jsgf(f"{imports} public <a> = <kind>;"))
    with pytest.raises(OntovoxError, match="private"):
        read(jsgf("import <shop.tea.leaf>;"))


def test_srgs_references_cross_forms_folders_and_cycles(read):
    others = {
        "my parts/b.grxml": xml('y <item repeat="0-1"><ruleref uri="../g.gram"/></item>'),
        "keys.gram": abnf("$a = 1;", "mode dtmf; root $a;"),
        "rootless.gram": abnf("public $a = x;", "language en;"),
    }
    assert parse(read(abnf("$a = x $<my%20parts/b.grxml>~<application/srgs+xml>;"), others), "x y x y") == []
    assert parse(read(abnf("$a = x $<b.grxml>;", "language en; root $a; meta 'base' is 'my parts/';")), "x y") == []
    for reference, cause in (("keys.gram", "cannot use the dtmf"), ("rootless.gram", "declares no root")):
        with pytest.raises(OntovoxError, match=cause):
            read(abnf(f"$a = $<{reference}>;"))


def doubling(first, template, levels=60):
    return first + "".join(template.format(n=n, m=n - 1) for n in range(1, levels + 1))


@pytest.mark.parametrize(
    "source",
    [
        lambda: jsgf("public <a> = x;") + " " * (limits.MAX_MEGABYTES << 20),
        lambda: jsgf("public <a> = " + "(" * 100_000 + "x" + ")" * 100_000 + ";"),
        lambda: jsgf("public <a> = " + "[y | z " * 150 + "x" + "]" * 150 + ";"),
        lambda: xml("<item>" * 100_000 + "x" + "</item>" * 100_000),
        lambda: abnf("$a = x<0-10001>;"),
        lambda: abnf("$a = (x<0-1000>)<0-1000>;"),
        lambda: abnf(f"$a = x<{'9' * 5000}>;"),
        lambda: xml("&e60;", before=doubling('<!DOCTYPE g [<!ENTITY e0 "x">', '<!ENTITY e{n} "&e{m};&e{m};">') + "]>"),
        lambda: xml("&e;" * 5000, before=f'<!DOCTYPE g [<!ENTITY e "{"x " * 5000}">]>'),
    ],
)
def test_input_past_a_limit_is_refused_quickly(read, source):
    text, start = source(), time.process_time()
    with pytest.raises(OntovoxError, match="limit"):
        read(text)
    assert time.process_time() - start < 1


@pytest.mark.parametrize("level", ["[{}]", "(y | {})", "(y | z {})", "({})<1-1>", "({})!fr", "({}) {{t}}"])
def test_everything_works_up_to_the_nesting_limit(read, level):
    body = "x"
    for _ in range(limits.MAX_NESTING // (2 if "z" in level else 1)):
        body = level.format(body)
    grammar = read(abnf(f"$a = {body};"))
    assert parse(grammar.renamed("own_"), next(samples(grammar)).text) is not None
    assert measure(grammar).rules == 1
    assert all("x" in read(write_grammar(grammar, format)).vocabulary() for format in FORMATS)


def test_long_chains_of_rules_and_long_texts(read):
    grammar = read(abnf(doubling("$a = $r3000<1->; $r0 = x;", "$r{n} = $r{m};", 3000)))
    assert parse(grammar, next(samples(grammar)).text) == []
    assert measure(grammar).rules == 3002
    assert parse(read(abnf("$a = (x {t})<10000>;")), "x " * 10_000) == ["t"] * 10_000


def test_a_grammar_that_doubles_at_each_rule_is_matched_but_not_spelt_out(read):
    grammar = read(abnf(doubling("$a = $r60 | y; $r0 = x;", "$r{n} = $r{m} $r{m};")))
    assert (parse(grammar, "y"), parse(grammar, "x x x")) == ([], None)
    with pytest.raises(OntovoxError, match="limit"):
        write_grammar(read(abnf(f"$a = ({'x ' * 5000})<9999>;")), "jsgf")
    with pytest.raises(OntovoxError, match="limit"):
        parse(read(abnf("$a = [x]<0-9999>;")), "x " * 500)
    with pytest.raises(OntovoxError, match="limit"):
        parse(read(abnf(doubling("$a = $r60; $r0 = [x];", "$r{n} = $r{m} $r{m};"))), "x")


def test_a_derivation_names_the_rules_used(read):
    found = derive(read(abnf("$a = $b {t} y; $b = x;")), "x y")
    assert found == Derivation("a", [Derivation("b", ["x"]), Tag("t"), "y"])


def test_renamed_rules_can_be_spliced_beside_rules_of_the_same_name(read):
    own = read(jsgf("public <a> = x <b>; public <b> = y {t} [<b>];")).renamed("own_")
    host = Grammar("host", "a", {**own.rules, "a": Sequence((Words(("say",)), Reference(own.root)))})
    assert all(name.startswith("own_") for name in (*own.rules, *own.public))
    assert parse(host, "say x y y") == ["t", "t"]


@pytest.mark.parametrize(
    ("tags", "value"),
    [
        (["large"], "large"),
        (["New York (city)"], "New York (city)"),
        (['out="x";'], "x"),
        ([r"out = 'it\'s \u00e9'"], "it's é"),
        ([r'out="\ud83d\ude00"'], "\N{GRINNING FACE}"),
        ([r'out="\ud83d"'], "\N{REPLACEMENT CHARACTER}"),
        (["out=3;"], "3"),
        (["out=-2.5"], "-2.5"),
        (["out=true;"], "true"),
        (['out="x";', "out=rules.latest();", "out=rules.size"], "x"),
        ([], None),
        (["1", "2"], None),
        (["out=3;", "out=out*10;"], None),
        (['out="a"+"b";'], None),
        (['out.size="x"'], None),
        (["out=meta.current().text"], None),
    ],
)
def test_only_a_plain_single_value_is_taken_from_tags(tags, value):
    assert literal_value(tags) == value


@pytest.mark.parametrize(
    ("rules", "use"),
    [
        ("import <other.*>;" * 3000 + "public <a> = <r1>;", lambda grammar: parse(grammar, "x") == []),
        ("public <a> = " + "(x | y) " * 18 + "z " * 5000 + ";", lambda grammar: measure(grammar).vocabulary == 3),
        ("public <a> = (" + "x {t} " * 40_000 + ") {u};", lambda grammar: measure(grammar).vocabulary == 1),
        (
            "".join(f"public <r{''.join(marks)}> = x;" for marks in product("+-:,=@#%", repeat=4)),
            lambda grammar: 'id="r_____4096"' in write_grammar(grammar, "srgs-xml"),
        ),
    ],
    ids=["imports", "long phrases", "long sequence", "names alike"],
)
def test_work_does_not_grow_with_the_square_of_a_grammar(read, rules, use):
    other, start = jsgf("".join(f"public <r{n}> = x;" for n in range(3000)), "other"), time.process_time()
    assert use(read(jsgf(rules), {"other.gram": other}))
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("#JSGF V1.0 punycode;\ngrammar g;", 1, "encoding"),
        (abnf("$a = $<x>;", "language en; root $a; base <file:////[/>;"), 3, "no grammar file"),
        (abnf("$a = $<x>;", "language en; root $a; base <//[>;"), 3, "not a valid address"),
        (abnf("$a = 1 | 2 |\n3 | x | 4;", "mode dtmf; root $a;"), 4, "not a DTMF key"),
        (jsgf("public <a> = x | y\n| z | | w;"), 4, "may not be empty"),
        (jsgf("public <a> = x |\ny | z").encode() + b"\xe9 | w;", 4, "encoding"),
    ],
)
def test_a_fault_in_a_header_or_a_list_has_its_own_line(read, source, line, cause):
    with pytest.raises(OntovoxError, match=cause) as refusal:
        read(source)
    assert refusal.value.place.line == line
