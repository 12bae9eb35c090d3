"""The reading of a reply that gives the item in question one value."""

from ontovox.meaning import Claim, CollectionUpdate, Expectation, MemberUpdate, Reading, Value
from ontovox.plan.items import Item


def with_value(item: Item, value: Value, expectation: Expectation, doubt: str = "") -> Reading:
    """A reading that gives the item in question a value, be it the plan's own or a member's."""
    if not (path := expectation.path) or "." not in item.path:
        return Reading([Claim(item.name, value, doubt=doubt, corrects=item.name != expectation.asked)])
    member, nested = MemberUpdate({item.name: value}, position=int(path[-2])), str(path[1]) if path[2:] else ""
    member = MemberUpdate(parts=[member], position=int(path[0])) if nested else member
    return Reading(updates=[CollectionUpdate(expectation.collection, nested, [member], doubt=doubt)])
