"""Writing files whole or not at all, so that a full disk never leaves a cut-off file in place of a good one."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ontovox.files import file_errors

Content = bytes | Iterable[bytes]

_STANDARD_OUTPUTS = (1, 2)


def write_file(path: Path, content: Content, *, replace: bool = False, private: bool = False) -> None:
    write_files({path: content}, replace=replace, private=private)


def write_files(contents: Mapping[Path, Content], *, replace: bool = False, private: bool = False) -> None:
    """No file takes its name until all are on disk.

    A new `private` file is for its owner alone. A replaced one keeps its permissions, and a symlink is followed.
    """
    with ExitStack() as drafts:
        for path, content in contents.items():
            pieces = [content] if isinstance(content, bytes) else content
            drafts.enter_context(file_errors(path))
            if is_stream(path):
                with _open_stream(path) as stream:
                    stream.writelines(pieces)
            else:
                drafts.enter_context(_drafted(path, pieces, replace, private))


def is_stream(path: Path) -> bool:
    """Whether it is written to and never replaced, as a pipe, a terminal and /dev/stdout are."""
    with suppress(OSError):
        mode = path.stat().st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode) or _standard_output_at(path) is not None
    return False


def _standard_output_at(path: Path) -> int | None:
    for descriptor in _STANDARD_OUTPUTS:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _open_stream(path: Path) -> BinaryIO:
    """Opening /dev/stdout by name would empty a file that the shell is appending to."""
    descriptor = _standard_output_at(path)
    return path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


@contextmanager
def _drafted(path: Path, pieces: Iterable[bytes], replace: bool, private: bool) -> Iterator[None]:
    """Writes beside the file on the way in, and takes its name on the way out."""
    target = Path(os.path.realpath(path)) if replace else path
    old = _replaceable(target) if replace else None
    draft = target.parent / f".ontovox-{os.urandom(8).hex()}.part"
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private or old else 0o666)) as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(draft, old)
        yield
        draft.replace(target) if replace else _name_anew(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _replaceable(target: Path) -> os.stat_result | None:
    """A rename would replace even a read-only file."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError("this is a folder or a device, not a file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return old


def _inherit(draft: Path, old: os.stat_result) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only root may give a file away.
            os.chown(draft, old.st_uid, -1)
        try:
            os.chown(draft, -1, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # The old group's rights must not pass to another.
    with suppress(PermissionError):  # A memory stick has no permissions to set.
        draft.chmod(mode)


def _name_anew(draft: Path, target: Path) -> None:
    """Unlike a rename, a link fails if the name has been taken meanwhile. Not every file system has links."""
    try:
        os.link(draft, target)
    except OSError:
        if os.path.lexists(target):
            raise
        draft.replace(target)
