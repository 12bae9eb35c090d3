"""Works out what each column of a case table is for. One that looks like a misspelt item is an error."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.plan.units import currency_of
from ontovox.scripts.money import is_currency_sign
from ontovox.scripts.written import folded, is_unit_of

ID, EXPECTED = "(id)", "(expected)"
"""Roles that no item's name can clash with."""

_IDS = ("id", "case", "case_id", "case_number", "case_no", "ref", "reference")
_EXPECTED = ("expected", "expected_outcome", "expect", "expected_result", "outcome_expected")
_HINT = re.compile(r"([^(\[]*)[(\[](.*)[)\]]\s*")
_YES_OR_NO = ("y_n", "yes_no", "true_false", "1_0", "0_1")
_MAX_CHARACTERS = 200


class _Suspects(NamedTuple):
    """What a column that has no role may have been meant as."""

    distance: int
    nearest: str
    alike: list[str]
    """The roles that share its words."""


class Columns:
    def __init__(self, model: DomainModel, renamed: Mapping[str, str], ignored: Iterable[str]) -> None:
        self._model = model
        self._ignored = set(map(_key, ignored))
        self._asked = {
            name: frozenset(folded(name).split("_")) for name, item in model.items.items() if not item.derive
        }
        """Each with the words of its name."""
        self._item_keys = set(map(_key, model.items))
        self._roles: dict[str, str | None] = {}
        self._suspects: dict[str, _Suspects] = {}
        self._names = _unambiguous(
            (key, name)
            for name in self._asked
            for key in {*map(_key, (model.label(name), *model.items[name].synonyms))}
        )
        self._names |= {_key(name): EXPECTED for name in (*_EXPECTED, "outcome")} | {_key(name): ID for name in _IDS}
        self._names |= _unambiguous((_key(name), name) for name in self._asked)
        self._renamed = {
            _key(column): self._role_named(target) or model.plan.item(target).name for column, target in renamed.items()
        }

    def role(self, column: str) -> str | None:
        """An item's name, ID or EXPECTED; None for any other column."""
        if column not in self._roles:
            self._roles[column] = self._find_role(column)
        return self._roles[column]

    def _find_role(self, column: str) -> str | None:
        if len(column) > _MAX_CHARACTERS or _key(column) in self._ignored:
            return None
        if role := self._renamed.get(_key(column)) or self._role_named(column):
            return role
        hinted = _HINT.fullmatch(column)
        item = self._model.items.get(self._role_named(hinted[1]) or "") if hinted else None
        if (
            hinted
            and item
            and (is_unit_of(item, hinted[2]) or folded(hinted[2]) in _YES_OR_NO or not hinted[2].strip())
        ):
            return item.name
        return None

    def count_known(self, header: Iterable[str]) -> int:
        return len({self.role(column) for column in header} - {None})

    def roles(self, header: Sequence[str]) -> list[str | None]:
        roles = [self.role(column) for column in header]
        if roles.count(EXPECTED) > 1:
            # Earlier output has both, and its `outcome` is not the expectation.
            roles = [None if _key(c) == "outcome" and r == EXPECTED else r for c, r in zip(header, roles, strict=True)]
        first: dict[str, str] = {}
        present = set(roles)
        for position, (column, role) in enumerate(zip(header, roles, strict=True)):
            if role == ID and ID in first:
                roles[position] = None
            elif role in first:
                raise OntovoxError(f"the columns {first[role]!r} and {column!r} both give {role.strip('()')}")
            elif role:
                first[role] = column
                self._check_currency(column, role)
            elif _key(column) not in self._ignored and (meant := self._meant(column, present)):
                raise OntovoxError(
                    f"the column {column!r} is no item; did you mean {meant!r}? Rename it, or give "
                    f"--column {f'{column}={meant}'!r}, or --ignore {column!r}"
                )
        return roles

    def _check_currency(self, column: str, role: str) -> None:
        """Signs do not count in a header's name, so `cost ($)` would pass for a cost in any currency."""
        item = self._model.items.get(role)
        if item and (currency_of(item.unit) or is_currency_sign(item.unit)):
            for sign in filter(is_currency_sign, column):
                if not is_unit_of(item, sign):
                    raise OntovoxError(f"the column {column!r} is in {sign}, but {role} is in {item.unit}")

    def is_unit(self, cell: str, role: str | None) -> bool:
        """Whether a cell could be part of a row of units under the header."""
        item = self._model.items.get(role or "")
        return cell in ("", "-") or bool(item and is_unit_of(item, cell))

    def is_ignored(self, column: str) -> bool:
        return _key(column) in self._ignored

    def _role_named(self, name: str) -> str | None:
        if name in self._asked:
            return name
        if _key(name) in self._names:
            return self._names[_key(name)]
        concepts = self._model.ontology.named(name)
        items = self._model.items_at(concepts[0]) if len(concepts) == 1 else []
        return items[0] if len(items) == 1 else None

    def _meant(self, column: str, present: Container[str | None]) -> str | None:
        if len(column) > _MAX_CHARACTERS or not _key(column) or _key(column) in self._item_keys:
            return None
        if column not in self._suspects:
            self._suspects[column] = self._find_suspects(column)
        distance, nearest, alike = self._suspects[column]
        # With the item itself in the table, only a slip of one key is suspect.
        slips = 1 if nearest in present else max(1, len(nearest) // 4)
        if distance <= slips < len(nearest) - 1:
            return nearest if nearest in self._asked else "expected"
        meant = next((name for name in alike if name not in present), None)
        return "expected" if meant == EXPECTED else meant

    def _find_suspects(self, column: str) -> _Suspects:
        key, words = _key(column), set(folded(column).split("_"))
        # A table may have a `side` or `size` of its own, and no detail needs a column.
        needed = {name: own for name, own in self._asked.items() if name not in self._model.details}
        spellings = (*needed, *_EXPECTED[:2])
        distance, nearest = min((DamerauLevenshtein.distance(key, _key(name)), name) for name in spellings)
        alike = [
            name
            for name, own in needed.items()
            if words <= own or own <= words or (len(key) > 3 and _key(name).startswith(key))
        ]
        return _Suspects(distance, nearest, alike + [EXPECTED] * ("expected" in words))


@lru_cache(maxsize=1 << 14)
def _key(name: str) -> str:
    return folded(name).replace("_", "")


def _unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for key, name in pairs:
        groups.setdefault(key, []).append(name)
    return {key: names[0] for key, names in groups.items() if key and len(names) == 1}
