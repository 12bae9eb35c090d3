"""The models for speech, and the versions of them that are used."""

from pathlib import Path

from ontovox.errors import needs
from ontovox.files.downloads import cached_copy, download

RECOGNISER = "onnx-community/moonshine-base-ONNX"
VOICES = "rhasspy/piper-voices"
REVISIONS = {
    RECOGNISER: "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    VOICES: "787e2bde51f316fdd6727dbe37b765f37c766413",
}
"""The commits that were tested. A later one could change what is heard, and the thresholds would no longer fit."""


def downloaded(model: str, name: str) -> Path | None:
    """The file, if it is on this computer already."""
    repository, revision = _pinned(model)
    with needs("speech"):
        return cached_copy(repository, name, revision)


def fetch(model: str, name: str) -> Path:
    """The network is used only for a file that is not here yet."""
    repository, revision = _pinned(model)
    return downloaded(model, name) or download(repository, name, revision, "or give the path of a copy")


def _pinned(model: str) -> tuple[str, str | None]:
    """A model is a repository's name, or NAME@REVISION."""
    repository, _, revision = model.partition("@")
    return repository, revision or REVISIONS.get(repository)
