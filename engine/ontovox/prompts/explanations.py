"""Answers to the user's questions, and the statement of an outcome. All come from the plan and the ontology."""

from ontovox.catalogue import say
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Form, Game, Identify
from ontovox.linking import DomainModel
from ontovox.linking.stems import is_scale
from ontovox.plan.conditions import Selection
from ontovox.plan.decisions import Verdict
from ontovox.plan.items import ItemType
from ontovox.plan.model import Argument, Candidate, Stance
from ontovox.prompts.phrasing import Phrasing, alternatives, listed, sentence
from ontovox.prompts.questionnaires import options_by_ear

MAX_EXAMPLES = 4
MAX_OPTIONS = 10
_OPTIONS = {Form.EVERYTHING: "options.everything", Form.VALUES: "options.values"}
_SUPPORTING = (Stance.FOR, Stance.CONFIRMING)


class Explanations:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model = model
        self._phrasing = phrasing

    def options(self, game: Game) -> str:
        """What can be said, to follow "You can say"."""
        if isinstance(game, Clarify) and not game.offer:
            return alternatives(
                [*map(self._phrasing.bare, game.candidates[:MAX_EXAMPLES]), say("options.none_of_those")]
            )
        if isinstance(game, AskSeveral) and game.form is Form.VALUES and len(game.items) == 1:
            return self.options(Ask(game.items[0]))
        if isinstance(game, AskSeveral):
            return say(_OPTIONS.get(game.form, "options.any_of"))
        if isinstance(game, Amend):
            return say("options.amend")
        if not isinstance(game, Ask):
            return say("options.yes_or_no" if isinstance(game, Clarify | Identify) else "options.confirm")
        return self._answers_to(game)

    def _answers_to(self, game: Ask) -> str:
        item = self._model.item_at(game.item, game.path)
        if is_scale(item):
            return options_by_ear(
                item, [*[say("values.none")] * (item.type is ItemType.MULTIPLE), say("options.dont_know")]
            )
        if game.held is not None:
            answers = [item.unit, *item.units]
        elif item.is_family:
            answers = [say("options.relative"), say("values.no")]
        elif item.key:
            answers = [*(kind.replace("_", " ") for kind in item.key.values[:MAX_OPTIONS]), say("values.no")]
        elif item.type in (ItemType.FINDING, ItemType.COLLECTION):
            answers = [say("values.yes"), say("values.no")]
        else:
            answers = [self._phrasing.value(item.path, value) for value in item.values[:MAX_OPTIONS]] or [
                self._phrasing.allowed(item) + ","
            ]
            answers += [say("values.none")] if item.type is ItemType.MULTIPLE else []
        own_words = (
            [say("options.own_words")] if (item.key or item).takes_any_words and (item.key or item.values) else []
        )
        return alternatives([*answers, *own_words, say("options.dont_know")])

    def meaning(self, game: Game) -> str:
        if isinstance(game, Clarify) and game.concept and not game.offer:
            return say("explain.examples", examples=self._examples(game.concept))
        if isinstance(game, Clarify) and game.offer:
            return self.definition(game.offer)
        questions = self._model.plan.questions
        if questions and game == Ask(questions.more):
            return say("options.another_question")
        if isinstance(game, Ask) and game.item in self._model.concept_of:
            return self.definition(self._model.concept_of[game.item])
        item = self._model.item_at(game.item, game.path) if isinstance(game, Ask) else None
        if item and item.path in self._model.member_concepts:
            return self.definition(self._model.member_concepts[item.path])
        return say("options.offer", options=self.options(game))

    def definition(self, concept: str) -> str:
        ontology = self._model.ontology
        name = self._phrasing.spoken.usual(concept) or ontology[concept].label
        parts = []
        if ontology[concept].definition:
            parts.append(sentence(f"{name}: {ontology[concept].definition}"))
        elif parents := ontology.parents(concept):
            parts.append(sentence(say("explain.kind_of", name=name, parent=self._phrasing.bare(parents[0]))))
        if examples := self._examples(concept):
            parts.append(say("explain.examples", examples=examples))
        return " ".join(parts) or say("explain.undefined", name=name)

    def _examples(self, concept: str) -> str:
        """Its kinds, those that lead to the plan's items first. A limit may leave some out of the vocabulary."""
        model = self._model
        kinds = [child for child in model.ontology.children(concept) if child in model.expansion]
        kinds = [kind for kind in kinds if model.items_below(kind)] or kinds
        return alternatives(sorted(map(self._phrasing.bare, kinds))[:MAX_EXAMPLES])

    def why(self, items: tuple[str, ...]) -> str:
        plan, asked = self._model.plan, {item.partition(".")[0] for item in items}
        parts = []
        for decision in plan.decisions():
            for candidate in decision.candidates:
                using = [a for a in candidate.arguments if not asked.isdisjoint(plan.inputs(a.when))]
                for supports, key in ((True, "explain.argument_for"), (False, "explain.argument_against")):
                    reasons = [self._cited(a) for a in using if (a.stance in _SUPPORTING) == supports][:MAX_EXAMPLES]
                    if reasons:
                        parts.append(say(key, reasons=alternatives(reasons), candidate=candidate.label))
        if parts:
            return say("explain.why_arguments", arguments="; ".join(parts[:MAX_EXAMPLES]))
        if any(task.when and not asked.isdisjoint(task.when.expression.names()) for task in plan.tasks.values()):
            return say("explain.why_branch")
        return say("explain.why_record")

    def outcome(self, verdict: Verdict) -> str:
        candidates = {candidate.name: candidate for candidate in verdict.decision.candidates}
        if verdict.selection is not None:
            return self._selection(verdict, verdict.selection)
        least = candidates.get(verdict.possible[-1] or "")
        if len(verdict.possible) == 1:
            return say("outcome.decided", outcome=self._argued(least, verdict)) if least else say("outcome.none")
        if least and verdict.at_least:
            return f"{self._undecided(verdict)} {say('outcome.at_least', outcome=self._argued(least, verdict))}"
        possible = alternatives([candidates[name].label for name in verdict.possible if name])
        return f"{self._undecided(verdict)} {say('outcome.possible', outcomes=possible)}"

    def _cited(self, argument: Argument) -> str:
        cite = self._model.plan.cite
        is_told = argument.source and (cite is None or argument.source in cite)
        return f"{argument.because} ({argument.source})" if is_told else argument.because

    def _argued(self, candidate: Candidate, verdict: Verdict) -> str:
        holding = (a for a in verdict.arguments if a.candidate == candidate.name and a.stance in _SUPPORTING)
        reasons = listed([*map(self._cited, holding)])
        return say("outcome.because", candidate=candidate.label, reasons=reasons) if reasons else candidate.label

    def _undecided(self, verdict: Verdict) -> str:
        return say("outcome.undecided", missing=listed([*map(self._named, verdict.missing)]))

    def _named(self, name: str) -> str:
        if name not in self._model.all_items:
            return name.replace("_", " ")
        owner, label = self._model.items[name.partition(".")[0]], self._phrasing.title(name)
        is_unclear = "." in name and bool(owner.members) and not owner.is_family
        return f"{label} ({self._phrasing.bare(owner.name)})" if is_unclear else label

    def _selection(self, verdict: Verdict, selection: Selection) -> str:
        chosen = "; ".join(
            self._argued(each, verdict) for each in verdict.decision.candidates if each.name in selection
        )
        if selection.undecided:
            return self._undecided(verdict) + (f" {say('outcome.certain', outcomes=chosen)}" if chosen else "")
        return say("outcome.decided", outcome=chosen) if chosen else say("outcome.none")
