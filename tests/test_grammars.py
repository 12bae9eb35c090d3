import json
import random
import subprocess
import sys
from itertools import islice

import pytest
from building import build_domain
from lxml import etree

from ontovox.api.grammar_sizes import grammar_sizes
from ontovox.doubts import Doubt
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import Match
from ontovox.grammar.sampler import samples
from ontovox.grammar.size import count_replies
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Choice, Grammar, Reference, Repeat, Sequence, Tagged, Words, phrases
from ontovox.grammar.writers import write_grammar

TURNS = [(tolerance, at) for tolerance in (1, 2, 3, 4) for at in ("age", "sex", "nipple_discharge")]
SMALL = Grammar(
    "small",
    "top",
    {
        "top": Sequence((Repeat(Words(("please",)), 0, 1), Repeat(Reference("fruit"), 1, 2))),
        "fruit": Choice((Tagged(Words(("red", "apple")), "fruit:apple"), Tagged(Words(("pear",)), "fruit:pear"))),
    },
)


def in_subprocess(code, *arguments, stdin=""):
    """Both independent tools can crash or change the interpreter that imports them."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return json.loads(subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout)


@pytest.mark.parametrize(("tolerance", "at"), TURNS)
def test_sampled_sentences_mean_what_they_were_generated_from(referral, monkeypatch, tolerance, at):
    dialogue = referral.start(tolerance, at=at, strict=True)
    vocabulary, expectation = referral.reader.vocabulary, dialogue.expectation

    def meaning(reading):
        return {(claim.about, repr(claim.value)) for claim in reading.claims}, reading.request

    for sample in islice(samples(dialogue.grammar_tree, seed=tolerance), 300):
        generated = Match(tokenize(sample.text), sample.phrases, True, frozenset(), [])
        with monkeypatch.context() as patch:
            patch.setattr(vocabulary.matcher, "match", lambda *_, found=generated: found)
            intended = dialogue.understand(sample.text, expectation)
        matched = dialogue.understand(sample.text, expectation)
        assert meaning(matched) == meaning(intended), sample.text


def test_every_name_of_every_concept_is_heard_as_that_concept(referral):
    model, dialogue = referral.model, referral.start(strict=True)
    placeless_denials = {"she has no lump", "she has no mass"}
    for concept in set(model.expansion) - {model.concept_of["one_nipple_only"]}:
        for name in (model.ontology[concept].label, *model.ontology[concept].synonyms):
            for text, value in ((f"she has {name}", True), (f"she has no {name}", False)):
                claims = referral.reader.read(text, dialogue.expectation).claims
                doubt = Doubt.PARTIAL if text in placeless_denials else ""
                assert [(claim.about, claim.value, claim.doubt) for claim in claims] == [(concept, value, doubt)], text


@pytest.mark.parametrize(("tolerance", "at"), [(1, "age"), (1, "skin_ulcer"), (2, "sex"), (4, "breast_lump")])
def test_pocketsphinx_accepts_and_rejects_the_same_sentences(referral, tmp_path, tolerance, at):
    dialogue, rng = referral.start(tolerance, at=at), random.Random(0)
    sentences = [sample.words for sample in islice(samples(dialogue.grammar_tree), 150)]
    words = sorted(dialogue.grammar_tree.pruned().vocabulary())
    for sentence in sentences[:]:
        cut = rng.randrange(len(sentence))
        sentences += [[*sentence[:cut], rng.choice(words), *sentence[cut + 1 :]], sentence[::-1]]
    (tmp_path / "turn.gram").write_text(dialogue.grammar("jsgf"))
    code = (
        "import json, sys, pocketsphinx; decoder = pocketsphinx.Decoder(lm=None, loglevel='FATAL');"
        "grammar = decoder.read_jsgf(sys.argv[1]); print(json.dumps([grammar.accept(s) for s in json.load(sys.stdin)]))"
    )
    theirs = in_subprocess(code, tmp_path / "turn.gram", stdin=json.dumps([" ".join(s) for s in sentences]))
    matcher = referral.reader.vocabulary.matcher
    automaton = Automaton(dialogue.grammar_tree, matcher.phrase_rules)
    ours = [matcher.match(tokenize(" ".join(sentence)), automaton) is not None for sentence in sentences]
    assert [s for s, one, other in zip(sentences, ours, theirs, strict=True) if one != other] == []
    assert 150 <= sum(ours) < len(ours)


def test_jsgf_tools_enumerates_the_same_language(tmp_path):
    plan = "data: {size: {type: choice, values: [small, large]}}\ntasks: [{enquiry: e, ask: size}]"
    grammar = build_domain(tmp_path, plan).start(tolerance=1).grammar_tree.pruned()
    code = (
        "import json, sys, jsgf; grammar = jsgf.Grammar.from_string(sys.stdin.read());"
        "print(json.dumps(list(jsgf.DeterministicGenerator(grammar).generate())))"
    )
    for tree in (SMALL, grammar):
        theirs = {tuple(text.split()) for text in in_subprocess(code, stdin=write_grammar(tree, "jsgf-plain"))}
        assert theirs == set(phrases(Reference(tree.root), tree.rules))
    assert ("it's", "large", "please") in theirs


@pytest.fixture(scope="module")
def srgs_schema(public_data):
    class LocalCopies(etree.Resolver):
        def resolve(self, url, _, context):
            return self.resolve_filename(str(public_data / "w3c-schemas" / url.rpartition("/")[2]), context)

    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalCopies())
    return etree.XMLSchema(etree.parse(public_data / "w3c-schemas" / "grammar.xsd", parser))


@pytest.mark.parametrize(("tolerance", "at"), TURNS)
def test_srgs_passes_the_w3c_schema_and_has_no_dangling_reference(referral, srgs_schema, tolerance, at):
    document = etree.fromstring(referral.start(tolerance, at=at).grammar("srgs-xml").encode())
    srgs_schema.assertValid(document)
    rules = set(document.xpath("//*[local-name()='rule']/@id"))
    assert {uri[1:] for uri in document.xpath("//@uri")} == rules - {"reply"}


def test_awkward_labels_stay_text_in_every_format(tmp_path):
    label = 'Type 2 <b>"odd"</b> & {x}; *y*'
    plan = {"data": {"odd": {"concept": label}}, "tasks": [{"enquiry": "e", "ask": "odd"}]}
    dialogue = build_domain(tmp_path, plan, {label: None}).start()
    etree.fromstring(dialogue.grammar("srgs-xml").encode())
    for format in ("jsgf", "srgs-xml", "srgs-abnf"):
        assert "type two b odd b x y" in dialogue.grammar(format)
    assert dialogue.reply(f"I have {label}").facts == {"odd": True}


def test_replies_are_counted_exactly():
    assert count_replies(SMALL, horizon=5) == len(phrases(Reference("top"), SMALL.rules)) == 12
    assert count_replies(SMALL, horizon=2) == 4


def test_grammars_grow_with_tolerance(referral):
    rows = grammar_sizes(referral)
    for measure in ("vocabulary", "rules", "perplexity"):
        assert [row[measure] for row in rows] == sorted({row[measure] for row in rows})
    assert rows[0]["concepts"] < rows[1]["concepts"] < rows[2]["concepts"] == rows[3]["concepts"]
