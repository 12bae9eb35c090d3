"""Decides which parts of the body a sensation is said to be in."""

from collections.abc import Iterator

from ontovox.language.lexicon.expressions import FINE, LOCATING, Found, Row


def parts_in(row: Row, found: list[Found]) -> list[Found]:
    """The longest names of parts, outside idioms such as "the left hand side"."""
    parts = [each for each in dict.fromkeys(found) if each.section == "part" and not each.is_denied]
    parts += [each for each in found if each.section == "listed" and any(_are_joined(row, each, p) for p in parts)]
    parts.sort(key=lambda part: part.start)
    wider = [each.positions for each in found if each.section in ("part", "idioms")]
    return [part for part in parts if not any(part.positions < other for other in wider)]


def _are_joined(row: Row, one: Found, other: Found) -> bool:
    return row.kinds[min(one.end, other.end) : max(one.start, other.start)] in (["and"], ["or"])


def beside(row: Row, sensation: Found, parts: list[Found]) -> Iterator[tuple[list[Found], tuple[range, ...]]]:
    """The parts that follow a sensation, or else those that come before it, and the words of the whole."""
    for step in (1, -1):
        for part in parts[::step]:
            first, second = (sensation, part)[::step]
            reached = dict(row.onward(first.end, *[LOCATING] * (step == 1)))
            if second.start not in reached or (step == 1 and _starts_anew(row, first, second)):
                continue
            sites = _listed_with(row, part, parts, step)
            start, end = min(first.start, sites[-1].start), max(second.end, sites[-1].end)
            negator = reached[second.start]
            yield sites, (range(start, negator.start), range(negator.stop, end)) if negator else (range(start, end),)
            return


def _starts_anew(row: Row, sensation: Found, part: Found) -> bool:
    """The part in "it hurts, my nose is blocked" is not where it hurts."""
    between = range(sensation.end, part.start + 1)
    is_located = any(row.kinds[at] in ("in", "near") for at in between)
    return not is_located and any(row.kinds[at] in ("comma", "who", "who_is", "verb", "it_is") for at in between)


def _listed_with(row: Row, part: Found, parts: list[Found], step: int) -> list[Found]:
    sites = [part]
    for other in parts[parts.index(part) :: step][1:]:
        first, second = (sites[-1], other)[::step]
        kinds = set(row.kinds[first.end : second.start])
        is_subject = step == 1 and row.kinds[other.end : other.end + 1] not in (
            [],
            ["stop"],
            ["comma"],
            ["and"],
            ["or"],
        )
        is_object = step == -1 and not {"in", "near"}.isdisjoint(row.kinds[max(other.start - 3, 0) : other.start])
        is_joined = not kinds.isdisjoint(("and", "or")) and kinds <= {"and", "or", "the", "in", "comma", "describing"}
        if is_object or not is_joined or (is_subject and row.kinds[other.end] not in ("filler", "in", "so", "but")):
            break
        sites.append(other)
    return sites


def reaches(row: Row, sensation: Found, part: Found) -> bool:
    """Whether a gap leads from one to the other, and to a part that is given as a place."""
    if part.start < sensation.start:
        return sensation.start in row.across(part.end)
    is_place = not {"in", "near"}.isdisjoint(row.kinds[max(part.start - 3, sensation.end) : part.start])
    return is_place and part.start in row.across(sensation.end)


def goes_on_from(row: Row, sensation: Found, statement: Found, part: Found) -> bool:
    """Whether the part is also the subject of a second sensation: "my throat is dry and sore"."""
    if statement.start != part.start or statement.is_denied or row.kinds[statement.end : statement.end + 1] != ["and"]:
        return False
    return (sensation.start, None) in row.onward(statement.end + 1)


def is_fine(row: Row, part: Found) -> bool:
    return any(row.end_of(at, FINE) for at, _ in row.onward(part.end))
