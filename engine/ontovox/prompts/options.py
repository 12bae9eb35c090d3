"""The options of a question that is answered by picking. A button or a key sends an option's own words."""

from ontovox.dialogue.games import Amend, Ask, Game
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.linking.stems import points_of
from ontovox.meaning import Claim, CollectionUpdate, MemberUpdate, Reading, Value
from ontovox.plan.items import Item, ItemType
from ontovox.prompts.phrasing import Phrasing, capitalised

MOST_OFFERED = 60
"""A longer list is quicker to answer in words."""
BETWEEN = "; "
"""Joins the options that were picked together."""


class Options:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model, self._phrasing = model, phrasing
        self._of_item: dict[str, dict[str, Value]] = {}

    def on_offer(self, state: State) -> dict[str, Value]:
        """The words of each option, with the value that it stands for."""
        if isinstance(game := state.game, Amend):
            return self._to_change(game, state)
        if not isinstance(game, Ask) or self._model.plan.questions:
            return {}
        item = self._item(game)
        if game.held is not None:
            return {unit: unit for unit in (item.unit, *item.units)}
        if item.path not in self._of_item:
            self._of_item[item.path] = self._of(item)
        offered = self._of_item[item.path]
        return {words: value for words, value in offered.items() if value in game.among} if game.among else offered

    def _to_change(self, game: Amend, state: State) -> dict[str, Value]:
        """A questionnaire's items have no names that a user could think of."""
        model, phrasing, facts = self._model, self._phrasing, state.record.facts
        names = [name for name in game.among or model.items if name in facts and name not in model.unspoken]
        if not any(map(phrasing.is_nameless, names)):
            return {}
        topics = {capitalised(phrasing.topic(name)): name for name in names if name not in model.collections}
        return topics if len(topics) <= MOST_OFFERED else {}

    def takes_several(self, game: Game) -> bool:
        return isinstance(game, Ask) and self._item(game).type is ItemType.MULTIPLE

    def _item(self, game: Ask) -> Item:
        return self._model.item_at(game.item, game.path) if game.path else self._model.items[game.item]

    def _of(self, item: Item) -> dict[str, Value]:
        if item.grammar or len(item.values) > MOST_OFFERED:
            return {}
        if not item.values:
            return {point: int(point) for point in points_of(item)}
        named = {self._phrasing.value(item.path, value): value for value in item.values}
        return named if len(named) == len(item.values) else {value: value for value in item.values}

    def read(self, state: State, said: str) -> Reading | None:
        """An option's exact words choose it, even "Skip" or "No, never". Concepts are left to the patterns."""
        game, offered = state.game, self.on_offer(state)
        if isinstance(game, Amend) and said in offered:
            return Reading(named=[self._model.key(offered[said])], text=said)
        if not (offered and isinstance(game, Ask) and game.held is None):
            return None
        item = self._item(game)
        if item.type is ItemType.MULTIPLE:
            picked = _picked(said, list(offered))
            value = item.selection(offered[words] for words in picked) if picked else None
        else:
            value = None if item.value_concepts or item.table else offered.get(said)
        if value is None:
            return None
        if not game.path:
            return Reading([Claim(item.name, value)], text=said)
        if game.path[2:] or self._model.items[game.item].is_family:
            return None
        member = MemberUpdate({item.name: value}, position=int(game.path[0]))
        return Reading(updates=[CollectionUpdate(game.item, members=[member])], text=said)


def _picked(said: str, options: list[str]) -> list[str]:
    """Empty unless the words are nothing but options."""
    picked, rest, longest_first = [], said + BETWEEN, sorted(options, key=len, reverse=True)
    while option := next(
        (each for each in longest_first if each not in picked and rest.startswith(each + BETWEEN)), ""
    ):
        picked.append(option)
        rest = rest.removeprefix(option + BETWEEN)
    return [] if rest else picked
