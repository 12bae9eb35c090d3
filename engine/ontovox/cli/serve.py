"""`ontovox serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontovox.cli import notifying, options
from ontovox.cli.output import print_json
from ontovox.errors import needs

if TYPE_CHECKING:
    from fastapi import FastAPI


def serve(
    domains: Annotated[
        list[str] | None, typer.Argument(metavar="[DOMAIN]...", help="Names or plan files. Default: all bundled.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but a loopback address needs ONTOVOX_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that callers reach the server by. Needs ONTOVOX_TOKEN. Repeatable."),
    ] = None,
    tls_cert: Annotated[
        str | None, typer.Option(metavar="FILE", help="Serve HTTPS with this PEM certificate chain.")
    ] = None,
    tls_key: Annotated[
        str | None, typer.Option(metavar="FILE", help="Its private key, if that is in another file.")
    ] = None,
    rate_limit: Annotated[
        str | None,
        typer.Option(
            metavar="RATES", help="Each client's requests, as 300/minute, or off. On by default off loopback."
        ),
    ] = None,
    start_limit: Annotated[str | None, typer.Option(metavar="RATES", help="The same, for new dialogues.")] = None,
    retention: Annotated[
        int | None,
        typer.Option(metavar="DAYS", min=1, max=36500, help="Delete a dialogue this long after its last turn."),
    ] = None,
    store: options.StoreUrl = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=64, help="Processes.")] = 1,
    policy: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A strategy from `ontovox learn`, for the domain that it names. Repeatable."),
    ] = None,
    pace: options.Pace = None,
    reader: options.Readers = None,
    notify: notifying.Urls = None,
    notify_link: notifying.Link = None,
    notify_detail: notifying.Detail = False,
    recogniser: options.RecogniserName = "neural",
    model: options.Model = None,
    as_json: options.Json = False,
) -> None:
    """Serve dialogues by web page, HTTP API and VoiceXML.

    If ONTOVOX_TOKEN is set, every request needs it. ONTOVOX_OPERATOR_TOKEN is the credential for the clinic's side.
    """
    with needs("server"):
        from ontovox.server.running import Settings, run

    def announce(url: str, app: "FastAPI") -> None:
        names, kept_in = list(app.state.service.domains), app.state.service.store.name
        if as_json:
            print_json({"url": url, "domains": names, "store": kept_in})
        else:
            print(f"Serving {', '.join(names)} at {url}\nAPI docs: {url}/docs\nStore: {kept_in}\nCtrl-C stops it.")
        sys.stdout.flush()

    settings = Settings(
        domains=domains or [],
        store=store,
        hosts=[host, *(allow_host or [])],
        recogniser=recogniser.lower(),
        model=model,
        policies=[str(path) for path in policy or []],
        notify=notify or [],
        notify_link=notify_link,
        notify_detail=notify_detail,
        readers=options.reader_names(reader),
        pace=pace,
        rate_limit=rate_limit,
        start_limit=start_limit,
        retention_days=retention,
        tls_cert=tls_cert,
        tls_key=tls_key,
    )
    run(settings, host, port, workers, announce)
