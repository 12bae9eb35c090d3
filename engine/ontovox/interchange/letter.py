"""A letter as one HTML page, with no scripts and nothing to fetch."""

import re
from collections.abc import Mapping
from datetime import date

from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.interchange import words
from ontovox.interchange.document import Document, saved_at
from ontovox.interchange.letter_findings import Findings, sorted_findings
from ontovox.interchange.letter_parties import (
    BORN,
    NAME,
    PATIENT,
    RECIPIENT,
    REFERRER,
    birth_date,
    disagreeing_age,
    read_parties,
)
from ontovox.interchange.markup import bullets, head, paragraph, sourced
from ontovox.interchange.words import escaped
from ontovox.meaning import UNDECIDED
from ontovox.prompts.phrasing import capitalised

_STYLE = """
body { font: 16px/1.35 Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 48em;
  margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1, h2, p, ul, dl, dd { margin: 0 }
h1 { font-size: 1.9em; line-height: 1.15; margin-bottom: .15em }
h2 { font-size: 1em }
ul { padding-left: 1.1em }
li, dl > div, footer { break-inside: avoid }
.quiet, dt { color: #4a5058 }
.warning { font-weight: bold; color: #8a2f00 }
header { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 2em }
#outcome { border: 2px solid; border-left-width: .6em; padding: .6em .9em; margin: .5em 0 .8em }
#outcome p { margin-top: .25em }
#about dl, footer, footer > dl { display: grid; grid-template-columns: 1fr 1fr; gap: 0 2em }
#about { margin-bottom: .7em }
#about dd { font-weight: bold }
#about p { margin-top: .4em }
dl > div { display: grid; grid-template-columns: 5.2em 1fr; margin-top: .15em }
dl > div:has(dd:empty) { align-self: start; align-items: end }
dd { white-space: pre-line; unicode-bidi: isolate }
dd:empty { height: 1.7em; border-bottom: 1px solid #777 }
.part { display: grid; grid-template-columns: 8.5em 1fr; gap: 0 1em; padding: .45em 0; border-top: 1px solid #bbb }
.part ul { list-style: none; padding: 0 }
.part li + li { margin-top: .15em }
#present li { font-size: 1.1em }
footer { border-top: 1px solid #bbb; padding-top: .6em }
footer > dl { grid-column: span 2; margin-top: .6em }
@media screen and (max-width: 36em) {
  #about dl, .part, footer, footer > dl { display: block }
  footer > div + div { margin-top: .6em }
  h1 { font-size: 1.6em }
}
@page { margin: 12mm 14mm 14mm;
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt Helvetica, Arial, sans-serif } }
@media print {
  body { font-size: var(--size); line-height: 1.25; margin: 0; padding: 0; max-width: none }
  .full #outcome ul { columns: 2; column-gap: 2em }
  .full #present li { font-size: 1em; margin: 0 }
  .full .part { padding: .3em 0 }
}
"""
_SIZES = ((32, 10.5), (42, 9.5), (60, 8.5))
"""The type size in points at which so many lines fit on a page. A longer letter is set in the smallest."""
_SMALLEST, _LINE = 8, 90
_BY_HAND = {"signed": "Signed", "date": "Date"}
_BLOCK_END = re.compile("</(?:p|li)>")
_TAG = re.compile("<[^>]*>")
_CAVEATS = tuple(say(f"turn.{name}").partition("{")[0] for name in ("disputed", "unread", "unconfirmed"))
"""How the advice begins that only repeats what has its own place in the letter."""


def has_decision(document: Document) -> bool:
    return any(name != UNDECIDED for name in document["result"]["labels"])


def letter(document: Document, details: Mapping[str, str | int]) -> tuple[str, list[str]]:
    """The page, and notes for whoever sends it."""
    if not has_decision(document):
        raise OntovoxError(f"{document['domain']} makes no decision, so there is no letter to write")
    given, found, mismatch = read_parties(details), sorted_findings(document), ""
    if BORN in given:
        born = birth_date(given[BORN])
        given[BORN] = _day(born)
        if (age := disagreeing_age(document, born)) is not None:
            mismatch = (
                f"This date of birth gives an age of {age}, but the outcome rests on a recorded age of "
                f"{words.number(document['facts']['age'])}. Check both."
            )
    outcome, parts = _outcome(document, found), "\n".join(filter(None, _parts(document, found)))
    lines = _lines(outcome + parts) + sum(text.count("\n") + len(text) // 40 for text in given.values())
    size = next((size for most, size in _SIZES if lines <= most), _SMALLEST)
    when = saved_at(document)
    page = [
        head(document["title"], f"{_STYLE}body {{ --size: {size}pt }}\n{_running_name(given)}"),
        '<body class="full">' if size < _SIZES[1][1] else "<body>",
        f"<header><b>{escaped(document['title'])}</b>",
        f'<span class="quiet">Ontovox interview, saved {_day(when)}, {when:%H:%M} UTC</span></header>',
        f"<main>\n{outcome}",
        f'<section id="about">{_fields(PATIENT, given)}{paragraph(mismatch, "warning")}</section>',
        f"{parts}\n</main>\n<footer>",
        f"<div><h2>From</h2>{_fields(REFERRER, given)}</div>\n<div><h2>To</h2>{_fields(RECIPIENT, given)}</div>",
        f"{_fields(_BY_HAND, {})}\n</footer>\n</body>\n</html>\n",
    ]
    return "\n".join(page), ["The date of birth does not agree with the recorded age."] * bool(mismatch)


def _outcome(document: Document, found: Findings) -> str:
    result, unfinished = document["result"], words.UNFINISHED.get(document["status"], "")
    heading = words.outcome(document) if result["outcome"] else "no outcome was reached"
    if unfinished and result["outcome"] and result["outcome"] != UNDECIDED:
        heading += " (so far)"
    leading, others = _reasons(document)
    parts = [f"<h1>{escaped(capitalised(heading))}</h1>", bullets(leading)]
    warnings = [unfinished, words.DISPUTED * bool(found.disputed), *map(words.alert, document.get("alerts", ()))]
    parts += [paragraph(warning, "warning") for warning in warnings]
    parts += [paragraph(words.still_possible(document), "warning"), paragraph(words.missing(document))]
    parts += [f"<p>{escaped(bearing)}: {'; '.join(reasons)}.</p>" for bearing, reasons in others.items()]
    return f'<section id="outcome">{"".join(parts)}</section>'


def _reasons(document: Document) -> tuple[list[str], dict[str, list[str]]]:
    """Those for the outcome, and the others by what they bear on. Others that share a source name it once."""
    result, leading = document["result"], []
    others: dict[str, dict[str, list[str]]] = {}
    for reason in result["reasons"]:
        if words.is_for_outcome(document, reason):
            leading.append(sourced(capitalised(reason["because"]), reason["source"]))
        else:
            side = "Grounds for" if words.supports(reason) else "Against"
            bearing = f"{side} {words.candidate(document, reason['candidate'])}"
            others.setdefault(bearing, {}).setdefault(reason["source"], []).append(reason["because"])
    return leading, {
        bearing: [sourced(", ".join(reasons), source) for source, reasons in sources.items()]
        for bearing, sources in others.items()
    }


def _parts(document: Document, found: Findings) -> list[str]:
    values = (f"{escaped(capitalised(label))}: <b>{escaped(value)}</b>" for label, value in found.values)
    present = (
        f"<b>{escaped(capitalised(label))}</b>{escaped(details and f': {details}')}" for label, details in found.present
    )
    unread = (f"“<bdi>{escaped(said['words'])}</bdi>”" for said in document.get("unread", ()))
    advice = [said for said in document["result"]["advice"] if not said.startswith(_CAVEATS)]
    return [
        _part("Recorded", f"<p>{joined}</p>" if (joined := " · ".join(values)) else "", "values"),
        _part("Present", bullets(present), "present"),
        *(
            _part(capitalised(label), bullets(escaped(capitalised(member)) for member in members))
            for label, members in found.lists.items()
        ),
        _part("Absent", _run(found.absent), "absent"),
        _part("Not known", _run(found.not_known), "not-known"),
        _part("Not asked or not answered", _run(found.not_answered), "not-answered"),
        _part("Disputed", _run(found.disputed), "disputed"),
        _part("Heard, but not confirmed", _run(found.unconfirmed), "unconfirmed"),
        _part(
            "Said, but not taken into account", f"<p>{quoted}</p>" if (quoted := " · ".join(unread)) else "", "unread"
        ),
        _part("Advice given", paragraph(" ".join(advice)), "advice"),
    ]


def _part(heading: str, content: str, id: str = "") -> str:
    named = f' id="{id}"' if id else ""
    return f'<section class="part"{named}><h2>{escaped(heading)}</h2>{content}</section>' if content else ""


def _run(entries: list[str]) -> str:
    return paragraph(capitalised("; ".join(entries)))


def _fields(labels: Mapping[str, str], given: Mapping[str, str]) -> str:
    lines = (f"<div><dt>{label}</dt><dd>{escaped(given.get(name, ''))}</dd></div>" for name, label in labels.items())
    return f"<dl>{''.join(lines)}</dl>"


def _running_name(given: Mapping[str, str]) -> str:
    """Names the patient on every sheet. Each character is an escape, so that none can end the string or the style."""
    name = ", ".join(" ".join(given[field].split())[:60] for field in (NAME, BORN) if field in given)
    content = "".join(f"\\{ord(character):06x}" for character in name)
    return f'@page {{ @bottom-left {{ content: "{content}"; font: 8pt Helvetica, Arial, sans-serif }} }}\n'


def _lines(markup: str) -> int:
    """Roughly how many printed lines the paragraphs and lists take."""
    return sum(1 + len(_TAG.sub("", block)) // _LINE for block in _BLOCK_END.split(markup)) + markup.count("<h2>")


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
