"""Identical twins, whom CanRisk counts as one set of genes. A plan that keeps no twins may still have heard of them."""

from collections.abc import Mapping
from itertools import combinations, pairwise

from ontovox.errors import OntovoxError
from ontovox.grammar.tokens import tokenize
from ontovox.interchange.canrisk_details import Details
from ontovox.interchange.canrisk_tree import Node, Tree
from ontovox.interchange.document import Document, replies
from ontovox.interchange.family import Family, Person
from ontovox.language.lexicon.english import english
from ontovox.plan.kinship import RELATIONS
from ontovox.plan.members import IDENTICAL, UNSPECIFIED

MARKS = "123456789A"
"""One for each pair."""
OPTION = "--detail WHO.twin=WHO|no"

Pair = tuple[Node, Node]


def identical_pairs(tree: Tree, details: Details) -> tuple[list[Pair], list[str]]:
    """The pairs, and notes on how they were found."""
    given = {person: twin for (person, key), twin in details.given.items() if key == "twin"}
    given = _recorded(tree, details.family, given) | given
    node_of = {node.person.name: node for node in tree.nodes if node.person}
    node_of |= {name: tree.parent(str(RELATIONS[name].sex)) for name in ("mother", "father")}
    pairs: list[Pair] = []
    for person, twin in given.items():
        if twin != "no":
            one, other = node_of.get(person.name), node_of.get(twin)
            if not (one and other and _may_be_identical(one, other)):
                raise OntovoxError(
                    f"{person.name} and {twin} cannot be identical twins, who have one sex, one birth year and the "
                    "same parents, and are both in the file"
                )
            pairs += [(one, other)] * ((other, one) not in pairs)
    if len({node for pair in pairs for node in pair}) < 2 * len(pairs) or len(pairs) > len(MARKS):
        raise OntovoxError(f"CanRisk takes {len(MARKS)} pairs of identical twins, and no identical triplets")
    if not (given or any(person.twin for person in details.family.everyone)):
        return _as_said(tree, details.family.document)
    return pairs, _of_no_stated_kind(details.family, given)


def _of_no_stated_kind(family: Family, given: Mapping[Person, str]) -> list[str]:
    names = ", ".join(person.name for person in family.everyone if person.twin == UNSPECIFIED and person not in given)
    return [f"Twins of no stated kind are written as not identical ({OPTION}): {names}."] if names else []


def _recorded(tree: Tree, family: Family, given: Mapping[Person, str]) -> dict[Person, str]:
    """The twin of each identical twin in the file, but for those who are settled at export."""
    written = {node.person for node in tree.nodes}
    partners = family.twin_of_each
    found = {}
    for person in (each for each in family.everyone if each.twin == IDENTICAL and each in written):
        other = partners.get(person)
        if person in given or other in given or person.name in given.values():
            continue
        if person.twin_of in ("mother", "father"):
            found[person] = person.twin_of
        elif not other:
            raise OntovoxError(f"{person.name} is an identical twin, and CanRisk needs to know whose: {OPTION}")
        elif other in written:
            found[person] = other.name
    return found


def _as_said(tree: Tree, document: Document) -> tuple[list[Pair], list[str]]:
    dated = [node for node in tree.nodes if node.born]
    alike = [pair for pair in combinations(dated, 2) if _may_be_identical(*pair)]
    said = tokenize(" . ".join(["", *(text for _, text in replies(document))]))
    of_twins = not {"twin", "twins"}.isdisjoint(said)
    if of_twins and any(word == "identical" and english().kind_of(before) != "not" for before, word in pairwise(said)):
        if len(alike) != 1:
            raise OntovoxError(f"identical twins were spoken of, and CanRisk needs to know who they are: {OPTION}")
        names = " and ".join(node.person.name for node in alike[0] if node.person)
        return alike, [f"Identical twins were spoken of, and {names} are written as the pair ({OPTION})."]
    return [], [f"Any twins are written as not identical ({OPTION})."] * bool(of_twins or alike)


def _may_be_identical(one: Node, other: Node) -> bool:
    are_siblings = one is not other and one.parents is not None and one.parents is other.parents
    return are_siblings and one.sex == other.sex and len({one.born, other.born} - {0}) < 2
