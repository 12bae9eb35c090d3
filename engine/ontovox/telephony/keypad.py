"""What a telephone's keys mean at one turn. Keys become the words that a caller could have typed."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice, takewhile

from ontovox.api import ticks
from ontovox.api.dialogue import Dialogue
from ontovox.catalogue import pattern, say, table
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Form
from ontovox.dialogue.member_rules import roster_of
from ontovox.grammar.parsing import derive
from ontovox.grammar.tree import Grammar, Header, Node, Reference, Words, choice, repeat, sequence
from ontovox.linking.stems import is_scale
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import Member
from ontovox.prompts.options import BETWEEN
from ontovox.prompts.phrasing import Phrasing, alternatives
from ontovox.telephony import numbered

MAX_OPTIONS = 30
"""A longer list is not read out, and must be answered by voice."""
MAX_DIGITS = 20
NOT_KNOWN, _YES, _NO = say("keyed.dont_know"), say("values.yes"), say("values.no")
_STARS = {"**": NOT_KNOWN}
_GIVEN_IN_TWO_PARTS = table("keypad.star_between")
_OPEN_QUESTION = pattern("keypad.open_question")
_DIGIT, _STAR = Reference("keypad_digit"), Words(("*",))
_DIGITS = repeat(_DIGIT, 1, MAX_DIGITS)


@dataclass(frozen=True)
class Keypad:
    hint: str
    """Tells the caller what to press."""
    menu: Mapping[str, str]
    """The words that some keys stand for."""
    entry: Node | None = None
    """What else may be keyed, as a value of `item`."""
    item: Item | None = field(default=None, repr=False)
    lead_in: str = ""
    """Goes before a number that could otherwise be another item's."""
    listed: list[str] = field(default_factory=list)
    """The findings of which any may be keyed together."""
    measures: tuple[Item, ...] = ()
    """The details that are keyed in a row, with star between."""
    bands: Mapping[str, numbered.Span] = field(default_factory=dict)
    """The options that are chosen by keying any number within them."""

    @property
    def grammar(self) -> Grammar:
        offered: list[Node] = [Words(tuple(keys)) for keys in self.menu]
        rules = {"keypad": choice([*offered, self.entry] if self.entry else offered)}
        if self.entry:
            rules[_DIGIT.rule] = choice(Words((digit,)) for digit in "0123456789")
        return Grammar("keypad", "keypad", rules, header=Header(mode="dtmf"))

    def words(self, pressed: str) -> str | None:
        """None if the keys mean nothing here. Platforms differ in whether they put spaces between keys."""
        keys = "".join(pressed.split()).removesuffix("#")
        if keys in self.menu:
            return self.menu[keys]
        if not (re.fullmatch(r"[0-9*]{1,90}", keys) and derive(self.grammar, keys)):
            return None
        if self.bands:
            return next((option for option, (low, high) in self.bands.items() if low <= int(keys) <= high), None)
        if self.measures:
            given = zip(self.measures, map(int, keys.split("*")), strict=False)
            return ", ".join(f"{item.detail} {number} {item.unit}".rstrip() for item, number in given)
        if not self.item:
            return ticks.words_for(self.listed, tuple(int(key) - 1 for key in keys))
        if self.item.type is ItemType.MULTIPLE:
            return BETWEEN.join(self.menu[key] for key in dict.fromkeys(keys.split("*") if "*" in keys else keys))
        if self.item.type is ItemType.DATE:
            return _date(keys)
        return self.lead_in + _number(self.item, keys) if self.item.is_numeric else keys


def keypad_for(dialogue: Dialogue) -> Keypad | None:
    """None where the answer can only be spoken."""
    model, game, phrasing = dialogue.model, dialogue.manager.state.game, dialogue.wording.phrasing
    if isinstance(game, Amend):
        names = [name for name in dialogue.expectation.items if name in model.items and name not in model.collections]
        changes = _member_changes(dialogue)
        changes = dict(islice(changes.items(), max(MAX_OPTIONS - len(names), 0)))
        return _menu(
            [*(dialogue.turn.options or map(phrasing.bare, names)), *changes], say("keyed.start_again"), changes
        )
    if isinstance(game, Clarify) and not game.offer:
        return _menu([*map(phrasing.bare, game.candidates), say("keyed.none_of_those")])
    if isinstance(game, Confirm) and game.by_repeating:
        return _said_again([model.items[claim.about] for claim in game.claims], phrasing.bare)
    if isinstance(game, AskSeveral):
        return _of_several(dialogue, game)
    if not isinstance(game, Ask):
        return _menu([_YES, _NO], zero=NOT_KNOWN if isinstance(game, Clarify) else "")
    return _of_one(dialogue, game)


def _of_one(dialogue: Dialogue, game: Ask) -> Keypad | None:
    item, phrasing = dialogue.model.item_at(game.item, game.path), dialogue.wording.phrasing
    if game.held is not None:
        return _menu([item.unit, *item.units])
    if item.type is ItemType.QUANTITY:
        # Keys have no way to give its unit.
        return Keypad(f"{say('call.no_keys')} {say('keypad.stars_if_unknown')}", _STARS)
    if item.grammar or item.type is ItemType.TEXT:
        return None
    if item.members and _is_open(dialogue, game):
        return _menu([_YES, _NO], purposes={_YES: say("keypad.to_add_one"), _NO: say("keypad.for_none")})
    if item.type in (ItemType.FINDING, ItemType.COLLECTION):
        return _menu([_YES, _NO])
    if item.values:
        keypad = _choices(item, [*dialogue.turn.options] or [phrasing.value(item.path, each) for each in item.values])
        return (
            replace(keypad, hint=f"{keypad.hint} {say('keypad.unlisted')}")
            if keypad and item.takes_unlisted
            else keypad
        )
    return _entry(item)


def _of_several(dialogue: Dialogue, game: AskSeveral) -> Keypad | None:
    """At a list, 1 and 2 stay yes and no, or a no pressed from habit would record the second finding."""
    phrasing, skip = dialogue.wording.phrasing, say("keyed.skip")
    if game.form is Form.EVERYTHING:
        return _menu([skip], zero="", purposes={skip: say("keypad.to_begin")})
    if game.form is Form.ANY:
        return _menu([_YES, _NO])
    if game.form is Form.VALUES:
        items = [dialogue.model.items[name] for name in game.items]
        measures = tuple(takewhile(lambda item: item.detail_of and item.is_numeric, items))
        return _in_a_row(measures) if measures else _first_value(items[0], phrasing)
    if not (names := ticks.options(phrasing, game)) or not (keypad := _menu([*names, say("keyed.none_of_those")])):
        return None
    singly = {str(place + 1): ticks.words_for(names, (place,)) for place in range(len(names))}
    return Keypad(f"{keypad.hint} {say('keypad.several')}", {**keypad.menu, **singly}, _some_of(names), listed=names)


def _first_value(item: Item, phrasing: Phrasing) -> Keypad | None:
    """The rest are asked next. Each entry names the item, so that not knowing it says nothing of them."""
    name = item.detail or phrasing.bare(item.name)
    keypad = (
        _choices(item, [phrasing.value(item.path, value) for value in item.values]) if item.values else _entry(item)
    )
    if not keypad:
        return None
    lead_in, unknown = say("keyed.named", name=name), say("keyed.dont_know_one", name=name)
    menu = {keys: unknown if words == NOT_KNOWN else lead_in + words for keys, words in keypad.menu.items()}
    return replace(keypad, hint=f"{say('keypad.start_with', name=name)} {keypad.hint}", menu=menu, lead_in=lead_in)


def _in_a_row(measures: tuple[Item, ...]) -> Keypad:
    """A finding's details are asked for only twice, which would not reach them all one by one."""
    names = (say("keypad.in_unit", name=each.detail, unit=each.unit) if each.unit else each.detail for each in measures)
    hint = f"{say('keypad.key_in', names=say('keypad.then_star').join(names))} {say('keypad.stars_if_unknown')}"
    entry = sequence([_DIGITS, *[repeat(sequence([_STAR, _DIGITS]), 0, 1)] * (len(measures) - 1)])
    return Keypad(hint, _STARS, entry, measures=measures)


def _some_of(offered: list[str]) -> Node:
    return repeat(choice(Words((str(key + 1),)) for key in range(len(offered))), 2, max(len(offered), 2))


def _is_open(dialogue: Dialogue, ask: Ask) -> bool:
    """Whether a collection's question asks what its members are, and not whether there are any."""
    item, roster = dialogue.model.items[ask.item], roster_of(dialogue.manager.state, ask.item)
    last = re.split(r"[.?!] ", dialogue.wording.members.question(item, roster, ask.path))[-1]
    return bool(_OPEN_QUESTION.match(last))


def _member_changes(dialogue: Dialogue) -> dict[str, str]:
    """What a caller could say to change a list of things, and how each is offered. A wrong member is entered anew."""
    members, removals, additions = dialogue.wording.members, [], []
    for name in dialogue.model.collections:
        item, roster = dialogue.model.items[name], roster_of(dialogue.manager.state, name)
        if item.is_family or not item.key or name not in dialogue.expectation.items:
            continue
        for position in (position for position, member in enumerate(roster) if member.get(item.key.name)):
            removals.append(say("keyed.remove", member=members.distinct_name(item, roster, position)))
        # An open choice names a member, so there is only one of each.
        named = {member.get(item.key.name) for member in roster} if item.key.takes_unlisted else set()
        for value in (value for value in item.key.values if value not in named):
            additions.append(say("keyed.add", member=members.indefinite(item, Member({item.key.name: value}))))
    return {words: say("keypad.to_do", action=words) for words in removals + additions}


def _menu(options: Iterable[str], zero: str = NOT_KNOWN, purposes: Mapping[str, str] | None = None) -> Keypad | None:
    menu = {str(number): option for number, option in enumerate(options, 1)}
    if len(menu) > MAX_OPTIONS:
        return None
    purposes = {option: say("keypad.for_option", option=option) for option in menu.values()} | dict(purposes or {})
    offers = [f"{keys} {purposes[option]}" for keys, option in menu.items()]
    if zero:
        offers.append(f"0 {say('keypad.if_unknown') if zero == NOT_KNOWN else say('keypad.to_do', action=zero)}")
    *rest, last = offers
    hint = say("keypad.press_one_of", rest=", ".join(rest), last=last) if rest else say("keypad.press", offer=last)
    return Keypad(f"{hint} {say('keypad.then_hash')}" if len(menu) > 9 else hint, menu | ({"0": zero} if zero else {}))


def _choices(item: Item, options: list[str]) -> Keypad | None:
    if item.type is ItemType.MULTIPLE:
        return _several_choices(item, options)
    if (first := numbered.first_key(options)) is not None:
        return _points({str(key): option for key, option in enumerate(options, first)})
    if bands := numbered.spans(options):
        return Keypad(f"{say('keypad.key_number')} {say('keypad.stars_if_unknown')}", _STARS, _DIGITS, bands=bands)
    # 1 is yes and 2 is no at every other question, whichever way round a form prints them.
    options = (
        sorted(options, key=lambda option: {_YES: 0, _NO: 1}.get(option.casefold(), 2))
        if _has_yes_and_no(options)
        else options
    )
    return _spelt_out(options) if is_scale(item) else _menu(options)


def _spelt_out(options: list[str]) -> Keypad | None:
    """A sentence for each key, since "press 3 for 2 to 4 times, 4 for…" cannot be followed by ear."""
    if not (keypad := _menu(options)):
        return None
    offers = [*_offers(dict(islice(keypad.menu.items(), len(options)))), say("keypad.unknown_press", keys=0)]
    return replace(keypad, hint=" ".join(offers + [say("keypad.then_hash")] * (len(options) > 9)))


def _has_yes_and_no(options: list[str]) -> bool:
    return {_YES, _NO} <= set(map(str.casefold, options))


def _offers(menu: Mapping[str, str]) -> list[str]:
    return [say("keypad.for_press", option=option.removesuffix("."), keys=keys) for keys, option in menu.items()]


def _points(menu: dict[str, str]) -> Keypad:
    """0 may be one of them, so it never stands for not knowing."""
    low, *_, high = menu
    worded = _offers({keys: option for keys, option in menu.items() if option != keys})
    hint = [say("keypad.key_point", low=low, high=high), *worded, *[say("keypad.then_hash")] * (len(high) > 1)]
    return Keypad(" ".join([*hint, say("keypad.stars_if_unknown")]), menu | _STARS)


def _several_choices(item: Item, options: list[str]) -> Keypad | None:
    has_own_none = any(map(pattern("scales.own_none").match, options))
    if not (keypad := _menu(options if has_own_none else [*options, say("values.none")])):
        return None
    if len(options) < 9:
        return Keypad(f"{keypad.hint} {say('keypad.several')}", keypad.menu, _some_of(options), item)
    # Without a star between, 12 could be either one choice or two.
    key = choice(Words(tuple(str(place + 1))) for place in range(len(options)))
    hint = f"{keypad.hint.removesuffix(say('keypad.then_hash'))}{say('keypad.several_with_star')}"
    return Keypad(hint, keypad.menu, sequence([key, repeat(sequence([_STAR, key]), 1, len(options) - 1)]), item)


def _said_again(items: list[Item], name_of: Callable[[str], str]) -> Keypad:
    """No key is yes or no, since 1 and 2 are numbers too. One number or pair is keyed, and the rest are asked next."""
    lower = {item.over for item in items}
    first, *others = (item for item in items if item.name not in lower)
    if not others:
        return _entry(first)
    keypad, name = _entry(first), name_of(first.name)
    return replace(
        keypad, hint=f"{say('keypad.start_with', name=name)} {keypad.hint}", lead_in=say("keyed.named", name=name)
    )


def _entry(item: Item) -> Keypad:
    if item.type is ItemType.DATE:
        hint, entry = say("keypad.key_date"), repeat(_DIGIT, 8, 8)
    elif not item.is_numeric:
        hint, entry = say("keypad.key_digits"), _DIGITS
    elif star := _meaning_of_star(item):
        hint = say("keypad.key_number_with_star", meaning=star)
        entry = sequence([_DIGITS, repeat(sequence([_STAR, _DIGITS]), 0, 1)])
    else:
        hint, entry = say("keypad.key_number"), _DIGITS
    if item.type in (ItemType.PIN, ItemType.DIGITS):
        return Keypad(hint, {}, entry, item)
    return Keypad(f"{hint} {say('keypad.stars_if_unknown')}", _STARS, entry, item)


def _two_part_unit(item: Item) -> str:
    return next((unit for unit in (item.unit, *item.units) if unit in _GIVEN_IN_TWO_PARTS), "")


def _meaning_of_star(item: Item) -> str:
    if item.over:
        return say("keypad.star_over")
    if item.type is not ItemType.NUMBER:
        return ""
    unit = _two_part_unit(item)
    between = [_GIVEN_IN_TWO_PARTS[unit]] if unit else []
    return alternatives(between if unit and unit == item.unit else [say("keypad.star_point"), *between])


def _number(item: Item, keys: str) -> str:
    first, star, second = keys.partition("*")
    whole = int(first)
    if not star:
        return str(whole)
    if item.over:
        return say("keyed.pair", upper=whole, lower=int(second))
    unit = _two_part_unit(item)
    if not unit:
        return f"{whole}.{second}"
    # "12*6" is twelve stone six and never 12.6 stone, so it may not go as a bare number that could be taken so.
    if unit == item.unit or (item.admits(whole * item.units[unit]) and not item.admits(whole)):
        return f"{whole} {unit} {int(second)}"
    return f"{whole}.{second} {item.unit if item.admits(whole * item.units[unit]) else ''}".rstrip()


def _date(keys: str) -> str | None:
    try:
        day = date(int(keys[4:]), int(keys[2:4]), int(keys[:2]))
    except ValueError:
        return None
    return day.isoformat()
