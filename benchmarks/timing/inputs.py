"""Generated ontologies and plans of any size."""

import random
from pathlib import Path

import yaml

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_NAMESPACES = (
    'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" '
    'xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:skos="http://www.w3.org/2004/02/skos/core#"'
)
_CHILDREN = 8
SECTION = 5


def made_up_terms(count: int, seed: int) -> list[str]:
    """Distinct terms of one to three invented words."""
    rng = random.Random(seed)
    words = list({"".join(rng.choices(_SYLLABLES, k=4)) + "t": None for _ in range(max(count // 2, 40))})
    terms: dict[str, None] = {}
    while len(terms) < count:
        terms[" ".join(rng.sample(words, rng.choice((1, 2, 2, 3))))] = None
    return list(terms)


def write_ontology(path: Path, terms: list[str], roots: int, tangled: bool = False) -> None:
    """The first `roots` terms are at the top.

    If `tangled`, each other one also has two synonyms and a restriction, and two in five have a second parent.
    """
    rng = random.Random(len(terms))
    with path.open("w") as file:
        file.write(f"<rdf:RDF {_NAMESPACES}>\n")
        for number, term in enumerate(terms):
            parts = [f"<rdfs:label>{term}</rdfs:label>"]
            parents = [(number - roots) // _CHILDREN] if number >= roots else []
            if tangled and parents:
                parents += [rng.randrange(number)] if rng.random() < 0.4 else []
                parts += [f"<skos:altLabel>{rng.choice(terms)} {term}</skos:altLabel>" for _ in range(2)]
                parts.append(
                    f'<rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="urn:r:{number % 50}"/>'
                    f'<owl:someValuesFrom rdf:resource="urn:t:{rng.randrange(number)}"/>'
                    "</owl:Restriction></rdfs:subClassOf>"
                )
            parts += [f'<rdfs:subClassOf rdf:resource="urn:t:{parent}"/>' for parent in parents]
            file.write(f'<owl:Class rdf:about="urn:t:{number}">{"".join(parts)}</owl:Class>\n')
        file.write("</rdf:RDF>\n")


def write_domain(folder: Path, terms: list[str], items: int, in_sections: bool = False) -> Path:
    """A plan that asks for an age and the first `items` terms, as f0, f1 and so on, and decides on them.

    It has one enquiry and one decision, or else four tasks and a derived item for each SECTION of findings.
    """
    folder = folder / f"{len(terms)}-{items}-{in_sections}"
    folder.mkdir(exist_ok=True)
    write_ontology(folder / "terms.owl", terms, items)
    names = [f"f{number}" for number in range(items)]
    data: dict[str, dict] = {"age": {"type": "integer", "range": [0, 120]}}
    data |= {name: {"concept": f"urn:t:{number}"} for number, name in enumerate(names)}
    if in_sections:
        tasks = [{"enquiry": "history", "ask": ["age"]}]
        for at in range(0, items, SECTION):
            first, second, third, *rest = names[at : at + SECTION]
            data[f"risk{at}"] = {"derive": f"{first} and age >= 30"}
            tasks += [
                {"enquiry": f"screen{at}", "ask": [first, second, third]},
                {"enquiry": f"detail{at}", "when": f"{first} or {second}", "ask": rest},
                {"decision": f"triage{at}", "candidates": _candidates([f"risk{at}", third])},
                {"action": f"advise{at}", "when": f'triage{at} == "refer"', "say": "That needs a referral."},
            ]
    else:
        candidates = _candidates([f"{name} and age >= 30" for name in names])
        tasks = [
            {"enquiry": "history", "ask": ["age", *names]},
            {"decision": "triage", "after": ["history"], "candidates": candidates},
        ]
    plan = {"name": f"made-up-{folder.name.lower()}", "subject": "the patient", "ontology": "terms.owl"}
    (folder / "plan.yaml").write_text(yaml.safe_dump(plan | {"data": data, "tasks": tasks}, sort_keys=False))
    return folder / "plan.yaml"


def _candidates(reasons: list[str]) -> dict[str, dict]:
    return {"refer": {"for": reasons}, "reassure": {"otherwise": True}}
