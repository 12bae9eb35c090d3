"""Reads the `genes` section of a plan."""

from collections.abc import Mapping
from dataclasses import replace

from ontovox.errors import OntovoxError, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.plan.conditions import Name
from ontovox.plan.genes.estimates import Figure
from ontovox.plan.genes.model import FIGURES, Affected, Curve, Exclusion, Gene, NormalCurve, Penetrance, TableCurve
from ontovox.plan.item_reader import read_condition, text_of
from ontovox.plan.items import Item
from ontovox.plan.kinship import FEMALE, MALE
from ontovox.plan.whole_families import OLDEST

REQUIRED_KEYS = ("condition", "population", "frequency", "inheritance", "penetrance", "until", "family", "affected")
GENE_KEYS = (*REQUIRED_KEYS, "unaffected", "no_figure", "note")
AFFECTED_KEYS = ("when", "in", "onset")
EXCLUSION_KEYS = ("when", "because")
COPIES_NEEDED = {"dominant": 1, "recessive": 2}


def read_gene(name: str, node: Node) -> Gene:
    fields = node.fields(GENE_KEYS, required=REQUIRED_KEYS)
    if not 0 < (frequency := fields["frequency"].number()) < 1:
        raise fields["frequency"].fail("an allele's frequency is above 0 and below 1")
    by_sex = fields["penetrance"].fields((FEMALE, MALE))
    affected = fields["affected"].fields(AFFECTED_KEYS, required=("when", "onset"))
    rules = fields["no_figure"].entries() if "no_figure" in fields else []
    exclusions = (rule.fields(EXCLUSION_KEYS, required=EXCLUSION_KEYS) for rule in rules)
    return Gene(
        name=name,
        place=node.place,
        frequency=frequency,
        copies_needed=COPIES_NEEDED[fields["inheritance"].word("inheritance", COPIES_NEEDED)],
        penetrance={sex: _read_penetrance(by_sex[sex]) if sex in by_sex else Penetrance() for sex in (FEMALE, MALE)},
        until=fields["until"].count(least=1, most=OLDEST),
        family=fields["family"].text(),
        unaffected=text_of(fields, "unaffected"),
        affected=Affected(read_condition(affected["when"]), text_of(affected, "in"), affected["onset"].text()),
        exclusions=tuple(Exclusion(read_condition(rule["when"]), rule["because"].text()) for rule in exclusions),
        condition=fields["condition"].text(),
        population=fields["population"].text(),
        note=text_of(fields, "note"),
    )


def _read_penetrance(node: Node) -> Penetrance:
    fields = node.fields(Penetrance._fields, required=Penetrance._fields)
    return Penetrance(*(_read_curve(fields[name]) for name in Penetrance._fields))


def _read_curve(node: Node) -> Curve:
    if not all(key.text()[:1].isdecimal() for key, _ in node.pairs()):
        fields = node.fields(NormalCurve._fields, required=NormalCurve._fields)
        curve = NormalCurve(*(fields[name].number() for name in NormalCurve._fields))
        if not 0 <= curve.lifetime <= 1 or curve.deviation <= 0:
            raise node.fail("`lifetime` is a chance from 0 to 1, and `deviation` is above 0")
        return curve
    points = sorted((age.count(most=OLDEST), chance.number()) for age, chance in node.pairs())
    chances = [0, *(chance for _, chance in points), 1]
    if chances != sorted(chances):
        raise node.fail("the chance of having been affected by each age is from 0 to 1, and never falls")
    return TableCurve(tuple(age for age, _ in points), tuple(chances[1:-1]))


def with_figure(item: Item, genes: Mapping[str, Gene]) -> Item:
    """The item, joined to its model if it derives one of a model's figures."""
    named = item.derive.expression if item.derive else None
    gene, _, figure = named.name.partition(".") if isinstance(named, Name) else ("", "", "")
    if not (item.derive and figure and gene in genes):
        return item
    if figure not in FIGURES:
        raise OntovoxError(unknown("figure", figure, FIGURES), item.derive.place)
    return replace(item, unit="%", derive=replace(item.derive, expression=Figure(genes[gene], figure)))
