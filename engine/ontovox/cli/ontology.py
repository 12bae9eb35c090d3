"""`ontovox ontology`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text
from ontovox.errors import OntovoxError, Place

if TYPE_CHECKING:
    from ontovox.ontology import Ontology

app = typer.Typer(help="Look into an ontology, to find the concepts for a plan.", no_args_is_help=True)

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="RDF/XML, OWL/XML, Turtle, N-Triples, functional syntax, OBO or OBO Graph JSON."
    ),
]
_LISTED = 30


@app.command()
def stats(file: File, as_json: options.Json = False) -> None:
    """Count an ontology's concepts, links and synonyms, and list its roots.

    Concepts are the named classes of the file and its imports, without obsolete ones or owl:Thing.
    """
    from ontovox.ontology import load_ontology

    ontology = load_ontology([file])
    concepts = list(ontology.values())
    summary = {
        "concepts": len(concepts),
        "obsolete": len(ontology.obsolete),
        "is_a_links": sum(len(c.parents) for c in concepts),
        "with_several_parents": sum(len(c.parents) > 1 for c in concepts),
        "with_definition": sum(bool(c.definition) for c in concepts),
        "synonyms": sum(len(c.synonyms + c.narrow + c.broad + c.related) for c in concepts),
        "other_links": sum(len(c.links) for c in concepts),
        "relations": sorted({ontology.relations[relation] for c in concepts for relation, _ in c.links}),
        "roots": [c.label for c in concepts if not c.parents],
    }
    _report(summary, ontology, as_json)


@app.command()
def show(
    file: File,
    term: Annotated[str, typer.Argument(metavar="TERM", help="A label, exact synonym, CURIE or IRI.")],
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    ic_measure: Annotated[
        str, typer.Option(metavar="NAME", help="The measure of information content: seco or links.")
    ] = "seco",
    as_json: options.Json = False,
) -> None:
    """Describe one concept.

    With --distance or --ic-distance, also list what a plan that names it would understand under those limits.
    """
    from ontovox.ontology import load_ontology

    if ic_measure not in ("seco", "links"):
        raise OntovoxError("--ic-measure must be seco or links")
    if not all(limit is None or limit >= 0 for limit in (distance, ic_distance)):
        raise OntovoxError("--distance and --ic-distance must be 0 or more")
    ontology = load_ontology([file])
    try:
        concept = ontology[ontology.find(term, Place(file))]
    except OntovoxError as error:
        raise OntovoxError("; ".join([error.cause, *(w.cause for w in ontology.warnings[:3])]), error.place) from error
    description: dict[str, Any] = {
        "id": concept.id,
        "label": concept.label,
        "definition": concept.definition,
        "synonyms": concept.synonyms,
        "narrow_synonyms": concept.narrow,
        "broad_synonyms": concept.broad,
        "related_synonyms": concept.related,
        "parents": [ontology[parent].label for parent in ontology.parents(concept.id)],
        "ancestors": [ontology[ancestor].label for ancestor in ontology.ancestors(concept.id)][1:],
        "children": [ontology[child].label for child in ontology.children(concept.id)],
        "descendants": len(ontology.descendants(concept.id)) - 1,
        "links": [f"{ontology.relations[relation]}: {ontology[target].label}" for relation, target in concept.links],
        "information_content": ontology.information_content(concept.id, ic_measure),
    }
    rows = []
    if distance is not None or ic_distance is not None:
        rows = _within_limits(ontology, concept.id, distance, ic_distance, ic_measure)
    _report(description | ({"within_limits": rows} if rows and as_json else {}), ontology, as_json)
    if rows and not as_json:
        print_table(rows, ["label", "why", "information_content"])
        print_text(f"{len(rows)} within the limits")


@app.command()
def search(
    file: File,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words, or parts of words, in any order.")],
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="List at most N concepts.")] = 20,
    as_json: options.Json = False,
) -> None:
    """Find concepts by label or synonym, best first. If none has the words, list near misses."""
    from ontovox.ontology import load_ontology

    ontology = load_ontology([file])
    found = ontology.search(" ".join(words))
    rows = [
        {"id": c, "label": ontology[c].label, "parents": [ontology[parent].label for parent in ontology.parents(c)]}
        for c in found[:limit]
    ]
    _warn(ontology)
    if as_json:
        print_json(rows)
        return
    if rows:
        print_table([row | {"parents": "; ".join(row["parents"])} for row in rows], ["label", "parents", "id"])
    print_text(f"{len(found)} found" + (f"; --limit shows more than these {limit}" if len(found) > limit else ""))


def _within_limits(
    ontology: "Ontology", origin: str, distance: int | None, ic_distance: float | None, measure: str
) -> list[dict[str, Any]]:
    from ontovox.linking.expansion import expand
    from ontovox.plan.model import Limits

    limits = Limits(distance=distance, ic_distance=ic_distance, ic_measure=measure)
    return [
        {
            "id": concept,
            "label": ontology[concept].label,
            "why": inclusion.reason() if inclusion.distance else "the concept itself",
            "distance": inclusion.distance,
            "information_content": ontology.information_content(concept, measure),
        }
        for concept, inclusion in expand(ontology, {ontology[origin].label: origin}, limits).items()
    ]


def _report(fields: dict[str, Any], ontology: "Ontology", as_json: bool) -> None:
    _warn(ontology)
    if as_json:
        print_json(fields | {"warnings": [str(warning) for warning in ontology.warnings]})
        return
    for name, value in fields.items():
        if isinstance(value, list | tuple):
            value = "; ".join(value[:_LISTED]) + (f"; and {len(value) - _LISTED} more" if value[_LISTED:] else "")
        if value != "":
            print_text(f"{name.replace('_', ' ')}: {round(value, 3) if isinstance(value, float) else value}")


def _warn(ontology: "Ontology") -> None:
    for warning in ontology.warnings:
        typer.echo(f"warning: {''.join(filter(str.isprintable, str(warning)))}", err=True)
