"""Sets each domain's authored lines against the VoiceXML generated for random keypad calls, and times the writer."""

import random
import re
import statistics
import time
from pathlib import Path

import ontovox
from ontovox.api.loading import bundled_domains, find_plan
from ontovox.files import BUNDLED
from ontovox.plan.items import ItemType
from ontovox.telephony.keypad import keypad_for
from ontovox.telephony.voicexml import read_post, turn_document

CALLS = 100
SAMPLE_CALLER = {ItemType.DIGITS: "1001", ItemType.PIN: "4821"}
MOST_KEYED = 1000
MEDIAN_LIMIT_MS = 2


def authored_files(plan: Path) -> set[Path]:
    text, files = re.sub(r"(?m)^\s*#.*", "", plan.read_text("utf-8")), {plan}
    for part in re.findall(r"include: ([\w/.-]+)", text):
        files |= authored_files(plan.parent / part)
    return files | {BUNDLED / "ontology" / name for name in re.findall(r"[\w-]+\.(?:owl|ttl)", text)}


def lines_in(files, *suffixes) -> int:
    lines = (line.strip() for path in files if path.suffix in suffixes for line in path.read_text("utf-8").splitlines())
    return sum(bool(line) and not line.startswith(("#", "//", "<!--")) for line in lines)


def random_keys(dialogue, chance: random.Random) -> str:
    keypad = keypad_for(dialogue)
    if keypad.item:
        low, high = max(keypad.item.range[0], 0), min(keypad.item.range[1], MOST_KEYED)
        return SAMPLE_CALLER.get(keypad.item.type) or str(
            round(chance.triangular(low + 1, high, low + (high - low) / 4))
        )
    agrees = dialogue.turn.move in ("confirm", "review") and chance.random() < 0.8
    return "1" if agrees else chance.choice([keys for keys in keypad.menu if keys != "0"])


def row(name: str) -> tuple[list[str], float]:
    domain, chance = ontovox.load(name), random.Random(1)
    documents, seconds, grammars = [], [], set()
    for _ in range(CALLS):
        dialogue = domain.start()
        while True:
            start = time.perf_counter()
            documents.append(turn_document(dialogue, "reply", keyed=True))
            seconds.append(time.perf_counter() - start)
            grammars.update(re.findall(r"(?s)<grammar .*?</grammar>", documents[-1]))
            if dialogue.turn.done:
                break
            dialogue.reply(*read_post(dialogue, {"utterance": random_keys(dialogue, chance), "inputmode": "dtmf"}))
    files, median = authored_files(find_plan(name)), statistics.median(seconds) * 1e3
    rules = {rule for grammar in grammars for rule in re.findall(r"(?s)<rule .*?</rule>", grammar)}
    counts = [
        lines_in(files, ".yaml"),
        lines_in(files, ".owl", ".ttl"),
        len(documents) / CALLS,
        len(set(documents)),
        len(grammars),
        len(rules),
        sum(rule.count("\n") + 1 for rule in rules),
        statistics.median(len(document.encode()) for document in documents) / 1e3,
    ]
    return [name, *(f"{count:,.0f}" for count in counts), f"{median:.2f}", f"{max(seconds) * 1e3:.0f}"], median


def main() -> None:
    headings = "Domain|Plan lines|Ontology lines|Documents a call|Distinct documents|Distinct grammars|Distinct rules"
    columns = [*headings.split("|"), "Lines of those rules", "Median kB", "Median ms", "Worst ms"]
    interviews = [name for name in bundled_domains() if not ontovox.load(name).model.plan.questions]
    rows, medians = zip(*map(row, interviews), strict=True)
    for cells in (columns, ["---"] * len(columns), *rows):
        print(f"| {' | '.join(cells)} |")
    print(f"\nShared English patterns: {lines_in((BUNDLED / 'grammars').rglob('*'), '.jsgf'):,} lines")
    if max(medians) > MEDIAN_LIMIT_MS:
        raise SystemExit(f"a document took more than {MEDIAN_LIMIT_MS} ms")


if __name__ == "__main__":
    main()
