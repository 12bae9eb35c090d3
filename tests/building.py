"""Writes small ontologies and plans for tests."""

from html import escape
from urllib.parse import quote

import yaml

import ontovox


def iri(label):
    return f"http://example.org/test#{quote(label)}"


def owl(body):
    return f"""<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
  xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:oio="http://www.geneontology.org/formats/oboInOwl#">
{body}
</rdf:RDF>
"""


def classes(parents):
    """`parents` maps "label|exact synonym|~broad synonym" to its parent's label, a list of them, or None."""
    lines = []
    for names, above in parents.items():
        label, *synonyms = names.split("|")
        parts = [f"<rdfs:label>{escape(label)}</rdfs:label>"]
        for synonym in synonyms:
            scope = "Broad" if synonym.startswith("~") else "Exact"
            parts.append(f"<oio:has{scope}Synonym>{escape(synonym.lstrip('~'))}</oio:has{scope}Synonym>")
        for parent in [above] if isinstance(above, str) else above or []:
            parts.append(f'<rdfs:subClassOf rdf:resource="{iri(parent)}"/>')
        lines.append(f'<owl:Class rdf:about="{iri(label)}">{"".join(parts)}</owl:Class>')
    return "\n".join(lines)


def write_plan(folder, plan, parents=None):
    text = plan if isinstance(plan, str) else yaml.safe_dump(plan, sort_keys=False)
    if parents:
        (folder / "test.owl").write_text(owl(classes(parents)), encoding="utf-8")
        text += "\nontology: test.owl\n"
    (folder / "plan.yaml").write_text(text, encoding="utf-8")
    return folder / "plan.yaml"


def build_domain(folder, plan, parents=None, **limits):
    return ontovox.load(write_plan(folder, plan, parents), **limits)


def talk(domain, *replies, **options):
    dialogue = domain.start(**options)
    for reply in replies:
        dialogue.reply(reply)
    return dialogue.turn
