"""One file of an ontology, as the readers see it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from io import BufferedIOBase, BytesIO
from pathlib import Path
from urllib.parse import quote

from ontovox.files import MEGABYTE, file_errors, read_bytes

MAX_MEGABYTES = 1024


class Source:
    """A file that is read again whenever it is needed, since it may be as large as all that is made from it."""

    def __init__(self, path: Path, megabytes: int = MAX_MEGABYTES) -> None:
        self.path = path
        with file_errors(path):
            is_on_disk = path.is_file() and path.stat().st_size <= megabytes * MEGABYTE
        self._held = None if is_on_disk else read_bytes(path, megabytes)
        self.base = f"file:///{quote(path.stem, errors='replace')}"
        """What relative IRIs are resolved against. It leaves out the folder, so that ids survive a move."""
        self.fingerprint = self.present_fingerprint()

    def holding(self, content: bytes) -> "Source":
        """The same file, with a translation in place of its content."""
        translated = copy(self)
        translated._held = content
        return translated

    def present_fingerprint(self) -> str:
        with self.opened() as file:
            return f"{hashlib.file_digest(file, 'sha256').hexdigest()} {self.base}"

    @contextmanager
    def opened(self) -> Iterator[BufferedIOBase]:
        with file_errors(self.path), self.path.open("rb") if self._held is None else BytesIO(self._held) as file:
            yield file

    def content(self) -> bytes:
        with self.opened() as file:
            return file.read()

    def text(self) -> str:
        with self.opened() as file:
            return file.read().decode("utf-8-sig")
