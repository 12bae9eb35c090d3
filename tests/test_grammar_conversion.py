# ruff: noqa: F811 (a test's argument names an imported fixture)
import json
import random
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from test_grammar_readers import abnf, jsgf, read, suite_pairs, xml  # noqa: F401
from test_grammars import srgs_schema  # noqa: F401

from ontovox import OntovoxError
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.conversion import caveats
from ontovox.grammar.parsing import derive, parse
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from ontovox.grammar.size import count_replies, measure
from ontovox.grammar.tree import NULL, VOID, Choice, Grammar, Header, Reference, Repeat, Sequence, Tagged, Words
from ontovox.grammar.writers import write_grammar

FORMATS = ("jsgf", "srgs-xml", "srgs-abnf")
SISR = """
const vm = require("vm");
function run([rule, parts]) {
  let latest;
  const scope = vm.createContext({out: {}, rules: {latest: () => latest}});
  for (const part of parts) {
    if (typeof part === "string") continue;
    if (part.length === 1) vm.runInContext(part[0], scope);
    else scope.rules[part[0]] = latest = run(part);
  }
  return scope.out;
}
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(run)));
"""


def run_tags(derivations):
    """Each rule's tags run in a scope of their own, as SISR lays down."""
    if not shutil.which("node"):
        pytest.skip("needs Node.js to run the SRGS tags")
    done = subprocess.run(
        ["node", "-e", SISR], input=json.dumps(derivations), capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def turns(referral, genetics):
    dialogues = [referral.start(1, at="age"), referral.start(2, at="sex"), referral.start(4, at="breast_lump")]
    return [dialogue.grammar_tree for dialogue in (*dialogues, genetics.start(at="relatives"))]


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_reads_back_with_the_same_language_and_size(referral, genetics, read, format):
    rng = random.Random(0)
    for original in turns(referral, genetics):
        copy = read(write_grammar(original, format))
        sentences = [sample.words for grammar in (original, copy) for sample in islice(samples(grammar, 1), 60)]
        sentences += [rng.sample(words, len(words)) for words in sentences] + [words[1:] for words in sentences]
        accepts = Automaton(original).accepts
        verdicts = [accepts(words) for words in sentences]
        assert [parse(copy, " ".join(words)) is not None for words in sentences] == verdicts
        assert all(verdicts[:120]) and not all(verdicts)
        assert measure(copy) == measure(original)


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_gives_the_same_meaning_tags(referral, genetics, read, format):
    for original in turns(referral, genetics):
        copy = read(write_grammar(original, format))
        texts = [sample.text for sample in islice(samples(original), 25)]
        found = [parse(copy, t) for t in texts] if format == "jsgf" else run_tags([derive(copy, t) for t in texts])
        assert found == [parse(original, text) for text in texts]
        assert all(found)


@pytest.mark.parametrize("format", FORMATS[1:])
def test_awkward_meaning_tags_stay_text_in_scripts(read, format):
    tag = '"); out=1; // }!} </tag> \\ \u2028 é'
    copy = read(write_grammar(Grammar("g", "a", {"a": Tagged(Words(("x",)), tag)}), format))
    assert run_tags([derive(copy, "x")]) == [[tag]]


@pytest.mark.parametrize("format", FORMATS)
def test_the_w3c_suite_survives_conversion(public_data, srgs_schema, read, format):
    converted = 0
    for path, text, _ in suite_pairs(public_data):
        try:
            original = read_grammar(path)
        except OntovoxError:
            continue
        written = write_grammar(original, format)
        copy = read(written)
        assert parse(copy.activated(), text) == parse(original.activated(), text), path.name
        if format == "srgs-xml":
            srgs_schema.assertValid(etree.fromstring(written.encode()))
        if format != "jsgf":
            assert copy.public == original.public
            assert copy.header._replace(meta=()) == original.header._replace(meta=(), caveats=())
        converted += 1
    assert converted > 180


def test_conversion_between_the_srgs_forms_keeps_everything(read):
    source = """#ABNF 1.0 UTF-8;
language fr-CA;
mode voice;
root $a;
tag-format <semantics/1.0>;
lexicon <names.pls>~<application/pls+xml>;
meta "author" is 'the "kiosk" team';
{var n=0;};

$a = /0.0000001/ $b<2-4 /0.25/>
    | /12/ (/1/ y | /3/ z) $GARBAGE
    | /1/ (well done)!en thanks {!{ if (n<1) {out=1} }!};
public $b = "it's" {out="x";};
$unused = $VOID;
"""
    assert write_grammar(read(write_grammar(read(source), "srgs-xml")), "srgs-abnf") == source


def test_jsgf_comes_back_from_srgs_unchanged(read):
    source = "#JSGF V1.0 UTF-8 en_US;\ngrammar g;\n\npublic <a> = /2/ x {o\\}ne} | /0.5/ <b>+;\npublic <b> = [y] z;\n"
    for format in FORMATS[1:]:
        between = read(write_grammar(read(source), format))
        assert between.header.tag_format == "semantics/1.0-literals"
        assert write_grammar(between, "jsgf") == source


@pytest.mark.parametrize("format", FORMATS[1:])
def test_rule_names_are_made_legal_and_stay_distinct(read, format):
    rules = "public <1st> = <a-b> <a_b> <a:b> <GARBAGE>; <a-b> = w; <a_b> = x; <a:b> = y; <GARBAGE> = z;"
    copy = read(write_grammar(read(jsgf(rules)), format))
    assert list(copy.rules) == ["rule_1st", "a_b_2", "a_b", "a_b_3", "rule_GARBAGE"]
    assert (parse(copy, "w x y z"), parse(copy, "w x y q")) == ([], None)


def test_what_a_format_cannot_hold_is_refused_or_reported(read):
    for source, format in (
        (abnf("$a = $GARBAGE;"), "jsgf"),
        (jsgf(r'public <a> = "5\"";'), "srgs-xml"),
        (jsgf("public <a> = x\x01;"), "srgs-xml"),
        (xml("x<tag>}!}</tag>"), "srgs-abnf"),
    ):
        with pytest.raises(OntovoxError, match="has no"):
            write_grammar(read(source), format)
    keys = read(abnf("$a = 1<0-3 /.5/> [$a 2];", "mode dtmf; root $a;"))
    assert caveats(keys, "srgs-xml") == caveats(read(abnf("$a = x [$a];")), "jsgf") == []
    assert [caveat.split()[-1] for caveat in caveats(keys, "jsgf")] == ["mode", "probabilities", "recursion"]
    joined = read(abnf("$a = $<o.gram#a> {out=rules.a};"), {"o.gram": abnf("public $a = x;")})
    assert "is now 'o_a'" in caveats(joined, "srgs-xml")[0]


def test_samples_follow_weights_and_probabilities_and_always_end(read):
    counts = Counter(s.text for s in islice(samples(read(abnf("$a = /9/ x | /1/ y z<0-1 /1/>;"))), 1000))
    assert set(counts) == {"x", "y z"} and 860 < counts["x"] < 940
    assert all(set(s.words) == {"x"} for s in islice(samples(read(abnf("$a = /9/ $a $a $a | x | y $b; $b = $b;"))), 20))
    with pytest.raises(OntovoxError, match="no sentence"):
        next(samples(read(abnf("$a = x $a;"))))


def test_size_counts_the_sentences_of_a_hand_written_grammar(read):
    assert count_replies(read(jsgf("public <a> = x | <x> y; <x> = (p | q) {t} | [r] {u};"))) == 5
    assert count_replies(read(jsgf("public <a> = x | <x>; <x> = (p | q) {t};"))) == 3
    assert count_replies(read(jsgf("public <a> = (x+) {t};"))) == 8
    assert count_replies(read(abnf("$a = l $a r $a | ();"))) == 1 + 1 + 2 + 5 + 14
    names = " | ".join(f"first{n} last{n}" for n in range(5000))
    assert count_replies(read(abnf(f"$a = call $name [and $name]; $name = {names};"))) == 5000 + 5000**2


NODES = st.recursive(
    st.sampled_from([Words(("x",)), Words(("y",)), Words(("x", "y")), NULL, VOID, Reference("a"), Reference("b")]),
    lambda nodes: st.one_of(
        st.lists(nodes, min_size=2, max_size=3).map(lambda parts: Sequence(tuple(parts))),
        st.lists(nodes, min_size=2, max_size=10).map(lambda options: Choice(tuple(options))),
        st.builds(Tagged, nodes, st.sampled_from("tu")),
        st.builds(lambda n, c: Repeat(n, *c), nodes, st.sampled_from([(0, 1), (0, None), (2, None), (1, 3), (2, 2)])),
    ),
    max_leaves=14,
)
LONGEST = 4


def language(node, known):
    """The short sentences of a node by set arithmetic, which shares nothing with the automaton."""

    def then(first, second):
        return {a + b for a in first for b in second if len(a + b) <= LONGEST}

    match node:
        case Words(words):
            return {words}
        case Reference(rule):
            return known[rule]
        case Tagged(body):
            return language(body, known)
        case Choice(options):
            return set().union(*(language(option, known) for option in options))
    found, so_far = set(), {()}
    if isinstance(node, Sequence):
        for part in node.parts:
            so_far = then(so_far, language(part, known))
        return so_far
    once = language(node.body, known)
    for rounds in range((node.most or LONGEST + 2) + 1):
        found |= so_far if rounds >= node.least else set()
        so_far = then(so_far, once)
    return found


@settings(max_examples=150)
@given(NODES, NODES)
def test_any_grammar_keeps_its_language_through_every_path(tmp_path_factory, a, b):
    grammar = Grammar("g", "a", {"a": a, "b": b})
    known = {"a": set(), "b": set()}
    while (grown := {name: language(rule, known) for name, rule in grammar.rules.items()}) != known:
        known = grown
    sentences = [words for length in range(LONGEST + 1) for words in product("xy", repeat=length)]
    assert set(filter(Automaton(grammar).accepts, sentences)) == known["a"]
    versions = [grammar, grammar.pruned()]
    for format in FORMATS:
        path = tmp_path_factory.getbasetemp() / "any.gram"
        path.write_text(write_grammar(replace(grammar, header=Header("en")), format))
        versions.append(read_grammar(path))
    for version in versions:
        assert {words for words in sentences if parse(version, " ".join(words)) is not None} == known["a"]


def test_the_commands_work_on_a_file(cli, tmp_path):
    (tmp_path / "cups.txt").write_text(jsgf("public <size> = small {S} | large {L}; public <stop> = stop;"))
    (tmp_path / "bad.gram").write_text(jsgf("public <a> = <b>;"))
    matched = cli("grammar", "match", "cups.txt", "Large", "--json")
    assert json.loads(matched.stdout) == {"accepted": True, "rule": "size", "tags": ["L"], "value": "L"}
    refused = cli("grammar", "match", "bad.gram", "x")
    rejected = cli("grammar", "match", "cups.txt", "stop", "--rule", "size")
    assert (matched.returncode, rejected.returncode, refused.returncode) == (0, 1, 2)
    assert "bad.gram:3: unknown rule 'b'" in refused.stderr
    assert set(cli("grammar", "sample", "cups.txt", "-n", 50).stdout.split()) == {"small", "large", "stop"}
    size = json.loads(cli("grammar", "size", "cups.txt", "--json").stdout)
    assert size == [{"vocabulary": 3, "rules": 2, "perplexity": 3 ** (1 / 8)}]
    converted = cli("grammar", "convert", "cups.txt", "--format", "srgs-abnf", "--language", "en-US")
    assert "language en-US;" in converted.stdout and "public $size = small {S} | large {L};" in converted.stdout


def test_a_rule_that_cannot_be_written_is_named_by_its_own_file_and_line(read):
    grammar = read(abnf("$a = $<other.gram>;"), {"other.gram": abnf("$a = $b;\n$b = x $GARBAGE;")})
    with pytest.raises(OntovoxError, match=r"other\.gram:4: JSGF has no rule like GARBAGE"):
        write_grammar(grammar, "jsgf")


def test_a_lexicon_of_a_file_in_another_folder_is_still_found(read):
    other = abnf("$a = x;", "language en; root $a; lexicon <words.pls>; lexicon <https://example.org/all.pls>;")
    grammar = read(abnf("$a = $<my%20parts/other.gram>;"), {"my parts/other.gram": other})
    assert [address for address, _ in grammar.header.lexicons] == [
        "my%20parts/words.pls",
        "https://example.org/all.pls",
    ]


def test_text_that_the_locale_cannot_decode_is_refused_and_not_rejected(cli, tmp_path, monkeypatch):
    (tmp_path / "g.gram").write_bytes(jsgf("public <a> = café;").encode())
    monkeypatch.setenv("LC_ALL", "C")
    assert cli("grammar", "match", "g.gram", "café").returncode == 0
    monkeypatch.setenv("PYTHONUTF8", "0")
    refused = cli("grammar", "match", "g.gram", "café")
    assert refused.returncode == 2 and "not in this locale's encoding, ascii" in refused.stderr


def test_a_grammar_with_no_short_reply_has_a_perplexity(tmp_path):
    from ontovox.grammar.readers import read_grammar
    from ontovox.grammar.size import measure

    (tmp_path / "g.jsgf").write_text("#JSGF V1.0;\ngrammar g;\npublic <a> = (a|b) c d e f g h i j k;")
    assert measure(read_grammar(tmp_path / "g.jsgf")).perplexity == 2 ** (1 / 16)
