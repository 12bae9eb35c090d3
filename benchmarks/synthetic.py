"""Generated ontologies and plans of any size."""

import random
from pathlib import Path

import yaml

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def made_up_terms(count: int, seed: int) -> list[str]:
    """Distinct terms of one to three invented words."""
    rng = random.Random(seed)
    words = list({"".join(rng.choices(_SYLLABLES, k=4)) + "t": None for _ in range(max(count // 2, 40))})
    terms: dict[str, None] = {}
    while len(terms) < count:
        terms[" ".join(rng.sample(words, rng.choice((1, 2, 2, 3))))] = None
    return list(terms)


def write_ontology(path: Path, terms: list[str], roots: int) -> None:
    """The first `roots` terms are at the top, and every other has one parent, eight to a parent."""
    with path.open("w") as file:
        file.write(
            '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
            'xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">\n'
        )
        for number, term in enumerate(terms):
            parent = f'<rdfs:subClassOf rdf:resource="urn:t:{(number - roots) // 8}"/>' if number >= roots else ""
            file.write(f'<owl:Class rdf:about="urn:t:{number}"><rdfs:label>{term}</rdfs:label>{parent}</owl:Class>\n')
        file.write("</rdf:RDF>\n")


def write_domain(folder: Path, terms: list[str], items: int) -> Path:
    """A plan that asks for an age and the first `items` terms, and decides on them."""
    write_ontology(folder / "terms.owl", terms, items)
    findings = {f"f{number}": {"concept": f"urn:t:{number}"} for number in range(items)}
    candidates = {"refer": {"for": [f"{name} and age >= 30" for name in findings]}, "reassure": {"otherwise": True}}
    plan = {
        "subject": "the patient",
        "ontology": "terms.owl",
        "data": {"age": {"type": "integer", "range": [0, 120]}, **findings},
        "tasks": [
            {"enquiry": "history", "ask": ["age", *findings]},
            {"decision": "triage", "after": ["history"], "candidates": candidates},
        ],
    }
    (folder / "plan.yaml").write_text(yaml.safe_dump(plan, sort_keys=False))
    return folder / "plan.yaml"
