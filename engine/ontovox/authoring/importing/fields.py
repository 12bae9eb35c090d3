"""A Questionnaire's items as a tree, each with its plain text, its part in an interview, and a name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from html.parser import HTMLParser
from itertools import count
from typing import Any, NamedTuple

from ontovox.catalogue import pattern, say
from ontovox.plan.condition_parser import FUNCTIONS, KEYWORDS
from ontovox.plan.forms.calculating import PATIENT_ITEMS
from ontovox.plan.forms.outline import DISPLAY, FHIR_TYPES, GROUP, Element
from ontovox.plan.item_reader import MAX_NESTING

ENABLING = "sdc-questionnaire-enableWhenExpression"
CALCULATING = ("sdc-questionnaire-calculatedExpression", "questionnaire-calculatedExpression", "cqf-expression")
CALCULATED_ELSEWHERE = "cqf-calculatedValue"
"""It names a value in a CQL library, so its item is neither asked nor calculated."""
_RESERVED = {*KEYWORDS, *FUNCTIONS, *PATIENT_ITEMS, "score", "patient", "relation", "side", "member", "part", "each"}
_MOST_WORDS, _LONGEST_NAME = 3, 36
_TAG = re.compile(r"</?(?:b|i|u|p|br|em|strong|div|span|ul|ol|li|h[1-6]|font|sup|sub|a)(?:\s[^<>]*)?/?>", re.IGNORECASE)


class Note(NamedTuple):
    """Something that was not carried over as it was."""

    link_ids: tuple[str, ...]
    cause: str

    def __str__(self) -> str:
        return " ".join(f"{', '.join(self.link_ids) or 'Questionnaire'}: {self.cause}".split())


class Role(Enum):
    ASKED = auto()
    CALCULATED = auto()
    GIVEN = auto()
    """Never asked, though a program may give it."""
    LIST = auto()
    """A group that repeats."""
    SECTION = auto()
    SHOWN = auto()


@dataclass(eq=False)
class Field:
    source: Element
    link_id: str
    type: str
    text: str
    parent: "Field | None"
    role: Role = Role.SECTION
    name: str = ""
    children: list["Field"] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    """Its keys under the plan's `data`."""
    entry: dict[str, Any] = field(default_factory=dict)
    """Its keys in the plan's outline."""
    exclusive: list[str] = field(default_factory=list)
    """The options that go with no other."""
    has_failed: bool = False
    """Whether it should be calculated, and cannot be."""
    repeats: bool = False
    """Whether it is a question that takes several answers, and so becomes a collection with one item."""

    def walk(self) -> Iterator["Field"]:
        for child in self.children:
            yield child
            yield from child.walk()

    def lineage(self) -> list["Field"]:
        return [self, *self.parent.lineage()] if self.parent else [self]

    @property
    def owners(self) -> list["Field"]:
        """The groups that repeat round it, the nearest first."""
        return [each for each in self.lineage()[1:] if each.role is Role.LIST]

    @property
    def owner(self) -> "Field | None":
        return next(iter(self.owners), None)

    @property
    def has_value(self) -> bool:
        return self.role in (Role.ASKED, Role.CALCULATED, Role.GIVEN)

    @property
    def values(self) -> dict[str, dict[str, Any]]:
        options: dict[str, dict[str, Any]] = self.data.get("values", {})
        return options


class Notes:
    def __init__(self) -> None:
        self._causes: dict[str, dict[str, None]] = {}

    def add(self, about: Field, cause: str) -> None:
        self._causes.setdefault(cause, {})[about.link_id] = None

    def all(self) -> list[Note]:
        return [Note(tuple(filter(None, links)), cause) for cause, links in self._causes.items()]


class Names:
    def __init__(self) -> None:
        self._taken = set(_RESERVED)

    def new(self, *wanted: str) -> str:
        """The first that is free, or else the last with a number."""
        names = [name for name in wanted if name] or ["item"]
        numbered = (f"{names[-1]}_{number}" for number in count(2))
        name = next((n for n in names if n not in self._taken), "") or next(n for n in numbered if n not in self._taken)
        self._taken.add(name)
        return name


def kind_of(extension: Element) -> str:
    return str(extension.get("url", "")).rpartition("/")[2]


def extensions(element: Element, *kinds: str) -> list[Element]:
    return [each for each in element.get("extension", ()) if kind_of(each) in kinds]


def value_of(element: Element, prefix: str = "value") -> Any:
    return next((value for key, value in element.items() if key.startswith(prefix)), None)


def extension(element: Element, *kinds: str) -> Any:
    return next(map(value_of, extensions(element, *kinds)), None)


def control_of(element: Element) -> str:
    control = extension(element, "questionnaire-itemControl")
    return next((each.get("code", "") for each in control.get("coding", ())), "") if isinstance(control, dict) else ""


class _Words(HTMLParser):
    _INLINE = ("b", "i", "u", "em", "strong", "span", "a", "font", "sup", "sub", "code")

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("script", "style")
        self.parts.append("" if tag in self._INLINE else " ")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.parts.append("" if tag in self._INLINE else " ")

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._is_hidden else data)


def plain_text(text: str, is_markup: bool = False) -> str:
    """On one line. Plain text is taken for HTML only if it has one of the usual tags, so "<5" stays."""
    if is_markup or _TAG.search(text):
        parser = _Words()
        parser.feed(text.replace("<![", "&lt;!["))
        parser.close()
        text = "".join(parser.parts)
    return " ".join(text.split())


def rendered(element: Element, key: str) -> str:
    """The text under a key, or else that of its rendering."""
    beside = element.get(f"_{key}")
    rendering = extension(beside, "rendering-xhtml", "rendering-markdown") if isinstance(beside, dict) else None
    return plain_text(element.get(key, "")) or plain_text(str(rendering or "").replace("**", ""), is_markup=True)


def read_fields(questionnaire: Element, names: Names, notes: Notes) -> Field:
    root = Field(questionnaire, "", GROUP, "", None)
    _add_children(root, questionnaire.get("item", ()), count(1), notes)
    seen: set[str] = set()
    for each in root.walk():
        if each.link_id in seen and each.role is not Role.SHOWN:
            notes.add(each, "more than one item has this linkId; each is kept, and rules use the nearest before them")
        seen.add(each.link_id)
        if each.has_value or each.role is Role.LIST:
            each.name = names.new(*wordings(each))
    return root


def _add_children(parent: Field, sources: Iterable[Element], numbers: Iterator[int], notes: Notes) -> None:
    for source in sources:
        number, link_id = next(numbers), source.get("linkId", "")
        displays = (plain_text(code.get("display", "")) for code in source.get("code", ()))
        text = rendered(source, "text") or next(filter(None, displays), "")
        child = Field(source, link_id if link_id.strip() else f"item-{number}", _type_of(source), text, parent)
        if child.link_id != link_id:
            notes.add(child, "it had no linkId, and was given this one")
        if child.type not in FHIR_TYPES:
            notes.add(child, f"left out, since an interview cannot take an answer of type {child.type[:40]}")
            child.type = GROUP
            child.text = ""
        else:
            child.role = _role(child, notes)
        parent.children.append(child)
        _add_children(child, source.get("item", ()), numbers, notes)
        if child.role is Role.LIST and not any(each.role is Role.ASKED for each in child.walk()):
            child.role = Role.SECTION


def _type_of(source: Element) -> str:
    has_options = "answerOption" in source or "answerValueSet" in source
    given = source.get("type", "").strip() or ("choice" if has_options else GROUP if "item" in source else DISPLAY)
    if given == "coding" or (given == "reference" and has_options):
        return "choice" if source.get("answerConstraint", "optionsOnly") == "optionsOnly" else "open-choice"
    return next((own for own in FHIR_TYPES if own.lower() == given.lower()), given)


def is_hidden(each: Field) -> bool:
    return any(extension(outer.source, "questionnaire-hidden") is True for outer in each.lineage())


def _role(each: Field, notes: Notes) -> Role:
    source, has_room = each.source, len(each.owners) < MAX_NESTING
    repeats = source.get("repeats") or extension(source, "questionnaire-answerRepeats") is True
    if each.type == DISPLAY:
        return Role.SHOWN
    if each.type == GROUP:
        if repeats and not has_room:
            notes.add(each, f"asked once, since repeats nest at most {MAX_NESTING} deep")
        return Role.LIST if repeats and has_room else Role.SECTION
    if extensions(source, *CALCULATING, CALCULATED_ELSEWHERE):
        return Role.CALCULATED
    if is_hidden(each) or any(outer.source.get("readOnly") for outer in each.lineage()) or is_bare_total(each):
        return Role.GIVEN
    each.repeats = bool(repeats)
    return Role.ASKED


def is_bare_total(each: Field) -> bool:
    """A score that the form leaves for staff to add up, which is no question for a patient."""
    unit = extension(each.source, "questionnaire-unit")
    in_points = isinstance(unit, dict) and "{score}" in unit.values() and "score" in each.text.lower()
    is_total = pattern("forms.total").search(each.text) or in_points
    earlier = each.lineage()[-1].walk()
    is_a_number = each.type in ("integer", "decimal") and "?" not in each.text
    return bool(is_a_number and is_total) and any("choice" in other.type for other in earlier)


def slug(text: str, most: int = _MOST_WORDS, skipped: Iterable[str] = ()) -> str:
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)).encode("ascii", "ignore")
    words = re.findall(r"(?<![a-z0-9])[a-z][a-z0-9]*", plain.decode().lower().replace("'", ""))
    return "_".join([word for word in words if word not in skipped][:most])[:_LONGEST_NAME].strip("_")


def wordings(each: Field) -> list[str]:
    """Names for it, the best first. A linkId is one if it is made of words."""
    small = say("forms.unnamed").split()
    text = re.sub(r"\([^()]*\)", "", each.text)
    text = next((sentence for sentence in re.split(r"(?<=[.?])\s", text) if sentence.endswith("?")), text)
    own = [slug(text, most, small) for most in (_MOST_WORDS, _MOST_WORDS + 1)]
    is_worded = re.fullmatch(r"[A-Za-z][A-Za-z_ -]{3,}", each.link_id) or (
        each.role is Role.CALCULATED and re.search(r"[a-z]{4}", each.link_id)
    )
    codes = (slug(code.get("code", "")) for code in each.source.get("code", ()))
    last = next(filter(None, (*own[::-1], *codes)), "") or "_".join(["q", *re.findall(r"[0-9]+", each.link_id)[:4]])
    total = pattern("forms.total").search(each.text) if each.role is not Role.ASKED else None
    return [slug(each.link_id, 5) if is_worded else "", slug(total[0]) if total else "", *own, last]
