"""What the clinic may write of a patient, checked against the plans that the patient will call."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from ontovox.errors import OntovoxError, unknown
from ontovox.files.notation import Notation
from ontovox.linking import DomainModel
from ontovox.meaning import Value
from ontovox.plan.given_values import checked
from ontovox.plan.items import Item
from ontovox.register.units import Measured, can_convert, in_units_of, units_of
from ontovox.scripts.written import typed
from ontovox.store.schema import phone_digits

MAX_TEXT = 200
USUAL_PIN_LENGTH = 6
# Unicode does not part these into a letter and an accent.
_PLAIN = str.maketrans(
    dict(zip("øłđðħ\N{LATIN SMALL LETTER DOTLESS I}-", "olddhi ", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th", "'": "", "\N{RIGHT SINGLE QUOTATION MARK}": ""}
)


def record_items(models: Iterable[DomainModel]) -> dict[str, Item]:
    """The external items that the clinic sets. The others come from earlier calls."""
    items = (item for model in models for item in model.items.values())
    return {item.name: item for item in items if item.external and not item.history and not item.is_event}


def checked_text(text: str, what: str) -> str:
    text = " ".join(text.split())
    if len(text) > MAX_TEXT:
        raise OntovoxError(f"{what} has {len(text):,} characters; the limit is {MAX_TEXT}")
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise OntovoxError(f"{what} holds a character that is not text")
    return text


def folded(name: str) -> str:
    """For searching: without capitals, accents, hyphens or apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def checked_id(id: str, models: Sequence[DomainModel]) -> str:
    if not re.fullmatch(f"[0-9]{{1,{MAX_TEXT}}}", id):
        raise OntovoxError(f"a caller could not key in the id {id[:80]!r}; use digits only")
    return _keyable(id, "id", models)


def checked_phone(phone: str, models: Sequence[DomainModel]) -> str | None:
    phone = checked_text(phone, "the phone number")
    if phone and not re.fullmatch(r"\+?[0-9 ().-]*[0-9]", phone):
        raise OntovoxError(f"a caller could not key in the phone number {phone!r}; use digits only")
    if phone.startswith("+") and "(0)" in phone:
        raise OntovoxError(f"{phone!r} can be keyed in two ways; give the digits that the caller will key")
    return "+" * phone.startswith("+") + _keyable(phone_digits(phone), "phone number", models) if phone else None


def _keyable(digits: str, what: str, models: Sequence[DomainModel]) -> str:
    for model in models:
        item = model.items[_pin(model).identifies]
        if not item.admits(digits):
            raise OntovoxError(
                f"a caller could not key in the {what} {digits}; {model.plan.name} takes {item.allowed()}"
            )
    return digits


def changed_record(old: Measured, changes: Mapping[str, Value], models: Sequence[DomainModel]) -> Measured:
    """A change to unknown takes the item out, so that the plan's default holds."""
    items, record = record_items(models), dict(old)
    for name, written in changes.items():
        if name not in items and not (name in record and written in (None, "", "unknown")):
            raise OntovoxError(unknown("record item", name, items))
        if isinstance(written, str):
            written = checked_text(written, name)
        value = typed(items[name], written, Notation(decimal="point")) if name in items else None
        if isinstance(value, list) and items[name].is_numeric:
            raise OntovoxError(f"{name} must be one number, not a range")
        record[name] = value
    record = {name: value for name, value in record.items() if value is not None}
    units = {name: unit for name, unit in old.units.items() if name in record and name not in changes}
    changed = Measured(record, units | units_of(items, changes.keys() & record.keys()))
    for model in models:
        _check_record(changed, model)
    return changed


def _check_record(record: Measured, model: DomainModel) -> None:
    for name in record.keys() & model.items.keys():
        item, unit = model.items[name], record.units.get(name)
        if name not in record_items([model]):
            raise OntovoxError(f"{name} cannot be in the record, since {model.plan.name} finds it out for itself")
        if unit and not can_convert(item, unit):
            raise OntovoxError(f"{name} is in {unit}, and {model.plan.name} takes {item.unit}; give it again")
        value = checked(item, in_units_of(model.items, record)[name])
        if unit in (None, item.unit):
            record[name] = value


def pin_lengths(models: Sequence[DomainModel]) -> range:
    """Those that every one of the plans takes."""
    shortest = max((_pin(model).range[0] for model in models), default=1)
    longest = min((_pin(model).range[1] for model in models), default=MAX_TEXT)
    if shortest > longest:
        raise OntovoxError(f"no PIN has a length that suits {' and '.join(model.plan.name for model in models)}")
    return range(int(max(shortest, 1)), int(min(longest, MAX_TEXT)) + 1)


def checked_pin(pin: str | None, models: Sequence[DomainModel], secret: bytes) -> str:
    """If none is given, it is drawn from `secret`."""
    lengths = pin_lengths(models)
    if pin is None:
        length = min(max(USUAL_PIN_LENGTH, lengths[0]), lengths[-1])
        return f"{int.from_bytes(hashlib.shake_256(secret).digest(length + 16)) % 10**length:0{length}}"
    if not (pin.isascii() and pin.isdigit() and len(pin) in lengths):
        span = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        raise OntovoxError(f"the PIN must be {span} digits")
    return pin


def _pin(model: DomainModel) -> Item:
    assert model.pin
    return model.pin
