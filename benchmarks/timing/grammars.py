"""Exporting a turn's grammar, reading it back, and matching against it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean

from serving import Server

import ontovox
from ontovox.grammar.parsing import parse
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from timing import COMMAND, HTTP, PYTHON, Row, command, duration, median, once
from timing.inputs import made_up_terms, write_domain
from timing.talkers import Served

FORMATS = ("jsgf", "srgs-xml", "srgs-abnf")
LIMIT, WHOLE = 0.2, 0.4


def rows(folder: Path, seed: int) -> Iterator[Row]:
    for count in (20, 20_000):
        plan, size = write_domain(folder, made_up_terms(count, seed), 15), f"{count:,} terms"
        for format in FORMATS:
            # A domain of its own, so that nothing is left from another export.
            seconds = sorted(once(partial(ontovox.load(plan).start().grammar, format)) for _ in range(3))[1]
            yield Row(f"Exporting {format}", size, PYTHON, duration(seconds), "", f"under {LIMIT} s", seconds < LIMIT)
        yield Row("Exporting fsg", size, PYTHON, duration(once(partial(ontovox.load(plan).start().grammar, "fsg"))))
        full = once(partial(ontovox.load(plan).start().grammar, "jsgf", "full"))
        yield Row("Exporting jsgf at full breadth", size, PYTHON, duration(full))
        with Server(folder, plan) as server:
            (served := Served(server)).start()
            seconds = median(partial(served.request, "GET", f"{served.path}/grammar?format=srgs-xml"))
            yield Row("Exporting srgs-xml", size, HTTP, duration(seconds), "", f"under {LIMIT} s", seconds < LIMIT)
            call = median(partial(served.request, "GET", f"/vxml/{ontovox.load(plan).name}"))
            yield Row("Opening a VoiceXML call", size, HTTP, duration(call))
        whole = command("grammar", "export", plan, "--format", "srgs-xml")
        yield Row("Exporting srgs-xml", size, COMMAND, str(whole), "", f"under {WHOLE} s", whole.seconds < WHOLE)
        dialogue, path = ontovox.load(plan).start(), folder / "turn.grxml"
        path.write_text(dialogue.grammar("srgs-xml"), encoding="utf-8")
        yield Row("Reading it back", size, PYTHON, duration(median(partial(read_grammar, path))))
        grammar, texts = read_grammar(path), [sample.text for sample in islice(samples(dialogue.grammar_tree), 100)]
        if rejected := [text for text in texts[:10] if parse(grammar, text) is None]:
            raise SystemExit(f"the export rejects: {rejected[0]}")
        yield Row("Matching", size, PYTHON, duration(fmean(once(partial(parse, grammar, text)) for text in texts[10:])))
        yield Row("Matching", size, COMMAND, str(command("grammar", "match", path, texts[0])))
