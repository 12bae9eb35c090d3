"""How many natural replies an exported JSGF grammar accepts, as pocketsphinx reads it.

    python benchmarks/grammar_coverage.py tests/replies/referral-*.jsonl

A corpus has a JSON object on each line, with the `text` of a reply and the item that was `asked`. Replies with digits
are left out, since a recogniser gives words. A grammar could cover everything by taking its words in any order, so
the replies of five words or more are tried again with their words shuffled.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import ontovox

SHORTEST_SHUFFLED = 5
# pocketsphinx ends the process on a grammar that it dislikes.
ACCEPTING = """
import json, sys, time, pocketsphinx
decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
start = time.process_time()
grammar = decoder.read_jsgf(sys.argv[1])
seconds = time.process_time() - start
print(json.dumps([seconds, [bool(grammar.accept(text)) for text in json.load(sys.stdin)]]))
"""


def as_heard(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("\u2019", "'")))


def shuffled(text: str) -> str:
    words = text.split()
    random.Random(text).shuffle(words)
    return " ".join(words)


def accepted(jsgf: str, texts: list[str]) -> tuple[float, set[str]]:
    """The seconds that the grammar took to load, and the texts that it accepts."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "turn.gram")
        path.write_text(jsgf, encoding="utf-8")
        command = [sys.executable, "-c", ACCEPTING, str(path)]
        done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=True)
    seconds, verdicts = json.loads(done.stdout)
    return seconds, {text for text, verdict in zip(texts, verdicts, strict=True) if verdict}


def measure(domain: ontovox.Domain, rows: list[dict], breadth: str, tolerance: int = 4) -> dict:
    by_item, by_grammar = defaultdict(list), defaultdict(list)
    for row in rows:
        if not re.search(r"\d", row["text"]) and (text := as_heard(row["text"])):
            by_item[row.get("asked") or next(iter(domain.model.collections))].append(text)
    for item, texts in by_item.items():
        by_grammar[domain.grammar("jsgf", tolerance, item, breadth=breadth)] += texts
    replies, mixed, slowest = [], [], 0.0
    for jsgf, texts in by_grammar.items():
        long = [text for text in texts if len(text.split()) >= SHORTEST_SHUFFLED]
        seconds, taken = accepted(jsgf, texts + [shuffled(text) for text in long])
        replies += [(text, text in taken) for text in texts]
        mixed += [(text in taken, shuffled(text) in taken) for text in long]
        slowest = max(slowest, seconds)
    covered = [still for was, still in mixed if was]
    return {
        "replies": len(replies),
        "accepted": sum(verdict for _, verdict in replies) / max(len(replies), 1),
        "long_replies": len(mixed),
        "shuffled": sum(still for _, still in mixed) / max(len(mixed), 1),
        "long_accepted": len(covered),
        "still_accepted": sum(covered) / max(len(covered), 1),
        "load_seconds": slowest,
        "refused": [text for text, verdict in replies if not verdict],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--domain", default="breast-referral")
    parser.add_argument("--breadth", choices=["core", "full"], action="append", help="default: both")
    parser.add_argument("--tolerance", type=int, default=4)
    parser.add_argument("--refused", action="store_true", help="list the replies that are not accepted")
    options = parser.parse_args()
    rows = [json.loads(line) for path in options.corpus for line in path.read_text("utf-8").splitlines() if line]
    domain = ontovox.load(options.domain, readers=())
    for breadth in options.breadth or ["core", "full"]:
        found = measure(domain, rows, breadth, options.tolerance)
        print(*found["refused"] if options.refused else (), sep="\n", end="\n" * options.refused)
        print(
            "{breadth}: accepts {accepted:.1%} of {replies} replies with no digits. Shuffled, it accepts {shuffled:.1%}"
            " of the {long_replies} with five words or more, and {still_accepted:.1%} of the {long_accepted} that it"
            " accepts in order. The slowest grammar loads in {load_seconds:.1f} s.".format(breadth=breadth, **found)
        )


if __name__ == "__main__":
    main()
