"""A question answered by tick boxes, buttons or keys. The choice goes as plain words, which are known again exactly."""

from itertools import combinations

from ontovox.api.events import Reply
from ontovox.api.overhearing import with_alarms
from ontovox.catalogue import say
from ontovox.dialogue.games import AskSeveral, Game
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Overheard, Reading
from ontovox.prompts.phrasing import Phrasing, listed
from ontovox.prompts.wording import Wording

_ENDINGS = tuple(say(key, things="") for key in ("ticked.some", "ticked.all"))


def options(phrasing: Phrasing, game: Game) -> list[str]:
    """The findings as the question lists them. Empty if it is no such list, or if two choices would read alike."""
    if not (isinstance(game, AskSeveral) and game.is_of_findings):
        return []
    names = [phrasing.indefinite(name) for name in game.items]
    return names if len(choices(names)) == 2 ** len(names) - 1 else []


def choices(names: list[str]) -> dict[str, tuple[int, ...]]:
    """The words for each way of ticking, with the places ticked."""
    ways = (places for count in range(len(names)) for places in combinations(range(len(names)), count + 1))
    return {words_for(names, places): places for places in ways}


def words_for(names: list[str], places: tuple[int, ...]) -> str:
    things = listed([name for place, name in enumerate(names) if place in places])
    return say("ticked.all" if len(set(places)) == len(names) else "ticked.some", things=things[0].upper() + things[1:])


def read_ticks(model: DomainModel, wording: Wording, state: State, said: Reply, overheard: Overheard) -> Reading | None:
    """No pattern is consulted, so that it makes no difference what words an author has put in a label."""
    if not isinstance(said, str):
        return None
    ticked = _ticked(model, wording.phrasing, state.game, said) or wording.options.read(state, said)
    if ticked and overheard.alarms:
        return with_alarms(model, said, ticked, overheard._replace(rest=said), lambda _: ticked)
    return ticked


def _ticked(model: DomainModel, phrasing: Phrasing, game: Game, said: str) -> Reading | None:
    if not (isinstance(game, AskSeveral) and said.endswith(_ENDINGS)):
        return None
    if not (places := choices(options(phrasing, game)).get(said)):
        return None
    return Reading([Claim(model.key(name), place in places) for place, name in enumerate(game.items)], text=said)
