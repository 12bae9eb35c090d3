"""`ontovox clinic`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from getpass import getpass, getuser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.clinic_output import answers, show_alerts, show_patient, show_rows, who
from ontovox.cli.output import print_json, print_text
from ontovox.cli.writing import Force, Out, check_out
from ontovox.errors import OntovoxError, Place, needs
from ontovox.files.writing import write_file

if TYPE_CHECKING:
    from ontovox.store import Store
    from ontovox.store.clinic import Clinic

app = typer.Typer(help="Enrol patients, and see their readings and alerts. No server is needed.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="The patient's id: digits, which they key in.")]
Domains = Annotated[
    list[str] | None, typer.Option("--domain", metavar="DOMAIN", help="A name or plan file to call. Repeatable.")
]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME")]
Phone = Annotated[str | None, typer.Option(metavar="NUMBER", help="It can be keyed in instead of the id.")]
Record = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="ITEM=VALUE", help="One of the plan's external items, or ITEM=unknown. Repeatable."),
]
AskPin = Annotated[bool, typer.Option("--ask-pin", help="Type the PIN at a hidden prompt, instead of generating it.")]
Plans = Annotated[
    list[Path] | None,
    typer.Option("--plan", metavar="FILE", envvar="ONTOVOX_PLANS", help="A plan that is not bundled. Repeatable."),
]
OnePatient = Annotated[str | None, typer.Option("--patient", metavar="ID", help="Only this patient's.")]
Since = Annotated[datetime | None, typer.Option(metavar="YYYY-MM-DD", formats=["%Y-%m-%d"], help="From this day on.")]


@app.command()
def enrol(
    id: Id,
    domain: Domains = None,
    name: Name = None,
    phone: Phone = None,
    record: Record = None,
    ask_pin: AskPin = False,
    store: options.StoreUrl = None,
    plan: Plans = None,
    as_json: options.Json = False,
) -> None:
    """Enrol a patient. The PIN is generated and shown once."""
    with _clinic(store, plan, domain, may_create=True) as (clinic, domains):
        pin = _typed_pin() if ask_pin else None
        _issue(clinic, id, lambda: clinic.enrol(id, domains, name or "", phone, _pairs(record), pin), as_json)


@app.command()
def change(
    id: Id,
    domain: Domains = None,
    discharge: Annotated[bool, typer.Option("--discharge", help="Leave every domain, and keep the readings.")] = False,
    name: Name = None,
    phone: Phone = None,
    record: Record = None,
    store: options.StoreUrl = None,
    plan: Plans = None,
    as_json: options.Json = False,
) -> None:
    """Change a patient's details. --domain replaces the whole list."""
    if discharge and domain:
        raise OntovoxError("give --domain or --discharge, not both")
    with _clinic(store, plan, domain) as (clinic, domains):
        replacing = domains if domain or discharge else None
        _issue(clinic, id, lambda: clinic.change(id, replacing, name, phone, _pairs(record)), as_json)


@app.command()
def readmit(id: Id, store: options.StoreUrl = None, plan: Plans = None, as_json: options.Json = False) -> None:
    """Undo a discharge. The PIN stays."""
    with _clinic(store, plan) as (clinic, _):
        _issue(clinic, id, lambda: clinic.readmit(id), as_json)


@app.command()
def reset_pin(
    id: Id, ask_pin: AskPin = False, store: options.StoreUrl = None, plan: Plans = None, as_json: options.Json = False
) -> None:
    """Give a patient a new PIN, unlock them, and end their calls."""
    with _clinic(store, plan) as (clinic, _):
        pin = _typed_pin() if ask_pin else None
        _issue(clinic, id, lambda: clinic.reset_pin(id, pin), as_json)


@app.command()
def unlock(id: Id, store: options.StoreUrl = None, as_json: options.Json = False) -> None:
    """Let a patient who gave too many wrong PINs try again."""
    with _clinic(store) as (clinic, _):
        show_patient(clinic.unlock(id), as_json)


@app.command()
def remove(
    id: Id,
    yes: Annotated[
        bool, typer.Option("--yes", help="Confirm that their readings and alerts are to be erased.")
    ] = False,
    store: options.StoreUrl = None,
    as_json: options.Json = False,
) -> None:
    """Erase a patient, with their readings and alerts. An open emergency must be acknowledged first."""
    with _clinic(store) as (clinic, _):
        patient = clinic.patient(id)
        if not yes:
            raise OntovoxError(
                f"this erases {who(patient)} and their readings and alerts ({patient['open_alerts']} not "
                f"acknowledged); add --yes, or keep those with: ontovox clinic change {id} --discharge"
            )
        erased = clinic.remove_and_report(id)
    said = f"Removed {who(patient)}. Calls erased: {erased['calls']}. Alerts erased: {erased['alerts']}."
    for alert in erased["unacknowledged"]:
        said += f"\nNobody had acknowledged this {alert['severity']} alert: {alert['text']}"
    print_json(erased) if as_json else print_text(said)


@app.command("list")
def list_patients(
    search: Annotated[str, typer.Argument(help="Part of a name, an id or a phone number.")] = "",
    store: options.StoreUrl = None,
    as_json: options.Json = False,
) -> None:
    """List the patients."""
    with _clinic(store) as (clinic, _):
        columns = ("id", "name", "phone", "domains", "last_call", "open_alerts", "locked")
        show_rows(clinic.patients(search), columns, f"No such patients are in {clinic.store.name}.", as_json)


@app.command()
def show(id: Id, since: Since = None, store: options.StoreUrl = None, as_json: options.Json = False) -> None:
    """Show a patient's record, and what they gave in each call."""
    with _clinic(store) as (clinic, _):
        from ontovox.store.clinic_readings import Scope

        patient = clinic.with_targets(id)
        calls = clinic.readings.as_given(Scope(id, since=since and since.date()))
    show_patient(patient | {"calls": calls} if as_json else patient, as_json)
    if not as_json:
        for call in calls:
            call["facts"] = answers(call)
            call["unread"] = " | ".join(" ".join(said["words"].split()) for said in call["unread"])
        show_rows(calls, ("taken_at", "domain", "facts", "unread"), "No calls.", as_json)


@app.command()
def plot(
    id: Id,
    since: Since = None,
    out: Out = None,
    force: Force = False,
    store: options.StoreUrl = None,
    plan: Plans = None,
    as_json: options.Json = False,
) -> None:
    """Draw a patient's readings against their targets, as SVG."""
    with _clinic(store, plan) as (clinic, _):
        from ontovox.server.clinic_plot import chart_svg

        if not (charts := clinic.readings.charts(id, since and since.date())):
            raise OntovoxError(f"patient {id} has no readings to plot; a plan that is not bundled needs --plan")
        _write(clinic, [chart_svg(charts)], out, force, as_json)


@app.command()
def alerts(
    patient: OnePatient = None,
    only_open: Annotated[bool, typer.Option("--open", help="Only those that are not acknowledged.")] = False,
    store: options.StoreUrl = None,
    as_json: options.Json = False,
) -> None:
    """List alerts: first those not acknowledged, by severity and then the newest."""
    with _clinic(store) as (clinic, _):
        show_alerts(clinic.alerts(patient, only_open), as_json, f"No such alerts are in {clinic.store.name}.")


@app.command()
def acknowledge(
    alert: Annotated[int, typer.Argument(metavar="ALERT", help="The alert's number.")],
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Default: your user name.")] = None,
    store: options.StoreUrl = None,
    as_json: options.Json = False,
) -> None:
    """Record that someone has seen an alert."""
    with _clinic(store) as (clinic, _):
        seen = clinic.acknowledge(alert, getuser() if by is None else by)
    print_json(seen) if as_json else show_alerts([seen], as_json)


@app.command()
def overdue(store: options.StoreUrl = None, plan: Plans = None, as_json: options.Json = False) -> None:
    """List those whose reading is overdue, or who have never given one."""
    with _clinic(store, plan) as (clinic, _):
        rows = clinic.overdue()
    for row in () if as_json else rows:
        row["last_reading"] = row["last_reading"] or ("never" if row["due"] else "not known without --plan")
    columns = ("patient", "name", "phone", "domain", "last_reading", "days_overdue", "missing")
    show_rows(rows, columns, f"Nobody in {clinic.store.name} is overdue.", as_json)


@app.command()
def export(
    format: Annotated[str, typer.Argument(metavar="FORMAT", help="csv, or fhir for a Bundle of Observations.")],
    patient: OnePatient = None,
    domain: Annotated[str | None, typer.Option("--domain", metavar="DOMAIN", help="Only this domain's.")] = None,
    since: Since = None,
    out: Out = None,
    force: Force = False,
    store: options.StoreUrl = None,
    plan: Plans = None,
    as_json: options.Json = False,
) -> None:
    """Export readings."""
    with _clinic(store, plan, [domain] if domain else []) as (clinic, domains):
        from ontovox.server import clinic_exports
        from ontovox.store.clinic_readings import Scope

        scope = Scope(patient, next(iter(domains), None), since and since.date())
        pieces = clinic_exports.export(clinic.readings, format.lower(), scope)
        _write(clinic, pieces, out, force, as_json)


@contextmanager
def opened_store(url: str | None, may_create: bool = False) -> Iterator["Store"]:
    """A mistyped path must not look like a clinic with no alerts."""
    with needs("server"):
        from sqlalchemy.exc import OperationalError

        from ontovox.store import Store
    path = (url or "").removeprefix("sqlite:///")
    if not may_create and "://" not in path and not Path(path).expanduser().exists():
        raise OntovoxError("there is no store here; `ontovox clinic enrol` creates one", Place(path))
    store = Store(url)
    try:
        yield store
    except OperationalError as error:
        raise OntovoxError(f"the store failed: {error.orig}".partition("\n")[0], Place(store.name)) from error
    finally:
        store.close()


@contextmanager
def _clinic(
    url: str | None, plans: list[Path] | None = None, domains: list[str] | None = None, may_create: bool = False
) -> Iterator[tuple["Clinic", list[str]]]:
    """With the names of `domains`, which may be files. A plan that is given takes the place of a bundled one."""
    from ontovox.api.loading import bundled_domains, load

    sources: list[str | Path] = [*bundled_domains(), *(plans or [])]
    loaded = {domain.name: domain for domain in (load(source, readers=()) for source in sources)}
    named = [loaded.get(domain) or load(domain, readers=()) for domain in domains or []]
    with opened_store(url, may_create) as store:
        from ontovox.store.clinic import Clinic

        yield Clinic(store, loaded | {domain.name: domain for domain in named}), [domain.name for domain in named]


def _pairs(record: list[str] | None) -> dict[str, str]:
    return options.pairs_of(record, "--set takes ITEM=VALUE")


def _typed_pin() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip()
    try:
        pin, again = getpass("PIN: "), getpass("The PIN again: ")
    except EOFError:
        raise OntovoxError("no PIN was typed") from None
    if pin != again:
        raise OntovoxError("the two PINs differ")
    return pin


def _issue(clinic: "Clinic", id: str, change: Callable[[], dict[str, Any]], as_json: bool) -> None:
    from ontovox.cli.issuing import change_and_show

    change_and_show(clinic.store, id.strip(), change, lambda patient: show_patient(patient, as_json))


def _write(clinic: "Clinic", pieces: Iterable[str], out: Path | None, force: bool, as_json: bool) -> None:
    encoded = (piece.encode(errors="replace") for piece in pieces)
    if out:
        check_out(out, force, [Path(clinic.store.name), *(own.model.plan.path for own in clinic.domains.values())])
        write_file(out, encoded, replace=force, private=True)
    elif not as_json:
        sys.stdout.buffer.writelines(encoded)
    if as_json:
        print_json({"file": str(out)} if out else {"text": "".join(pieces)})
