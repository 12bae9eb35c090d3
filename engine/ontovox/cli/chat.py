"""`ontovox chat`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontovox.cli import notifying, options
from ontovox.cli.output import print_json, print_line, print_text
from ontovox.cli.saving import savable_format, saving
from ontovox.errors import OntovoxError, Place
from ontovox.files.writing import write_file

if TYPE_CHECKING:
    from ontovox.api import Dialogue, Domain
    from ontovox.api.events import Reply
    from ontovox.api.untaken import Urgency
    from ontovox.speech.conversation import Conversation
    from ontovox.store.clinic_calls import StoredCall


def chat(
    context: typer.Context,
    domain: options.DomainName,
    tolerance: options.ToleranceOrTuning = None,
    verify: options.Verify = "adaptive",
    pace: options.Pace = None,
    policy: options.Policy = None,
    at: options.At = None,
    strict: Annotated[bool, typer.Option("--strict", help="Take only whole sentences of the turn's grammar.")] = False,
    reader: options.Readers = None,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    save: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Save the result to a new file, even if you leave early. Repeatable. The name gives the format: "
            ".json, .html, .fhir.json, and for a family history .svg or .fhir-family.json.",
        ),
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the dialogue, turn by turn, to a new script for `ontovox test`."),
    ] = None,
    store: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Sign in this store's patients, and keep their readings and alerts in it."),
    ] = None,
    notify: notifying.Urls = None,
    notify_link: notifying.Link = None,
    notify_detail: notifying.Detail = False,
    patient: Annotated[str | None, typer.Option(metavar="ID", help="Who is calling. The PIN is not asked.")] = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show how each reply was read, the rules it fired and the open games.")
    ] = False,
    voice: Annotated[bool, typer.Option("--voice", help="Speak the prompts, and listen to the microphone.")] = False,
    speaker: Annotated[
        str | None, typer.Option(metavar="VOICE", help="With --voice, who speaks, such as piper:en_GB-cori-high.")
    ] = None,
    barge_in: Annotated[bool, typer.Option(help="With --voice, whether speaking cuts a prompt off.")] = True,
    recogniser: options.RecogniserName = "neural",
    model: options.Model = None,
    as_json: options.Json = False,
) -> None:
    """Hold an interview in the terminal.

    Answer in your own words. You can also say "repeat", "go back", "skip", "start again" or "stop", and ask
    "why?", "what do you mean?" or "what have you got so far?".

    With --json, each line in is {"text": "..."} or {"nbest": [{"text": "...", "confidence": 0.9}]},
    and each line out is a turn.
    """
    from ontovox.api import load

    loaded = load(domain, distance, ic_distance, options.reader_names(reader))
    pin, call = loaded.model.pin, None
    if not pin and patient is not None:
        raise OntovoxError(f"--patient is for a plan with a PIN, and {loaded.name} has none")
    if store is not None:
        from ontovox.cli.storing import stored_call

        if not (pin or loaded.model.raises_alerts):
            raise OntovoxError(f"--store is for a plan with a PIN or alerts, and {loaded.name} has none")
        call = context.with_resource(stored_call(store, loaded.name, notify or [], notify_link, notify_detail))
    elif notify and notify != os.environ.get("ONTOVOX_NOTIFY", "").split():
        raise OntovoxError("--notify sends the alerts of a store, so it needs --store")
    known = loaded.clock(datetime.now()) | ({pin.identifies: patient} if pin and patient is not None else {})
    dialogue = loaded.start(tolerance, verify.lower(), known, at, strict, call, policy=policy, warm=False, pace=pace)
    settings = {name: dialogue.options[name] for name in ("tolerance", "verify", "at", "strict")} | {"policy": policy}
    settings |= {"distance": distance, "ic_distance": ic_distance, "known": dialogue.options["known"] or None}
    settings |= {"readers": dialogue.options.get("readers")}
    formats = {path: savable_format(dialogue, path) for path in save or []}
    conversation = None
    if voice:
        from ontovox.speech import load_recogniser
        from ontovox.speech.conversation import Conversation, sound_card

        with sound_card():  # Without a microphone, fail before fetching a model.
            pass
        conversation = Conversation(dialogue, load_recogniser(recogniser.lower(), model), speaker, barge_in)
    with _recording(dialogue, record, domain, settings) as write_down, saving(dialogue, formats):
        show = _Display(loaded, dialogue, trace, write_down, call)
        show.in_json() if as_json else show.in_text()
        loaded.warm()
        if conversation:
            _converse_aloud(dialogue, conversation, show, as_json)
        else:
            _converse_in_json(dialogue, show) if as_json else _converse(dialogue, show)


@contextmanager
def _recording(
    dialogue: "Dialogue", path: Path | None, domain: str, settings: dict[str, Any]
) -> Iterator[Callable[[], None]]:
    """Each turn is written at once, so the script is whole however the interview ends."""
    if not path:
        yield lambda: None
        return
    from ontovox.scripts.recording import Recorder

    if os.path.lexists(path):
        raise OntovoxError("the file exists; choose another name", Place(path))
    write_file(path, b"", private=True)
    recorder = Recorder(dialogue, path, domain, settings)
    lines: list[bytes] = []

    def write_down() -> None:
        lines.extend(f"{line}\n".encode() for line in recorder.lines())
        write_file(path, lines, replace=True, private=True)

    yield write_down


class _Display:
    def __init__(
        self,
        domain: "Domain",
        dialogue: "Dialogue",
        tracing: bool,
        write_down: Callable[[], None],
        call: "StoredCall | None",
    ) -> None:
        self._call = call
        self._domain = domain
        self._dialogue = dialogue
        self._tracing = tracing
        self._write_down = write_down
        self._before: dict[str, Any] | None = None

    def _keep(self, show: Callable[[str], None]) -> None:
        """A failure that ends the interview must not keep advice from being shown."""
        from ontovox.api.untaken import NOT_SAVED

        dialogue = self._dialogue
        try:
            saved = not self._call or self._call.keep(dialogue)
            self._write_down()
        except Exception:
            if advice := dialogue.urgent_advice:
                show(f"{advice} {NOT_SAVED}")
            raise
        if not saved and len(dialogue.log) > 1:
            dialogue.turn.say += f" {NOT_SAVED}"

    def refused(self, said: "Reply") -> "Urgency":
        from ontovox.api.untaken import overheard

        urgency = overheard(self._domain, said)
        if self._call and urgency.alerts:
            self._call.raise_alerts(self._dialogue, urgency.alerts)
        return urgency

    def in_text(self) -> None:
        self._keep(lambda advice: print_line("S", advice))
        if self._tracing:
            from ontovox.authoring.trace import trace, trace_lines

            now = trace(self._dialogue)
            print_text("\n".join(f"   | {line}" for line in trace_lines(now, self._before)), "dim")
            self._before = now
        print_line("S", self._dialogue.turn.say)

    def in_json(self) -> None:
        self._keep(lambda advice: print_json(self._dialogue.turn.as_json() | {"say": advice}))
        turn = self._dialogue.turn.as_json()
        if self._tracing:
            from ontovox.authoring.trace import trace

            turn["trace"] = trace(self._dialogue)
        print_json(turn)


def _converse(dialogue: "Dialogue", show: _Display) -> None:
    from ontovox.api.untaken import NOT_SAVED
    from ontovox.meaning import MASK

    interactive, pin = sys.stdin.isatty(), dialogue.model.pin
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401 (gives `input` line editing)
    while not dialogue.turn.done:
        try:
            hidden = interactive and pin and pin.name in dialogue.turn.about
            text = getpass("U (hidden): ") if hidden else input("U: " if interactive else "")
        except (EOFError, KeyboardInterrupt):
            print()
            return
        try:
            dialogue.reply(text)
        except OntovoxError as error:
            if not interactive:
                print_line("U", text if dialogue.signed_in else MASK)
            if advice := show.refused(text).advice:
                print_line("S", f"{advice} {NOT_SAVED}")
            print_text(f"Not taken: {error}.", "red")
        else:
            if not interactive:
                print_line("U", MASK if dialogue.log[-1].sign_in else text)
            show.in_text()


def _converse_aloud(dialogue: "Dialogue", conversation: "Conversation", show: _Display, as_json: bool) -> None:
    from ontovox.api.untaken import NOT_SAVED
    from ontovox.scripts.playback import shown

    show_turn = show.in_json if as_json else show.in_text
    with suppress(KeyboardInterrupt):
        while not dialogue.turn.done:
            hypotheses, heard = conversation.listen()
            try:
                dialogue.reply(hypotheses, heard)
            except OntovoxError:
                dialogue.turn.say = f"{show.refused(hypotheses).say(NOT_SAVED)} {dialogue.log[-1].say}"
                print_json(dialogue.turn.as_json()) if as_json else print_line("S", dialogue.turn.say)
                continue
            if not as_json:
                print_line("V", shown((dialogue.log[-1].reply or [])[:1]))
            show_turn()
        conversation.close()


def _converse_in_json(dialogue: "Dialogue", show: _Display) -> None:
    """A bad line is answered with the unchanged turn and an error, so that the caller stays in step."""
    from ontovox.api.events import reply_from_json
    from ontovox.api.untaken import NOT_SAVED, words_in_json

    refused = False
    for number, line in enumerate(() if dialogue.turn.done else sys.stdin.buffer, 1):
        if not line.strip():
            continue
        message = None
        try:
            dialogue.reply(*reply_from_json(message := json.loads(line)))
        except (OntovoxError, ValueError, RecursionError) as error:
            cause = error.cause if isinstance(error, OntovoxError) else f"not valid JSON: {error}"
            urgency = show.refused(words_in_json(message))
            advised = {"say": urgency.say(NOT_SAVED), "emergency": urgency.emergency} if urgency.advice else {}
            print_json(dialogue.turn.as_json() | advised | {"understood": False, "error": cause})
            print(f"ontovox: {Place('standard input', number)}: {cause}", file=sys.stderr)
            refused = True
        else:
            show.in_json()
        if dialogue.turn.done:
            break
    raise typer.Exit(2 if refused else 0)
