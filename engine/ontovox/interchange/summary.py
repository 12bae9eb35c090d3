"""A summary as one HTML page, with no scripts and nothing to fetch."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby

from ontovox.catalogue import say
from ontovox.interchange import risk_plot, words
from ontovox.interchange.document import Description, Document, leaves, saved_at
from ontovox.interchange.enquiries import Enquiry, enquiries
from ontovox.interchange.family import Family, Person, family_item, read_family
from ontovox.interchange.markup import bullets, head, paragraph, sourced
from ontovox.interchange.pedigree import pedigree
from ontovox.interchange.pedigree_narrow import narrow_pedigree
from ontovox.interchange.words import escaped
from ontovox.meaning import Facts
from ontovox.plan.items import ItemType
from ontovox.plan.kinship import kin_of
from ontovox.plan.members import RELATION, SIDE
from ontovox.prompts.phrasing import capitalised

_KNOWN = say("provenance.known")
_OF_KIN = (ItemType.RELATION, ItemType.SIDE)
_MOST_WORKED_OUT = 3
"""A questionnaire with more has its own working among them."""
_STYLE = """
body { font: 15px/1.4 system-ui, Helvetica, Arial, sans-serif; color: #1f2933; background: #fff;
  max-width: 62em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { font-size: 1.6em; margin: 0 }
h2 { font-size: 1.1em; margin: 1.1em 0 .3em; break-after: avoid }
p, ul { margin: .3em 0 }
ul { padding-left: 1.2em }
section { border-left: 4px solid #0b7f86; background: #f1f7f8; padding: .6em 1em; margin: .8em 0 }
section h2 { font-size: 1.25em; margin: 0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .2em .8em .2em 0; border-top: 1px solid #d9dee3 }
thead th { border: 0; font-size: .85em; color: #56616d }
thead th:first-child { width: 31% }
thead th:nth-child(2) { width: 20% }
.members thead th:first-child { width: 18% }
.members thead th:nth-child(2) { width: 36% }
tbody th { font-weight: normal }
tbody th[colspan], dt { font-weight: bold }
dt { margin-top: .8em }
dd { margin: .2em 0 }
.narrow { display: none }
tr, figure { break-inside: avoid }
.quiet, td:last-child { color: #56616d }
td:last-child { font-size: .9em }
.warning { font-weight: bold; color: #8a4b08 }
figure { margin: .8em 0 0; text-align: center; overflow-x: auto }
svg { max-width: 100%; min-width: 560px; height: auto }
@media screen and (max-width: 36em) {
  .answers, .members, .answers tbody, .members tbody { display: block }
  .answers thead, .members thead { position: absolute; clip-path: inset(50%) }
  .answers tr, .members tr { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); padding: .25em 0;
    border-top: 1px solid #d9dee3 }
  .members tr { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) }
  .answers tr > *, .members tr > * { border: 0; padding: 0 .5em 0 0 }
  .answers td:last-child, .members td:last-child, tbody th[colspan] { grid-column: 1 / -1 } }
@media screen and (max-width: 48em) { .pedigree { display: none } .narrow { display: block }
  .narrow svg { min-width: 0; width: 26em } }
@page { margin: 12mm }
@media print { body { font-size: 8.5pt; line-height: 1.3; margin: 0; padding: 0; max-width: none }
  svg { min-width: 0; max-height: 250mm; zoom: .75 } }
"""


def own_summary(document: Document) -> str:
    """For the person who answered: without what they were never asked, unless the outcome hangs on it."""
    given = (name for name in document["facts"] if document["sources"].get(name) != _KNOWN)
    wanted = {*given, *(path.partition(".")[0] for path in document["result"]["missing"])}
    return summary(document, read_family(document, {}) if family_item(document) else None, wanted)


def summary(document: Document, family: Family | None, wanted: Container[str] | None = None) -> str:
    warnings = [words.UNFINISHED.get(document["status"], "")]
    if document["pending"]:
        warnings.append("Something was heard but not confirmed, and is left out.")
    if document.get("disputed"):
        warnings.append(words.DISPUTED)
    collections = [
        name for name, item in document["items"].items() if "members" in item and document["facts"].get(name)
    ]
    single = [name for name in document["items"] if name not in collections and (wanted is None or name in wanted)]
    asked = enquiries(document)
    parts = [
        head(document["title"], _STYLE + risk_plot.STYLE),
        "<body>",
        f"<h1>{escaped(document['title'])}</h1>",
        paragraph(f"Ontovox interview {document['domain']}, saved {saved_at(document):%Y-%m-%d %H:%M} UTC", "quiet"),
        paragraph(" ".join(filter(None, warnings)), "warning"),
        _listing("Alerts", [words.alert(alert) for alert in document.get("alerts", ())]),
        _outcome(document) if asked is None or document["result"]["outcome"] else "",
        "" if asked is None else _enquiries(asked),
        _listing(words.UNREAD, [words.unread(said) for said in document.get("unread", ())]),
        *map(risk_plot.risk_section, document.get("estimates", ())),
        *(_answers(document, single) if asked is None else ()),
        paragraph(" ".join(_notes(document)), "quiet"),
        *(_collection(document, name, family) for name in collections),
        _pedigrees(family) if family and family.everyone else "",
        _listing("Further sources, for professionals", _uncited(document)),
        "</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts))


def _enquiries(asked: list[Enquiry]) -> str:
    entries = []
    for question, details, told in asked:
        entries.append(f"<dt>{escaped(capitalised(question))}</dt>")
        entries += (
            f'<dd class="quiet">{escaped(f"{capitalised(ask)} {capitalised(said)}")}</dd>' for ask, said in details
        )
        entries.append(f"<dd>{escaped(told or 'This was not answered.')}</dd>")
    return "<h2>Asked and told</h2>\n" + (f"<dl>{''.join(entries)}</dl>" if asked else paragraph("Nothing was asked."))


def _answers(document: Document, names: list[str]) -> list[str]:
    """Only what the person gave is called an answer."""
    derived = [name for name in names if document["items"][name]["type"] == ItemType.DERIVED]
    known = [name for name in names if document["sources"].get(name) == _KNOWN]
    given, worked_out, on_record = (
        _items(document, each) for each in ([name for name in names if name not in {*derived, *known}], derived, known)
    )
    if len(derived) > _MOST_WORKED_OUT and "form" in document:
        worked_out = f"<details open><summary>All {len(derived)} scores and checks</summary>{worked_out}</details>"
    tables = {"Answers": given, "Worked out from the answers": worked_out, "Known beforehand": on_record}
    return [f"<h2>{heading}</h2>\n{table}" for heading, table in tables.items() if table]


def _items(document: Document, names: list[str]) -> str:
    """A stem is given once, above the questions that share it."""
    rows = []
    for stem, run in groupby(names, lambda name: str(document["items"][name].get("stem", ""))):
        rows += [f'<tr><th colspan="3">{escaped(stem)}</th></tr>'] * bool(stem)
        rows += (_row(*_answer(document, name)) for name in run)
    return _table("Item", rows)


def _pedigrees(family: Family) -> str:
    """The style shows the one that suits the screen."""
    return (
        f'<figure class="pedigree">{pedigree(family)}</figure><figure class="narrow">{narrow_pedigree(family)}</figure>'
    )


def _outcome(document: Document) -> str:
    result, parts = document["result"], []
    if result["outcome"]:
        heading = "Outcome so far" if document["status"] in words.UNFINISHED else "Outcome"
        parts.append(f"<h2>{heading}: {escaped(words.outcome(document))}</h2>")
    cited = ((because, source if _is_cited(document, source) else "") for because, source in words.reasons(document))
    parts.append(bullets(sourced(capitalised(because), source) for because, source in cited))
    parts += map(paragraph, [words.still_possible(document), words.missing(document), " ".join(result["advice"])])
    return f"<section>{''.join(parts)}</section>" if any(parts) else ""


def _is_cited(document: Document, source: str) -> bool:
    return source in document["result"].get("cite", [source])


def _uncited(document: Document) -> list[str]:
    uncited = (reason for reason in words.reasons(document) if reason[1] and not _is_cited(document, reason[1]))
    return [f"{capitalised(because)} ({source})" for because, source in uncited]


def _notes(document: Document) -> list[str]:
    items, facts = document["items"], document["facts"]
    return [item["note"] for name, item in items.items() if "note" in item and facts.get(name) is not None]


def _answer(document: Document, name: str) -> tuple[str, str, str]:
    item, facts = document["items"][name], document["facts"]
    label = str(item.get("question") or words.label(item))
    if name not in facts:
        return label, "not worked out" if item["type"] == ItemType.DERIVED else words.NOT_ANSWERED, ""
    value = None if name in document["open_lists"] else facts[name]
    answer = words.answer(item, value) + words.disputed_mark(document, name)
    # A questionnaire's own names for what a score is made of would mean nothing to a reader.
    is_score = item["type"] == ItemType.DERIVED and "link_id" in item
    return label, answer, "worked out by the questionnaire" if is_score else document["sources"].get(name, "")


def _listing(heading: str, entries: list[str]) -> str:
    return f"<h2>{heading}</h2>\n{bullets(map(escaped, entries))}" if entries else ""


def _collection(document: Document, name: str, family: Family | None) -> str:
    item, members = document["items"][name], document["facts"][name]
    people = [] if not family else family.relatives if family.item == name else family.unaffected * ("rest_of" in item)
    details, first = item["members"], next(iter(item["members"]))
    if people:
        heading, names = "Who", [_who(person) for person in people]
    elif RELATION in item["members"] and item["members"][RELATION]["type"] == ItemType.RELATION:
        heading, names = "Who", [_who(_as_person(member)) for member in members]
    elif details[first]["type"] == ItemType.CHOICE:
        heading, names = "Which", [words.answer(details[first], member.get(first)) for member in members]
        details = {key: detail for key, detail in details.items() if key != first}
    else:
        heading, names = "Number", [str(position + 1) for position in range(len(members))]
    rows = []
    for position, member in enumerate(members):
        paths = [path for path, _ in leaves(item["members"], member, f"{name}.{position}.")]
        answer = _member(details, member, _life(people[position]) if people else [])
        rows.append(_row(names[position], answer, _member_sources(document, paths)))
    caveat = paragraph(words.MAY_BE_MORE, "warning") if name in document["open_lists"] else ""
    title = capitalised(words.label(item)) + words.disputed_mark(document, name)
    return f"<h2>{escaped(title)}</h2>\n{_table(heading, rows, 'members')}{caveat}"


def _as_person(member: Facts) -> Person:
    relation = member.get(RELATION)
    return Person(relation or "relative", kin=kin_of(relation, member.get(SIDE)) if relation else None)


def _who(person: Person) -> str:
    return ", ".join(filter(None, [person.label, "side not known" if person.lacks_side else person.stated_side]))


def _life(person: Person) -> list[str]:
    age = "" if person.age is None else words.number(person.age)
    living = f"aged {age}" if age else "alive" * (person.dead is False)
    dead = f"died at {age}" if age else "died"
    return [said for said in (dead if person.dead else living, person.twinship) if said]


def _member(items: Mapping[str, Description], member: Facts, life: Sequence[str] = ()) -> str:
    """The relation and side have a column of their own."""
    shown = {name: item for name, item in items.items() if item["type"] not in _OF_KIN and not item.get("of_life")}
    return words.member(shown, member, between="\n", before_parts="\n", life=life)


def _member_sources(document: Document, paths: list[str]) -> str:
    """Each source once, with what it gave where there are several."""
    gave: dict[str, dict[str, None]] = {}
    for path in paths:
        gave.setdefault(document["sources"].get(path, ""), {})[path.rpartition(".")[2].replace("_", " ")] = None
    return "\n".join(source if len(gave) == 1 else f"{', '.join(names)}: {source}" for source, names in gave.items())


def _row(name: str, answer: str, source: str) -> str:
    answer, source = (escaped(text).replace("\n", "<br>") for text in (answer, source))
    answer = f"<b>{answer}</b>" if answer == "yes" else answer
    return f'<tr><th scope="row">{escaped(capitalised(name))}</th><td>{answer}</td><td>{source}</td></tr>'


def _table(heading: str, body: list[str], kind: str = "answers") -> str:
    top = f"<thead><tr><th>{heading}</th><th>Answer</th><th>Source</th></tr></thead>"
    return "\n".join([f'<table class="{kind}">{top}<tbody>', *body, "</tbody></table>"]) if body else ""
