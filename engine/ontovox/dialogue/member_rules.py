"""The update rules for collections."""

from dataclasses import replace

from ontovox.dialogue.games import Amend, Ask, Confirm, Identify, Review
from ontovox.dialogue.identities import added_by, with_answer, with_reply
from ontovox.dialogue.own_lists import implied_by, keep_in_step
from ontovox.dialogue.rosters import Merge, new_member
from ontovox.dialogue.state import Act, Remark, State, Verify
from ontovox.dialogue.update import SURE, Update
from ontovox.dialogue.whole_families import keep_apart, with_the_rest, without_members
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, CollectionUpdate
from ontovox.plan.items import MAX_MEMBERS, Item
from ontovox.plan.members import RELATION, Member, Roster
from ontovox.plan.scopes import Path


def roster_of(state: State, name: str) -> Roster:
    """A collection as the user believes it to be, with whatever awaits their confirmation."""
    claims = state.game.claims if isinstance(state.game, Confirm) else ()
    roster = next((claim.value for claim in claims if claim.about == name), state.record.facts.get(name))
    if roster is None:
        roster = Roster()
        roster.asking = True
    return roster


def _holder(roster: Roster, path: Path) -> Roster | Member:
    found: Roster | Member = roster
    for step in path:
        found = found[step]  # type: ignore[index]
    return found


def leave_unknown(model: DomainModel, state: State, ask: Ask, source: Claim) -> Claim:
    """The claim that the answer to a question about a collection is not known."""
    roster = roster_of(state, ask.item).duplicate()
    if not ask.path and not roster:
        return source._replace(value=None)
    parent = _holder(roster, ask.path[:-1])
    asked = parent.get(str(ask.path[-1])) if isinstance(parent, Member) else roster
    if isinstance(asked, Roster):
        asked.asking, asked.unsure, asked.is_volunteered = False, True, False
    elif isinstance(parent, Member):
        name = str(ask.path[-1])
        parent[name], parent.sources[name] = None, source._replace(about=name, subject=(ask.item, *ask.path[:-1]))
    return source._replace(value=roster)


def resolve_more(update: Update) -> bool:
    """Answer "is there anyone (else)?". Yes makes room for a member, whose items are then asked."""
    game, reading, model = update.state.game, update.reading, update.model
    assert isinstance(game, Ask)
    if game.item in model.collections and model.items[game.item].rest_of and not game.path:
        return _resolve_rest(update, game)
    is_told = any(told.members for told in reading.updates if told.collection == game.item)
    if game.item not in model.collections or not reading.answer or is_told:
        return False
    item = model.item_at(game.item, game.path)
    if not item.members:
        return False
    claim = Claim(game.item, None, doubt=reading.answer_doubt, turn=update.turn, words=reading.text)
    if reading.answer is Answer.UNKNOWN:
        claim = leave_unknown(model, update.state, game, claim)
    else:
        roster = roster_of(update.state, game.item).duplicate()
        parent = _holder(roster, game.path[:-1])
        asked = parent.setdefault(item.name, Roster()) if isinstance(parent, Member) else roster
        if reading.answer is Answer.YES:
            asked.append(new_member(item))
            asked.focus, asked.asking = len(asked) - 1, bool(item.more) or not (game.path or item.mirrors)
        else:
            asked.asking = False
        claim = claim._replace(value=roster)
    _propose(update, claim, echo=False)
    return True


def _resolve_rest(update: Update, game: Ask) -> bool:
    """The rest of a family is asked for once, so any answer but a bare yes ends the question."""
    reading, state = update.reading, update.state
    is_told = any(told.members for told in reading.updates if told.collection == game.item)
    if not is_told and (
        reading.answer in (None, Answer.YES) or reading.request or any(told.members for told in reading.updates)
    ):
        return False
    claim, rest = Claim(game.item, None, turn=update.turn, words=reading.text), _rest_of(state, game.item)
    rest.is_volunteered = False
    if not is_told and (reading.answer is Answer.UNKNOWN or reading.answer_doubt):
        update.store(leave_unknown(update.model, state, game, claim))
    elif not is_told or rest:
        update.store(claim._replace(value=rest))
    return True


def _rest_of(state: State, name: str) -> Roster:
    """A copy of the rest of a family, of which nobody asks "anyone else?"."""
    rest = roster_of(state, name).duplicate()
    if rest.asking:
        rest.asking, rest.is_volunteered = False, name not in state.record.facts and state.game != Ask(name)
    return rest


def resolve_identity(update: Update) -> bool:
    """Settle whether the person just described is one already recorded."""
    game, reading = update.state.game, update.reading
    assert isinstance(game, Identify)
    item = update.model.items[game.told.collection]
    reply = next((told for told in reading.updates if told.collection == item.name), None)
    if not reading.answer and not (reply and reply.members):
        reading.updates = [told for told in reading.updates if told is not reply]
        return False
    told, source = replace(game.told, doubt=game.told.doubt or reading.answer_doubt), game.source
    if reply:
        _note(update, item, reply)
        told = with_reply(told, game.described, reply, item.members[reply.nested].key_name if reply.nested else "")
    added = game.added + (added_by(reply, game.told, update.turn, reading.text) if reply else ())
    if reading.answer is Answer.UNKNOWN:
        source = source._replace(words=f"{source.words} ... {reading.text}")
    told, is_assumed = with_answer(told, game, reading.answer)
    update.close_game()
    _take(update, told, game.base, source, not is_assumed, added)
    if is_assumed:
        update.response.remark(Act.COUNTED_AS_ONE, game.base[game.member][RELATION])
    return True


def take_updates(update: Update) -> bool:
    game = update.state.game
    settled = game.told.collection if isinstance(game, Identify) else ""
    updates = [told for told in update.reading.updates if told.collection != settled]
    # The rest of a family goes first, as its positions are those from before anybody leaves it.
    for told in sorted(updates, key=lambda told: not update.model.items[told.collection].rest_of):
        _take_update(update, told)
    for name in update.model.collections:
        if (item := update.model.items[name]).mirrors:
            keep_in_step(update, item)
        elif item.rest:
            keep_apart(update, item)
    return bool(updates)


def _take_update(update: Update, told: CollectionUpdate) -> None:
    reading, state = update.reading, update.state
    item, base = update.model.items[told.collection], roster_of(state, told.collection)
    base = _rest_of(state, item.name) if item.rest_of else base
    is_asked = isinstance(state.game, Ask) and state.game.item == item.name
    if is_asked and update.reading.answer is Answer.NO and not (item.is_family or item.mirrors):
        # "A TV, and that's all" answers "anything else?" before it is asked.
        base = base.duplicate()
        base.asking = False
    waiting = [claim for claim in update.unconfirmed if claim.about == told.collection]
    if _awaits(state, item):
        if update.answer is Answer.NO and _starts_afresh(item, told):
            base = roster_of(replace(state, game=Ask(told.collection)), told.collection)
        elif update.answer is not Answer.YES:
            told.doubt = told.doubt or "it changes something not yet confirmed"
    update.unconfirmed = [claim for claim in update.unconfirmed if claim not in waiting]
    _note(update, item, told)
    _take(update, told, base, Claim(told.collection, None, turn=update.turn, words=reading.text))


def _note(update: Update, item: Item, told: CollectionUpdate) -> None:
    """Say who was left out, and doubt the update if the verification mode checks it."""
    reading = update.reading
    for words in dict.fromkeys(told.left_out):
        update.response.remark(Act.LEFT_OUT if item.is_family or item.mirrors else Act.UNKNOWN_NAME, words)
    adaptive_check = update.verify is Verify.ADAPTIVE and (
        reading.confidence < SURE or (reading.spoken and told.has_numbers)
    )
    if adaptive_check or update.verify is Verify.EXPLICIT or item.critical:
        told.doubt = told.doubt or "the verification mode checks it"


def _starts_afresh(item: Item, told: CollectionUpdate) -> bool:
    """Whether the update that comes with a no takes the place of what was offered, and does not amend it."""
    if item.is_family or item.mirrors:
        return any(change.position is None and change.parts for change in told.members)
    return all(change.position is None for change in told.members)


def _take(
    update: Update,
    told: CollectionUpdate,
    base: Roster,
    source: Claim,
    echo: bool = True,
    added: tuple[Claim, ...] = (),
) -> None:
    state, response, item = update.state, update.response, update.model.items[told.collection]
    asked = state.game.path if isinstance(state.game, Ask) and state.game.item == item.name else ()
    whole = with_the_rest(base, roster_of(state, item.rest), update.turn) if item.rest else base
    merge = Merge(item, whole, told, source, asked, added)
    roster, base = merge.roster, Roster(member for member in base if not member.is_of_the_rest)
    closes = roster_of(state, item.name).asking and not roster.asking
    for part in dict.fromkeys(merge.out_of_range):
        response.remark(Act.OUT_OF_RANGE, part.path)
    if merge.may_be_same:
        state.agenda.insert(0, Identify(told, whole, source, *merge.may_be_same, roster, added))
    elif len(roster) > MAX_MEMBERS:
        response.remark(Act.OUT_OF_RANGE, item.path)
    elif excess := _with_family(state, item, roster).one_too_many():
        response.remark(Act.NO_ROOM, excess[RELATION])
    elif _undoes_offer(state, merge):
        if not (told.left_out or update.reading.updates[1:]):
            response.remark(Act.WITHDRAWN)
    elif roster == base and not (told.covered_sides or closes or _awaits(state, item)):
        _remark_unchanged(update, merge)
    else:
        claim = source._replace(value=roster, doubt=_queried(update, merge, base))
        _propose(update, claim, echo)
        if item.rest:
            _revise_rest(update, merge, claim)


def _with_family(state: State, item: Item, roster: Roster) -> Roster:
    return Roster([*(state.record.facts.get(item.rest_of) or ()), *roster])


def _revise_rest(update: Update, merge: Merge, claim: Claim) -> None:
    """Whoever joins the family is no longer offered as one of its rest, and whoever is cleared becomes one."""
    name, facts = merge.item.rest, update.state.record.facts
    offered = next((each for each in update.unconfirmed if each.about == name), None)
    cleared = [member for member in merge.cleared if member.kin]
    if not (offered or cleared):
        return
    rest = without_members(offered.value if offered else _rest_of(update.state, name), merge.roster)
    rest.extend(cleared)
    update.unconfirmed = [each for each in update.unconfirmed if each is not offered]
    if rest.without(facts.get(name) or []) or (offered and rest == offered.value):
        _propose(update, (offered or claim)._replace(about=name, value=rest), echo=True)


def _undoes_offer(state: State, merge: Merge) -> bool:
    """Whether the only person on offer has turned out not to count, or the change on offer has been changed back."""
    is_of_people = merge.item.is_family or bool(merge.item.mirrors)
    is_changed = merge.removes or merge.overwrites
    return is_of_people and is_changed and merge.roster == (state.record.facts.get(merge.item.name) or [])


def _remark_unchanged(update: Update, merge: Merge) -> None:
    if merge.told.left_out or merge.out_of_range:
        return
    if merge.item.is_family and _wants_a_change(update):
        named = (merge.roster[change.position] for change in merge.told.members if change.position is not None)
        update.response.remarks.append(Remark(Act.NAME_THE_MEMBER, merge.item.name, next(named, None)))
        update.state.agenda.append(Amend())
    elif merge.told.again:
        update.response.remark(Act.ALREADY_LISTED, merge.told.again)
    elif not (update.reading.updates[1:] or update.reading.claims):
        update.response.remark(Act.NOTHING_NEW)


def _queried(update: Update, merge: Merge, base: Roster) -> str:
    """Queries any member that the plan calls impossible. Gives the reason to confirm the change, if there is one."""
    item, roster, told, facts = merge.item, merge.roster, merge.told, update.state.record.facts
    queries = _impossible(update.model, item, [member for member in roster if member not in base])
    for query in queries:
        update.response.remark(Act.QUERY, query)
    if told.doubt and (roster != base or _awaits(update.state, item)):
        return told.doubt
    overwrites = merge.removes or (merge.overwrites and not told.corrects)
    contradicts = any(facts.get(name) is False for name in implied_by(update.model, item, roster))
    return "it conflicts" if queries or overwrites or contradicts else ""


def _wants_a_change(update: Update) -> bool:
    game, reading = update.state.game, update.reading
    refused = isinstance(game, Amend) or (isinstance(game, Review) and reading.answer is Answer.NO)
    return refused and not reading.claims


def _awaits(state: State, item: Item) -> bool:
    return isinstance(state.game, Confirm) and any(claim.about == item.name for claim in state.game.claims)


def _impossible(model: DomainModel, item: Item, members: list[Member]) -> list[str]:
    scopes = [model.enactor.scopes.of_member(item, member) for member in members] if item.impossible else []
    return [rule.say for rule in item.impossible if any(rule.when.expression.evaluate(scope) for scope in scopes)]


def _propose(update: Update, claim: Claim, echo: bool) -> None:
    if claim.doubt:
        update.unconfirmed.append(claim)
        return
    before = update.state.record.facts.get(claim.about) or []
    if echo and update.echoes and (changed := claim.value.without(before)):
        update.state.echo.append(claim._replace(value=changed))
    update.store(claim)
