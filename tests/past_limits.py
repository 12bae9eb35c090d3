"""A limit, with input at and just past it. `try_each` runs some under a cap on memory and time."""

import json
import resource
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import ontovox
from ontovox.files import MEGABYTE

MEMORY, SECONDS = 1024 * MEGABYTE, 120

ASK = "\ntasks: [{enquiry: e, ask: a}]\n"

FLAG = "data: {a: {type: boolean}}"


class Limit(NamedTuple):
    most: int
    file: str
    content: Callable[[int], str | bytes | int]
    """Of the given size. A number stands for that many zero bytes."""
    use: Callable[[Path], object]
    refusal: str
    """A pattern for the whole message, after the name of the folder."""
    is_tried_within: bool = True
    """False where the input at the limit is too slow for a test, or is not well formed."""
    seconds: float = 1


def size(megabytes, file, use):
    refusal = f"{file}: the file is larger than the limit of {megabytes} MB"
    return Limit(megabytes * MEGABYTE, file, int, use, refusal, False)


def beside(text, use=ontovox.load):
    """Uses a file through a plan that names it."""

    def used(path):
        path.with_name("a.yaml").write_text(text)
        return use(path.with_name("a.yaml"))

    return used


def given(most, use, refusal, **more):
    """For input that comes from no file."""
    return Limit(most, "size", str, lambda path: use(int(path.read_text())), refusal, **more)


def numbered(pattern, count, joint=""):
    return joint.join(pattern.format(number) for number in range(count))


def tried(limit, size, folder):
    """The refusal, or None, and the seconds of processor time that it took."""
    content, path = limit.content(size), folder / limit.file
    with path.open("wb") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content.encode() if isinstance(content, str) else content)
    started, message = time.process_time(), None
    try:
        limit.use(path)
    except ontovox.OntovoxError as error:
        message = str(error).removeprefix(f"{folder}/")
    return message, time.process_time() - started


def try_each(limits, folder):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    for limit in limits.values():
        within = tried(limit, limit.most, Path(folder))[0] if limit.is_tried_within else None
        print(json.dumps([within, *tried(limit, limit.most + 1, Path(folder))]), flush=True)
