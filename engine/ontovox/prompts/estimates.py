"""Words a single-gene model's estimate as so many in a hundred, beside the usual risk."""

import math

from ontovox.catalogue import say
from ontovox.dialogue.games import Close, Review
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.conditions import Scope, bounds
from ontovox.plan.enactment import Progress
from ontovox.plan.genes.estimates import Withheld, estimate
from ontovox.plan.genes.model import RISK, USUAL_RISK, Gene
from ontovox.prompts.phrasing import Phrasing, listed


def in_a_hundred(per_cent: Value, exact: str = "estimate.about") -> str:
    low, high = (math.floor(end + 0.5) for end in bounds(per_cent))
    if not high:
        return say("estimate.under_one")
    return say(exact if low == high else "estimate.between" if low else "estimate.up_to", low=low, high=high)


class Estimates:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model, self._phrasing = model, phrasing

    def closing(self, progress: Progress) -> list[str]:
        """Nothing while questions remain."""
        genes = () if progress.open_items else self._model.plan.genes.values()
        return [self._statement(gene, progress.scope) for gene in genes]

    def when_asked(self, state: State) -> str:
        """Only at the read-back is nothing left to hear or to confirm."""
        genes, progress = self._model.plan.genes.values(), state.progress
        if not genes:
            return say("estimate.no_model")
        if isinstance(state.game, Close):
            return ""
        if isinstance(state.game, Review) and not progress.open_items:
            return " ".join([say("estimate.so_far"), *self.closing(progress)])
        found = [estimate(gene, progress.scope) for gene in genes]
        if all(isinstance(each, Withheld) and each.because for each in found):
            return " ".join([*(self._statement(gene, progress.scope) for gene in genes), say("estimate.advice_later")])
        return say("estimate.later")

    def _statement(self, gene: Gene, scope: Scope) -> str:
        found = estimate(gene, scope)
        if isinstance(found, Withheld):
            missing = listed(list(dict.fromkeys(map(self._named, found.missing))))
            because = found.because or say("estimate.missing" if missing else "estimate.unfitting", missing=missing)
        elif (risk := found.figure(RISK)) is None:
            because = say("estimate.too_old", until=gene.until)
        else:
            usual = in_a_hundred(found.figure(USUAL_RISK), "estimate.plain")
            return self._phrasing.say(
                "estimate.risk",
                condition=gene.condition,
                until=gene.until,
                risk=in_a_hundred(risk),
                usual=usual,
                population=gene.population,
            )
        return self._phrasing.say("estimate.withheld", condition=gene.condition, because=because)

    def _named(self, path: str) -> str:
        item = self._model.all_items.get(path)
        name = self._phrasing.bare(path) if item else path.rpartition(".")[2].replace("_", " ")
        return say("estimate.all_of", name=name) if item and item.members else name
