"""Words the read-back. In a brief interview it is in parts, so that what is present stands out."""

from ontovox.catalogue import say
from ontovox.dialogue.selection import read_back
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import Pace
from ontovox.prompts.phrasing import Phrasing, listed, sentence


def review(model: DomainModel, phrasing: Phrasing, state: State) -> str:
    facts = read_back(state)
    if state.pace is Pace.STEPWISE:
        return say("ask.review", record=phrasing.record(facts))
    named = [name for name in model.concept_of if name in facts and name not in model.unspoken]
    named = [name for name in named if model.items[name].concept or model.items[name].label]
    present = [name for name in named if facts[name] or (facts[name] is False and model.items[name].denial)]
    absent = [name for name in named if facts[name] is False and name not in present]
    unknown = [name for name in named if facts[name] is None]
    parts = {
        "read_back.present": [
            phrasing.brief(name, facts[name]) for name in present if facts[name] or model.items[name].of
        ],
        "read_back.absent": [phrasing.bare(name) for name in absent],
        "read_back.unknown": [phrasing.bare(name) for name in unknown],
    }
    listed_apart = {*absent, *unknown, *(name for name in present if facts[name] or model.items[name].of)}
    rest = phrasing.record({name: value for name, value in facts.items() if name not in listed_apart})
    sentences = [rest and sentence(rest), *(say(key, things=listed(things)) for key, things in parts.items() if things)]
    return say("read_back.whole", parts=" ".join(filter(None, sentences)))
