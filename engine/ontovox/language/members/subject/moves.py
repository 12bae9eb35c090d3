"""Corrections of whom something was said of: "no, that was me", "that was my mum, not me"."""

from collections.abc import Mapping, Sequence

from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.members.outline import LINKING, REFUSING
from ontovox.language.members.subject.pieces import ALONE, SOMEBODY, THING, Piece, Reply
from ontovox.meaning import MemberUpdate, Value
from ontovox.plan.kinship import Kin
from ontovox.plan.members import RELATION, SIDE, Member

_AROUND = LINKING | REFUSING | {PEOPLE, ALONE, SOMEBODY, THING, "not", "fix", "request"}


def copies(entries: Sequence[Mapping[str, Value]]) -> list[MemberUpdate]:
    return [MemberUpdate(dict(entry)) for entry in entries]


class Moves:
    def __init__(self, reply: Reply) -> None:
        pieces = reply.pieces
        self._kinds = {kind for piece in pieces for kind in piece.kinds}
        self._affirmed = [piece for piece in pieces if "not" not in piece.kinds]
        self._denied = [piece for piece in pieces if "not" in piece.kinds]
        self._is_whole = self._kinds <= _AROUND and not any("and" in piece.joined_by for piece in pieces)
        self._objects = bool(self._kinds & (REFUSING | {"fix"})) or any(_is_cleft(piece) for piece in self._affirmed)

    def to_speaker(self, members: Sequence[Mapping[str, Value]], focus: int | None, asks_who: bool) -> int | None:
        """The recorded member who turns out to be the speaker."""
        if not self._is_whole or _named(self._affirmed) or not any(ALONE in piece.kinds for piece in self._affirmed):
            return None
        if denied := _named(self._denied):
            kins = (member.kin if isinstance(member, Member) else None for member in members)
            return max((at for at, kin in enumerate(kins) if kin and denied[0] and kin.fits(denied[0])), default=None)
        return focus if asks_who or (self._objects and THING not in self._kinds) else None

    def to_relative(self, is_in_mind: bool) -> MemberUpdate | None:
        """The relative of whom the speaker's own list should have been said."""
        named = _named(self._affirmed)
        if not self._is_whole or len(named) != 1 or not (kin := named[0]) or not kin.relation:
            return None
        tells = THING in self._kinds or any(
            p.value in ("had", "have") for piece in self._affirmed for p in piece.phrases
        )
        if any(ALONE in piece.kinds for piece in self._denied) or (is_in_mind and self._objects and not tells):
            return MemberUpdate({RELATION: kin.relation} | ({SIDE: kin.side} if kin.side else {}))
        return None


def _named(pieces: list[Piece]) -> list[Kin | None]:
    return [phrase.value.route()[0] for piece in pieces for phrase in piece.phrases if phrase.kind == PEOPLE]


def _is_cleft(piece: Piece) -> bool:
    """ "It was…", "that's…"."""
    return piece.first("it", "it_is") < piece.first(PEOPLE, ALONE) < len(piece.phrases)
