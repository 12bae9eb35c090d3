"""The full breadth, which is made from the reader's own phrases and must not drift from them."""

import importlib.util
import json
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import lists
import pytest
import real_lists
from building import build_domain

import ontovox
from ontovox.grammar.flattening import flattened
from ontovox.grammar.parsing import derive, tags_of
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from ontovox.grammar.size import measure
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import VOID, Tagged, Words, phrases, references, walk
from ontovox.grammar.weights import Paths, weighted
from ontovox.language.lexicon.english import english, read_patterns
from ontovox.language.lexicon.layers import LISTS
from ontovox.language.lexicon.number_ranges import numbers_within

TESTS = Path(__file__).parent
SCALES = str(TESTS / "scales" / "check-up.yaml")
TURNS = [
    ("breast-referral", "skin_ulcer"),
    ("breast-referral", "age"),
    (SCALES, "general_health"),
    ("CLAIM", "items"),
    ("PRESCRIPTIONS", "medicines"),
    ("genetic-risk", "relatives"),
    ("campus", None),
    ("directions", None),
]


@pytest.fixture(scope="module")
def domain(tmp_path_factory, referral, genetics):
    @cache
    def load(name):
        if name.isupper():
            return build_domain(tmp_path_factory.mktemp("list"), getattr(lists, name, "") or getattr(real_lists, name))
        return {"breast-referral": referral, "genetic-risk": genetics}.get(name) or ontovox.load(name)

    return load


def accepts(grammar, text):
    return Paths(grammar).best(text.split()) is not None


def drawn(grammar, count):
    return list(islice(samples(grammar), count))


def share_read(reader, dialogue, grammar):
    """An emergency is not read but overheard."""
    texts = [sample.text for sample in drawn(grammar, 150)]
    unread = [text for text in texts if dialogue.understand(text, dialogue.expectation).unread]
    return 1 - sum(not reader.overhear(text).alarms for text in unread) / len(texts)


@pytest.mark.parametrize(("name", "at"), TURNS)
def test_samples_are_read_with_no_unread_word(domain, name, at):
    dialogue = domain(name).asking(at)
    full = dialogue.grammar_at("full")
    assert (
        share_read(domain(name).reader, dialogue, replace(full, rules={**full.rules, "remark": VOID, "core": VOID}))
        >= 0.97
    )
    assert share_read(domain(name).reader, dialogue, full) >= 0.92


@pytest.mark.parametrize(("name", "at"), [TURNS[0], TURNS[4], TURNS[5]])
def test_a_remark_may_settle_nothing_but_has_only_words_that_the_reader_knows(domain, name, at):
    dialogue, reader = domain(name).asking(at), domain(name).reader
    collection = dialogue.expectation.path is not None and dialogue.expectation.collection
    matcher = reader._stages.grammars.layers[collection] if collection else reader.vocabulary.matcher
    for sample in drawn(replace(dialogue.grammar_at("full"), root="remark"), 200):
        reading = dialogue.understand(sample.text, dialogue.expectation)
        is_read_apart = not reading.unread or reader.overhear(sample.text).alarms
        assert is_read_apart or matcher.words.issuperset(tokenize(sample.text)), sample.text


def test_the_shapes_name_no_word_or_class_that_the_reader_lacks(domain):
    shapes = read_patterns("full").values()
    known = {*english().matcher.words, *domain("genetic-risk").reader._stages.grammars.layers["relatives"].words}
    known |= domain("CLAIM").reader._stages.grammars.layers["items"].words
    words = {word for shape in shapes for node in walk(shape) if isinstance(node, Words) for word in node.words}
    assert {word.replace("'", "") for word in words} <= known
    rules = [rule for folder in ("", "collections", LISTS) for rule in read_patterns(folder).values()]
    tags = {f"tag_{n.tag.replace(':', '_')}" for rule in rules for n in walk(rule) if isinstance(n, Tagged)}
    assert {name for shape in shapes for name in references(shape) if name.startswith("tag_")} <= tags


@pytest.mark.parametrize(("name", "at"), TURNS)
def test_core_is_a_subset(domain, name, at):
    dialogue = domain(name).asking(at)
    paths = Paths(dialogue.grammar_at("full"))
    assert [sample.text for sample in drawn(dialogue.grammar_tree, 25) if not paths.best(sample.words)] == []


@pytest.mark.parametrize(
    ("name", "at", "text", "tag"),
    [
        ("breast-referral", "age", "she's fifty four and she's come in with a breast lump", "finding:breast_lump"),
        ("breast-referral", "skin_ulcer", "not that i could see", "nope"),
        ("breast-referral", "skin_ulcer", "could you repeat the question", "request:repeat"),
        ("breast-referral", "skin_ulcer", "what is a breast cyst please", "finding:breast_cyst"),
        ("genetic-risk", "relatives", "my nan died of bowel cancer at seventy two", "death"),
        ("CLAIM", "items", "i've got two laptops and a television", "value:items.kind=tv"),
        (SCALES, "general_health", "i'd say marvellous", "value:general_health=excellent"),
        ("diabetes-log", "weight", "i can't breathe", "alarm:breathing"),
    ],
)
def test_what_people_say_is_heard_with_its_meaning(domain, name, at, text, tag):
    assert tag in tags_of(derive(domain(name).grammar_tree(at=at, breadth="full"), text))


@pytest.mark.parametrize("breadth", ["core", "full"])
def test_an_enquirys_tags_say_which_value_was_heard(domain, breadth):
    tags = tags_of(derive(domain("directions").grammar_tree(breadth=breadth), "where is the town library"))
    assert any(tag.startswith("value:") and "place=the_town_library" in tag for tag in tags), tags


def test_tolerance_and_the_limits_of_expansion_apply(referral):
    def full(tolerance, domain=referral):
        return domain.grammar_tree(tolerance, "skin_ulcer", breadth="full")

    for least, text in enumerate(["she reports a skin ulcer", "she has a breast cyst", "she has puckering", "why"], 1):
        assert [accepts(full(tolerance), text) for tolerance in (1, 2, 3, 4)] == [n >= least for n in (1, 2, 3, 4)]
    assert accepts(full(4), "fibroadenoma")
    assert "fibroadenoma" not in full(4, ontovox.load("breast-referral", distance=0)).vocabulary()


@pytest.mark.parametrize("breadth", ["core", "full"])
def test_no_form_is_generated_that_is_not_a_word(referral, breadth):
    words = referral.grammar_tree(breadth=breadth).pruned().vocabulary()
    assert words.isdisjoint({"mouses", "tooths", "calfs", "axillaes", "lumpiers", "eczemas", "yse", "n", "c/o", "idk"})
    assert {"lumps", "masses", "axillae", "nodularity"} <= words
    assert referral.start(at="skin_ulcer").reply("she has nipple eczemas").facts["nipple_eczema"] is True


def test_an_emergency_is_heard_beside_an_answer_at_the_lowest_tolerance(domain):
    full = domain("diabetes-log").grammar_tree(1, "weight", breadth="full")
    assert "alarm:breathing" in tags_of(derive(full, "um no i can't breathe please help"))


def test_the_opening_invitation_takes_a_findings_details(referral):
    dialogue, text = referral.start(pace="brief"), "she has a two centimetre lump in the left breast for three weeks"
    assert {"unit:cm", "describing:left", "unit:week"} <= set(tags_of(derive(dialogue.grammar_at("full"), text)))
    assert not dialogue.understand(text, dialogue.expectation).unread


def test_numbers_keep_to_their_range():
    said = {" ".join(words) for words in phrases(numbers_within(38.5, 201), english().rules)}
    assert {"thirty nine", "ninety", "one hundred", "one hundred and twelve", "two hundred and one"} <= said
    assert said.isdisjoint({"thirty", "thirty eight", "two hundred two", "twelve"})


def test_the_flat_jsgf_has_the_same_sentences_and_tags(referral, tmp_path):
    tree = referral.grammar_tree(1, "skin_ulcer", breadth="full")
    (tmp_path / "turn.jsgf").write_text(referral.grammar("jsgf", 1, "skin_ulcer", breadth="full"))
    written, flat = Paths(read_grammar(tmp_path / "turn.jsgf")), flattened(tree)
    assert all(written.best(sample.words) for sample in drawn(tree, 100))
    original = Paths(tree)
    assert all(original.best(sample.words) and sample.tags for sample in drawn(flat, 100))
    assert tags_of(derive(flat, "not that i could see")) == ["nope"]


def test_pocketsphinx_takes_most_natural_replies_but_not_their_words_in_any_order(referral):
    spec = importlib.util.spec_from_file_location("measuring", TESTS.parent / "benchmarks" / "grammar_coverage.py")
    spec.loader.exec_module(benchmark := importlib.util.module_from_spec(spec))
    rows = map(json.loads, (TESTS / "replies" / "referral-2.jsonl").read_text().splitlines())
    found = benchmark.measure(referral, [row for row in rows if row["asked"] not in ("age", "sex")], "full")
    assert found["accepted"] >= 0.6
    assert found["still_accepted"] <= 0.5


def test_a_corpus_gives_weights_and_keeps_the_language(referral):
    def replies(number):
        rows = map(json.loads, (TESTS / "replies" / f"referral-{number}.jsonl").read_text().splitlines())
        return [[word for word in tokenize(row["text"], apostrophes=True) if word[0].isalnum()] for row in rows]

    full = referral.grammar_tree(at="skin_ulcer", breadth="full")
    before, after = Paths(full), Paths(weighted(full, replies(1)))
    pairs = [(before.best(words), after.best(words)) for words in replies(2)[:60]]
    assert [bool(old) for old, _ in pairs] == [bool(new) for _, new in pairs]
    assert sum(new[0] for _, new in pairs if new) > 0.9 * sum(old[0] for old, _ in pairs if old)


def test_the_commands_take_a_breadth_and_a_corpus(cli, tmp_path):
    corpus = tmp_path / "replies.txt"
    corpus.write_text("Not that I could see.\n" * 200)
    turn = ("breast-referral", "--at", "skin_ulcer", "--tolerance", "1", "--corpus", str(corpus))
    assert cli("grammar", "sample", *turn, "--breadth", "full").stdout.count("not that i could see\n") >= 8
    assert "accepts no reply in the corpus" in cli("grammar", "export", *turn).stderr


def test_an_unknown_breadth_is_refused(referral):
    with pytest.raises(ontovox.OntovoxError, match="breadth"):
        referral.start().grammar_at("wide")


def test_a_no_before_an_emphasis_and_a_member_is_read(domain):
    dialogue = domain("PRESCRIPTIONS").asking("medicines")
    assert dialogue.understand("that's right no precisely two metformin", dialogue.expectation).updates


@pytest.mark.parametrize("format", ["jsgf-plain", "srgs-xml", "srgs-abnf"])
def test_each_format_is_read_back(domain, tmp_path, format):
    (tmp_path / "turn").write_text(domain("directions").grammar(format, breadth="full"))
    assert accepts(read_grammar(tmp_path / "turn"), "could you repeat the question")


def test_the_widest_grammar_can_be_measured(referral):
    core, full = (measure(referral.grammar_tree(breadth=breadth)) for breadth in ("core", "full"))
    assert full.vocabulary > 2 * core.vocabulary
    assert full.perplexity > core.perplexity
