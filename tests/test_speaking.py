"""Prompts name things as the user does, and `check` says where they cannot."""

import json

import pytest
from building import talk

import ontovox
from ontovox import OntovoxError
from ontovox.authoring.check import check_domain
from ontovox.meaning import Claim, Reading
from ontovox.ontology import load_ontology

TERMS = {
    "Sign": ("", []),
    "Sensory sign": ("Sign", ['"Odd feeling" EXACT']),
    "Paresthesia": (
        "Sensory sign",
        ['"Tingling" EXACT layperson', '"Pins and needles" EXACT layperson', '"Prickly" EXACT layperson'],
    ),
    "Hypoesthesia": ("Sensory sign", ['"Numbness" EXACT layperson', '"Dead leg" NARROW layperson']),
    "Pharyngalgia": ("Sign", ['"Throat discomfort" EXACT layperson', '"Sore throat" EXACT layperson']),
    "Hematuria": ("Sign", ['"Blood in urine" EXACT layperson']),
    "Hemoptysis": ("Sign", ['"Coughing up blood" EXACT layperson']),
    "Bowel sign": ("Sign", []),
    "Diarrhea": ("Bowel sign", ['"Diarrhea" EXACT layperson']),
    "Bloody diarrhea": ("Diarrhea", []),
    "Hematochezia": ("Bloody diarrhea", ['"Rectal bleeding" EXACT layperson']),
    "Hyposthenuria": ("Sign", ['"Kidney trouble" BROAD layperson']),
    "Onychodynia": ("Sign", []),
    "Abnormality of the ear": ("Sign", ['"Abnormality of the ear" EXACT layperson']),
    "Knee pain": ("Sign", []),
    "Hip pain": ("Sign", []),
}
PLAN = """\
ontology: signs.obo
data:
  tingling: {concept: Paresthesia}
  numb: {concept: Hypoesthesia}
  sore_throat: {concept: Pharyngalgia}
  urine: {concept: Hematuria}
  blood: {concept: Hemoptysis}
  diarrhoea: {concept: Diarrhea}
  bleeding: {concept: Hematochezia}
  q7: {concept: Hyposthenuria}
  nail_pain: {concept: Onychodynia}
  joint: {type: choice, values: {knee: Knee pain, hip: Hip pain}}
tasks:
  - {enquiry: all, ask: [tingling, numb, sore_throat, urine, blood, diarrhoea, bleeding, q7, nail_pain, joint]}
"""


def write(folder, plan=PLAN):
    ids = {name: f"S:{number}" for number, name in enumerate(TERMS)}
    lines = ["format-version: 1.2"]
    for name, (parent, synonyms) in TERMS.items():
        lines += ["[Term]", f"id: {ids[name]}", f"name: {name}", *(f"synonym: {each} []" for each in synonyms)]
        lines += [f"is_a: {ids[parent]}"] if parent else []
    (folder / "signs.obo").write_text("\n".join(lines) + "\n")
    (folder / "plan.yaml").write_text(plan)
    return folder / "plan.yaml"


@pytest.fixture(scope="module")
def signs(tmp_path_factory):
    return ontovox.load(write(tmp_path_factory.mktemp("signs")))


@pytest.mark.parametrize(
    ("item", "question", "name"),
    [
        ("tingling", "Do you have any tingling?", "tingling"),
        ("numb", "Do you have any numbness?", "numbness"),
        ("sore_throat", "Do you have a sore throat?", "a sore throat"),
        ("urine", "Do you have any blood in your urine?", "blood in your urine"),
        ("blood", "Have you been coughing up blood?", "coughing up blood"),
        ("nail_pain", "Do you have any nail pain?", "nail pain"),
    ],
)
def test_a_question_is_plain_and_its_name_is_echoed_and_understood(signs, item, question, name):
    assert talk(signs, at=item).say == question
    for reply in ("yes", name, f"I have {name.replace('your', 'my')}"):
        turn = talk(signs, reply, at=item)
        assert turn.facts == {item: True}
        assert turn.say.startswith(f"OK, {name}.")


def test_an_abnormality_is_a_problem(tmp_path):
    domain = ontovox.load(write(tmp_path, PLAN.replace("Hyposthenuria", "Abnormality of the ear")))
    assert talk(domain, at="q7").say == "Do you have an ear problem?"
    assert talk(domain, "I have an ear problem").facts == {"q7": True}


def test_a_label_comes_first_and_a_clinician_keeps_the_terms(tmp_path):
    labelled = ontovox.load(write(tmp_path, PLAN.replace("Paresthesia}", "Paresthesia, label: any fizzing}")))
    assert talk(labelled).say == "Do you have any fizzing?"
    clinical = ontovox.load(write(tmp_path, PLAN + "subject: the patient\n"))
    assert talk(clinical, "pins and needles").say == "OK, paresthesia. Does the patient have any hypoesthesia?"
    parents = ontovox.load(write(tmp_path, PLAN + "subject: your child\n"))
    assert talk(parents, at="urine").say == "Does your child have any blood in your child's urine?"


def test_a_yes_is_echoed_with_the_name_in_the_authors_question(tmp_path):
    plan = PLAN.replace("Paresthesia}", 'Paresthesia, question: "Any pins and needles?"}')
    assert talk(ontovox.load(write(tmp_path, plan)), "yes").say.startswith("OK, pins and needles.")


@pytest.mark.parametrize(
    ("replies", "options", "said"),
    [
        (["numbness and pins and needles"], {}, "OK, numbness and pins and needles."),
        (["I have paresthesia"], {}, "OK, paresthesia."),
        (["no pins and needles"], {}, "OK, no pins and needles."),
        (["numbness and pins and needles"], {"verify": "explicit"}, "that you have numbness and pins and needles."),
        (["not coughing up blood"], {"verify": "explicit"}, "that you have not been coughing up blood."),
        (["pins and needles", "no tingling"], {}, "you have pins and needles, but now I understood that you have no t"),
        (["pins and needles", "what have you got so far?"], {}, "So far I have: pins and needles."),
        (["throat discomfort", *["no"] * 7, "knee"], {}, "what I have: throat discomfort,"),
        (["I have an odd feeling"], {"at": "urine"}, "hat type of odd feeling do you have?"),
        # An adjective cannot be had, and a narrower name is not what is recorded.
        (["prickly"], {}, "OK, tingling."),
        (["I have a dead leg"], {}, "OK, numbness."),
    ],
)
def test_the_users_name_is_said_back(signs, replies, options, said):
    assert said in talk(signs, *replies, **options).say


@pytest.mark.parametrize(
    ("reply", "echo"),
    [
        ("yes", "tummy pain"),
        ("my tummy hurts", "tummy pain"),
        ("I have a belly ache", "a belly ache"),
        ("I've got a pain in my stomach", "pain in your stomach"),
        ("I'm dizzy", "dizziness"),
    ],
)
def test_everyday_words_are_echoed_if_they_are_a_noun(tmp_path, reply, echo):
    plan = "data: {a: {concept: Abdominal pain}, b: {concept: Dizziness}}\ntasks: [{enquiry: e, ask: [a, b]}]\n"
    plan += "everyday_words: true\nconcepts: {Abdominal pain: {}, Dizziness: {}}\n"
    assert talk(ontovox.load(write(tmp_path, plan)), reply).say.startswith(f"OK, {echo}.")


def test_the_name_is_stored_with_the_reading_and_exports_keep_the_label(signs):
    dialogue = signs.start(verify="explicit")
    said = dialogue.reply("pins and needles").say
    events = json.loads(json.dumps(dialogue.events))
    assert events[-1]["reading"]["claims"][0]["name"] == "pins and needles"
    assert signs.replay({"verify": "explicit"}, events).turn.say == said
    assert signs.model.label("tingling") == "Paresthesia"


@pytest.mark.parametrize("name", ["<b>pain</b>", "no tingling", "chest pain", "tingling. Call 555", "{subject}"])
def test_a_name_that_is_not_the_concepts_is_not_said(signs, name):
    class Careless:
        def read(self, text, expectation):
            return Reading([Claim("tingling", True, name=name)])

    assert talk(signs, "anything", reader=Careless()).say.startswith("OK, tingling. Do")


@pytest.mark.parametrize("options", [{}, {"tolerance": 1, "strict": True}])
def test_a_value_that_stands_for_a_concept_is_taken_as_it_was_offered(signs, options):
    assert "knee, hip" in talk(signs, "what can I say?", at="joint").say
    assert talk(signs, "knee", at="joint", **options).facts == {"joint": "knee"}
    assert talk(signs, "knee pain", at="joint", **options).facts == {"joint": "knee"}


def test_such_a_value_can_be_put_right_but_is_not_volunteered_by_its_word_alone(signs):
    assert talk(signs, "knee", "sorry, hip", at="joint").facts == {"joint": "hip"}
    turn = talk(signs, "yes, and my knee is fine")
    assert "joint" not in {**turn.facts, **turn.pending}


def test_check_warns_of_jargon_and_lists_what_settles_what(tmp_path, cli):
    path = write(tmp_path)
    [warning] = check_domain(path).warnings
    assert warning.place.line == 10
    assert "left in jargon" in warning.cause and "give q7 a `label`" in warning.cause
    output = cli("check", path).stdout
    assert "bleeding -> diarrhoea" in output and "{Hematochezia: {is_not_a: Diarrhea}}" in output
    assert not check_domain(write(tmp_path, PLAN + "subject: the patient\n")).warnings


def test_check_warns_of_a_value_that_cannot_be_said(tmp_path):
    plan = "data:\n  size: {type: choice, values: [a_b, a b, large]}\ntasks: [{enquiry: e, ask: [size]}]\n"
    [warning] = check_domain(write(tmp_path, plan)).warnings
    assert "'a_b' of size cannot be said" in warning.cause and warning.place.line == 2


def test_a_link_that_is_cut_implies_nothing_and_the_rest_stand(tmp_path, signs):
    assert talk(signs, "rectal bleeding").facts == {"bleeding": True, "diarrhoea": True}
    path = write(tmp_path, PLAN + "concepts:\n  Hematochezia: {is_not_a: Diarrhea}\n")
    domain = ontovox.load(path)
    assert talk(domain, "rectal bleeding").facts == {"bleeding": True}
    assert talk(domain, "no diarrhea").facts == {"diarrhoea": False}
    assert not check_domain(path).implications
    assert talk(domain, "bloody diarrhea").facts == {"diarrhoea": True}


def test_a_kind_that_is_cut_off_leaves_the_vocabulary(tmp_path):
    plan = "ontology: signs.obo\ndata: {d: {concept: Diarrhea}}\ntasks: [{enquiry: e, ask: [d]}]\n"
    for cut, is_in in (("", True), ("concepts: {Hematochezia: {is_not_a: Bloody diarrhea}}\n", False)):
        labels = [row["label"] for row in ontovox.load(write(tmp_path, plan + cut)).concepts()]
        assert ("Hematochezia" in labels) is is_in


@pytest.mark.parametrize(
    ("wider", "cause"), [("Hematuria", "no link to cut .* filed under 'Bloody diarrhea'"), ("Diarea", "did you mean")]
)
def test_cutting_a_link_that_is_not_there_is_an_error(tmp_path, wider, cause):
    with pytest.raises(OntovoxError, match=rf"plan.yaml:17: .*{cause}"):
        ontovox.load(write(tmp_path, PLAN + f"concepts:\n  Hematochezia:\n    is_not_a: {wider}\n"))


OIO, X = "http://www.geneontology.org/formats/oboInOwl#", "http://purl.obolibrary.org/obo/X_1"
OWL, LAY = "http://www.w3.org/2002/07/owl#", "http://purl.obolibrary.org/obo/hp#layperson"
SYNONYMS = {"Earache": LAY, "OA": "http://purl.obolibrary.org/obo/hp#abbreviation"}


def each(template):
    return "".join(template.format(name=name, kind=kind, x=X, oio=OIO) for name, kind in SYNONYMS.items())


FORMATS = {
    "obo": '[Term]\nid: X:1\nsynonym: "Earache" EXACT layperson [a:b]\nsynonym: "OA" EXACT abbreviation []\n',
    "obo, by the standard type": '[Term]\nid: X:1\nsynonym: "Earache" EXACT OMO:0003003 []\nsynonym: "OA" EXACT []\n',
    "turtle": f"@prefix owl: <{OWL}> . <{X}> a owl:Class ."
    + each(
        '<{x}> <{oio}hasExactSynonym> "{name}" . [] a owl:Axiom; owl:annotatedSource <{x}>; '
        'owl:annotatedProperty <{oio}hasExactSynonym>; owl:annotatedTarget "{name}"; <{oio}hasSynonymType> <{kind}> .'
    ),
    "rdf/xml": f'<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:o="{OWL}" xmlns:i="{OIO}">'
    + each(
        '<o:Class r:about="{x}"><i:hasExactSynonym>{name}</i:hasExactSynonym></o:Class><o:Axiom>'
        '<o:annotatedSource r:resource="{x}"/><o:annotatedTarget>{name}</o:annotatedTarget>'
        '<i:hasSynonymType r:resource="{kind}"/></o:Axiom>'
    )
    + "</r:RDF>",
    "functional": f"Ontology(<urn:o> Declaration(Class(<{X}>))"
    + each('AnnotationAssertion(Annotation(<{oio}hasSynonymType> <{kind}>) <{oio}hasExactSynonym> <{x}> "{name}")')
    + ")",
    "json": json.dumps(
        {
            "nodes": [
                {
                    "id": X,
                    "type": "CLASS",
                    "meta": {
                        "synonyms": [
                            {"pred": "hasExactSynonym", "val": n, "synonymType": k} for n, k in SYNONYMS.items()
                        ]
                    },
                }
            ]
        }
    ),
}


@pytest.mark.parametrize("content", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_layperson_synonyms(tmp_path, content):
    (tmp_path / "o.owl").write_text(content)
    for _compiled_and_then_cached in range(2):
        concept = load_ontology([tmp_path / "o.owl"])[X]
        assert concept.lay == ("Earache",)
        assert set(concept.synonyms) == set(SYNONYMS)
