"""Answers to the user's questions, and the statement of an outcome. All come from the plan and the ontology."""

from ontovox.dialogue.games import Amend, Ask, Clarify, Game, Identify
from ontovox.linking import DomainModel
from ontovox.plan.conditions import Selection
from ontovox.plan.decisions import Verdict
from ontovox.plan.items import ItemType
from ontovox.plan.model import Argument, Stance
from ontovox.prompts.phrasing import Phrasing, listed, sentence

MAX_EXAMPLES = 4
MAX_OPTIONS = 10
_SUPPORTING = (Stance.FOR, Stance.CONFIRMING)


def cited(argument: Argument) -> str:
    return f"{argument.because} ({argument.source})" if argument.source else argument.because


class Explanations:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model = model
        self._phrasing = phrasing

    def options(self, game: Game) -> str:
        """What can be said, to follow "You can say"."""
        if isinstance(game, Clarify) and not game.offer:
            return listed([*map(self._phrasing.bare, game.candidates[:MAX_EXAMPLES]), '"none of those"'], "or")
        if isinstance(game, Amend):
            return 'the right answer, what is wrong, or "nothing"'
        if not isinstance(game, Ask):
            return "yes or no" if isinstance(game, Clarify | Identify) else "yes, no or the right answer"
        item = self._model.item_at(game.item, game.path)
        if game.held is not None:
            answers = [item.unit, *item.units]
        elif item.is_family:
            answers = ['who it was, such as "my mother\'s sister"', "no"]
        elif item.key:
            answers = [*(kind.replace("_", " ") for kind in item.key.values[:MAX_OPTIONS]), "no"]
        elif item.type in (ItemType.FINDING, ItemType.COLLECTION):
            answers = ["yes", "no"]
        else:
            answers = [self._phrasing.value(item.path, value) for value in item.values[:MAX_OPTIONS]] or [
                self._phrasing.allowed(item) + ","
            ]
            answers += ["none"] * (item.type is ItemType.MULTIPLE)
        return listed([*answers, '"I don\'t know"'], "or")

    def meaning(self, game: Game) -> str:
        if isinstance(game, Clarify) and game.concept and not game.offer:
            return f"For example: {self._examples(game.concept)}."
        if isinstance(game, Clarify) and game.offer:
            return self.definition(game.offer)
        questions = self._model.plan.questions
        if questions and game == Ask(questions.more):
            return "You can ask another question, or say no."
        if isinstance(game, Ask) and game.item in self._model.concept_of:
            return self.definition(self._model.concept_of[game.item])
        item = self._model.item_at(game.item, game.path) if isinstance(game, Ask) else None
        if item and item.path in self._model.member_concepts:
            return self.definition(self._model.member_concepts[item.path])
        return f"You can say {self.options(game)}."

    def definition(self, concept: str) -> str:
        ontology = self._model.ontology
        name = ontology[concept].label
        parts = []
        if ontology[concept].definition:
            parts.append(sentence(f"{name}: {ontology[concept].definition}"))
        elif parents := ontology.parents(concept):
            parts.append(sentence(f"{name} is a kind of {self._phrasing.bare(parents[0])}"))
        if examples := self._examples(concept):
            parts.append(f"For example: {examples}.")
        return " ".join(parts) or f"I have no definition of {name}."

    def _examples(self, concept: str) -> str:
        """Its kinds, those that lead to the plan's items first. A limit may leave some out of the vocabulary."""
        model = self._model
        kinds = [child for child in model.ontology.children(concept) if child in model.expansion]
        kinds = [kind for kind in kinds if model.items_below(kind)] or kinds
        return listed(sorted(map(self._phrasing.bare, kinds))[:MAX_EXAMPLES], "or")

    def why(self, items: tuple[str, ...]) -> str:
        plan, asked = self._model.plan, {item.partition(".")[0] for item in items}
        parts = []
        for decision in plan.decisions():
            for candidate in decision.candidates:
                using = [a for a in candidate.arguments if not asked.isdisjoint(plan.inputs(a.when))]
                for supports, verb in ((True, "points to"), (False, "counts against")):
                    reasons = [cited(a) for a in using if (a.stance in _SUPPORTING) == supports][:MAX_EXAMPLES]
                    if reasons:
                        parts.append(f"{listed(reasons, 'or')} {verb} {candidate.label}")
        if parts:
            return f"I ask because {'; '.join(parts[:MAX_EXAMPLES])}."
        if any(task.when and not asked.isdisjoint(task.when.expression.names()) for task in plan.tasks.values()):
            return "I ask because it decides what comes next."
        return "I ask for the record; no rule depends on it."

    def outcome(self, verdict: Verdict) -> str:
        candidates = {candidate.name: candidate for candidate in verdict.decision.candidates}
        if verdict.selection is not None:
            return self._selection(verdict, verdict.selection)
        last = verdict.possible[-1]
        least = candidates.get(last or "")
        reasons = [cited(a) for a in verdict.arguments if a.candidate == last and a.stance in _SUPPORTING]
        because = f", because of {listed(reasons)}" if reasons else ""
        if len(verdict.possible) == 1:
            return f"Outcome: {least.label}{because}." if least else "None of the possible outcomes applies."

        text = self._undecided(verdict)
        if least and verdict.at_least:
            return f"{text} It is at least {least.label}{because}."
        return f"{text} It could be {listed([candidates[name].label for name in verdict.possible if name], 'or')}."

    def _undecided(self, verdict: Verdict) -> str:
        return f"Outcome: undecided. It depends on these answers: {listed([*map(self._named, verdict.missing)])}."

    def _named(self, name: str) -> str:
        if name not in self._model.all_items:
            return name.replace("_", " ")
        owner, label = self._model.items[name.partition(".")[0]], self._phrasing.bare(name)
        return f"{label} ({self._phrasing.bare(owner.name)})" if "." in name and not owner.is_family else label

    def _selection(self, verdict: Verdict, selection: Selection) -> str:
        chosen = []
        for candidate in (candidate for candidate in verdict.decision.candidates if candidate.name in selection):
            reasons = [cited(a) for a in verdict.arguments if a.candidate == candidate.name and a.stance in _SUPPORTING]
            chosen.append(f"{candidate.label}, because of {listed(reasons)}" if reasons else candidate.label)
        if selection.undecided:
            return self._undecided(verdict) + (f" Already certain: {'; '.join(chosen)}." if chosen else "")
        return f"Outcome: {'; '.join(chosen)}." if chosen else "None of the possible outcomes applies."
