"""Identical twins, whom CanRisk counts as one set of genes. No item records them, but the user may have said so."""

from itertools import combinations, pairwise

from ontovox.errors import OntovoxError
from ontovox.grammar.tokens import tokenize
from ontovox.interchange.canrisk_details import Details
from ontovox.interchange.canrisk_tree import Node, Tree
from ontovox.interchange.document import Document
from ontovox.language.lexicon.english import english
from ontovox.plan.kinship import RELATIONS

MARKS = "123456789A"
"""One for each pair."""
OPTION = "--detail WHO.twin=WHO|no"

Pair = tuple[Node, Node]


def identical_pairs(tree: Tree, details: Details) -> tuple[list[Pair], list[str]]:
    """The pairs, and notes on how they were found."""
    given = {person: twin for (person, key), twin in details.given.items() if key == "twin"}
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
    return (pairs, []) if given else _as_said(tree, details.family.document)


def _as_said(tree: Tree, document: Document) -> tuple[list[Pair], list[str]]:
    dated = [node for node in tree.nodes if node.born]
    alike = [pair for pair in combinations(dated, 2) if _may_be_identical(*pair)]
    said = _user_words(document)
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


def _user_words(document: Document) -> list[str]:
    lines = document["transcript"] if isinstance(document.get("transcript"), list) else []
    replies = (line for line in lines if isinstance(line, dict) and line.get("speaker") == "user")
    return tokenize(" . ".join(["", *(str(line.get("heard") or line.get("text") or "") for line in replies)]))
