"""The order of the interview: its enquiries, its display items, and the care that some answers call for."""

from itertools import groupby
from typing import Any

from ontovox.authoring.importing.enabling import Gates, among, either
from ontovox.authoring.importing.fields import Field, Names, Notes, Role, control_of, is_hidden, slug
from ontovox.catalogue import pattern, say
from ontovox.plan.templates import escaped

Task = dict[str, Any]


def is_asked(each: Field) -> bool:
    return each.role in (Role.ASKED, Role.LIST)


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) or pattern("forms.runs_on").search(text) else f"{text}."


def place_texts(root: Field, gates: Gates, notes: Notes) -> set[Field]:
    """Titles and display items become stems, or join their question. Gives those that must be said by themselves."""
    alone = set()
    for each in root.walk():
        if each.role not in (Role.SECTION, Role.SHOWN) or not each.text or is_hidden(each) or not each.parent:
            continue
        is_aside = each.role is Role.SHOWN and each.parent.has_value
        if control_of(each.source) in ("help", "flyover") or (is_aside and each.parent.role is not Role.ASKED):
            notes.add(each, "help text is not said")
        elif is_aside and gates.of(each) == gates.of(each.parent):
            each.parent.data["question"] = f"{_sentence(each.parent.data['question'])} {escaped(_sentence(each.text))}"
        elif led := _led_by(each, gates):
            for one in led:
                one.data["stem"] = f"{one.data.get('stem', '')} {escaped(_sentence(each.text))}".lstrip()
        elif each.owner:
            notes.add(each, "text that leads no question in a group that repeats is not said")
        elif each.role is Role.SHOWN:
            alone.add(each)
    return alone


def _led_by(heading: Field, gates: Gates) -> list[Field]:
    """The questions after it, until one that is sure to be asked has been passed and the options change."""
    assert heading.parent
    following = heading.walk()
    if heading.role is Role.SHOWN:
        siblings = heading.parent.children
        following = (one for later in siblings[siblings.index(heading) + 1 :] for one in (later, *later.walk()))
    led: list[Field] = []
    own = set(gates.of(heading))
    for each in following:
        if (
            led
            and each.text
            and each.role in (Role.SHOWN, Role.SECTION)
            and not (each.parent and each.parent.has_value)
        ):
            break
        if is_asked(each) and each.owner is heading.owner:
            has_changed = led and not _is_alike(each, led[-1])
            if not own <= set(gates.of(each)) or (has_changed and any(set(gates.of(one)) == own for one in led)):
                break
            led.append(each)
    return led


def _is_alike(one: Field, other: Field) -> bool:
    return one.type == other.type and 2 * len(one.values.keys() & other.values.keys()) >= len(one.values)


def tasks(root: Field, shown: set[Field], gates: Gates, names: Names) -> list[Task]:
    found: list[Task] = []
    earlier: list[str] = []  # The last text, which waits for all before it, and the enquiries since.
    steps = [each for each in root.walk() if each in shown or (is_asked(each) and not each.owner)]
    for (gate, text), run in groupby(steps, lambda each: (gates.of(each), each if each in shown else None)):
        when = {"when": condition(gate)} if gate else {}
        if text:
            after, earlier = {"after": earlier} if earlier else {}, [names.new(f"say_{slug(text.text)}")]
            found.append({"action": earlier[0], **after, **when, "say": escaped(text.text)})
        else:
            asked = [each.name for each in run]
            earlier.append(names.new(f"{'if' if gate else 'from'}_{asked[0]}"))
            found.append({"enquiry": earlier[-1], **when, "ask": asked})
    return found + _care(root, gates, names)


def condition(gate: list[str]) -> str:
    return gate[0][1:-1] if len(gate) == 1 and gate[0].startswith("(") else " and ".join(gate)


def _care(root: Field, gates: Gates, names: Names) -> list[Task]:
    """Ticking "Several days" names no emergency, so the answer itself must bring the advice."""
    asked = (each for each in root.walk() if each.role is Role.ASKED and not (each.owner or each.repeats))
    if not (tests := [[test] for each in asked if (test := _self_harm(each))]):
        return []
    advice = say("forms.self_harm_advice", services="{emergency_services}", line="{crisis_line}")
    texts = {"say": advice, "alert": say("forms.self_harm_alert")}
    return [{"action": names.new("self_harm_answer"), "trigger": condition([either(tests)]), **texts}]


def _self_harm(each: Field) -> str:
    topic, negative = pattern("forms.self_harm"), pattern("forms.negative")
    if pattern("forms.of_others").search(each.text):
        return ""
    is_the_topic = bool(topic.search(each.text))
    if each.data["type"] == "boolean":
        return each.name * is_the_topic
    positive = [
        words for words in each.values if not (negative.search(words) or pattern("forms.ignorance").search(words))
    ]
    scores = {words: option["score"] for words, option in each.values.items() if "score" in option}
    if is_the_topic and scores and not any(map(negative.search, each.values)):
        positive = [words for words in scores if scores[words] > min(scores.values())]
    chosen = [words for words in positive if is_the_topic or topic.search(words)]
    return among(each, each.name, chosen) if chosen else ""
