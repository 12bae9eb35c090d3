"""Checks that a single-gene model names items of the kinds that it needs."""

from collections.abc import Mapping

from ontovox.errors import Problems, unknown
from ontovox.plan.condition_advice import NUMBER, TRUTH, Types
from ontovox.plan.condition_types import TypeChecker
from ontovox.plan.genes.estimates import Figure
from ontovox.plan.genes.model import Gene
from ontovox.plan.items import Item
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.members import AGE, SEX


def check_gene(gene: Gene, items: Mapping[str, Item], types: Types, problems: Problems) -> None:
    if not (AGE in items and items[AGE].is_numeric and SEX in items and set(items[SEX].values) == {FEMALE, MALE}):
        problems.error(f"a gene needs the number `{AGE}`, and `{SEX}` as a choice of {FEMALE} or {MALE}", gene.place)
    families = [name for name, item in items.items() if item.is_family]
    for name in filter(None, (gene.family, gene.unaffected)):
        if name not in families:
            problems.error(unknown("family", name, families), gene.place)
    visible = types.copy()
    is_below = False
    for name, item in items.items():
        is_below |= bool(item.derive and isinstance(item.derive.expression, Figure))
        if is_below and item.derive:
            del visible[name]
    for exclusion in gene.exclusions:
        TypeChecker(visible, problems).expect(exclusion.when.expression, TRUTH, exclusion.when.place)
    if gene.family in families and (family := types[gene.family]):
        _check_affected(gene, dict(family.members), problems)


def _check_affected(gene: Gene, own: Types, problems: Problems) -> None:
    when, entries, onset = gene.affected
    visible = own
    if entries:
        lists = {name: dict(found.members) for name, found in own.items() if found and found.members}
        if entries not in lists:
            problems.error(unknown("list", entries, lists), when.place)
            return
        own, visible = lists[entries], own | lists[entries]
    TypeChecker(visible, problems).expect(when.expression, TRUTH, when.place)
    if onset not in (numbers := [name for name, found in own.items() if found and found.kind == NUMBER]):
        problems.error(unknown("number", onset, numbers), when.place)
