"""Times the export of a turn's grammar with 20,000 terms, reading it back, and matching against it."""

import statistics
import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path

from synthetic import made_up_terms, write_domain

import ontovox
from ontovox.grammar.parsing import parse
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples

TERMS = 20_000
EXPORT_LIMIT = 0.2


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def main(folder: Path) -> None:
    dialogue = ontovox.load(write_domain(folder, made_up_terms(TERMS, seed=1), items=14)).start()
    texts = [sample.text for sample in islice(samples(dialogue.grammar_tree), 200)]
    print("format        MB   export (median, worst of 7)   read back   match (median)")
    slowest = 0.0
    for format in ("jsgf", "srgs-xml", "srgs-abnf"):
        exports = [timed(partial(dialogue.grammar, format))[0] for _ in range(7)]
        path = folder / format
        path.write_text(dialogue.grammar(format), encoding="utf-8")
        reading, grammar = timed(partial(read_grammar, path))
        matches, results = zip(*(timed(partial(parse, grammar, text)) for text in texts), strict=True)
        if None in results:
            raise SystemExit(f"the {format} export rejects: {texts[results.index(None)]}")
        slowest = max(slowest, export := statistics.median(exports))
        print(
            f"{format:<10} {path.stat().st_size / 1e6:>5.1f} {export:>14.3f} s {max(exports):>10.3f} s"
            f" {reading:>9.2f} s {statistics.median(matches) * 1e3:>13.1f} ms"
        )
    if slowest > EXPORT_LIMIT:
        raise SystemExit(f"an export took more than {EXPORT_LIMIT} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
