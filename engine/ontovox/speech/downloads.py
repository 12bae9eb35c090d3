"""Models from Hugging Face."""

from pathlib import Path

from ontovox.errors import OntovoxError, needs

RECOGNISER = "onnx-community/moonshine-base-ONNX"
VOICES = "rhasspy/piper-voices"
REVISIONS = {
    RECOGNISER: "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    VOICES: "787e2bde51f316fdd6727dbe37b765f37c766413",
}
"""The commits that were tested. A later one could change what is heard, and the thresholds would no longer fit."""


def downloaded(model: str, name: str) -> Path | None:
    """The file, if it is on this computer already."""
    with needs("speech"):
        from huggingface_hub import try_to_load_from_cache

    repository, revision = _pinned(model)
    try:
        found = try_to_load_from_cache(repository, name, revision=revision)
    except ValueError:
        return None
    return Path(found) if isinstance(found, str) else None


def fetch(model: str, name: str) -> Path:
    """The network is used only for a file that is not here yet."""
    if found := downloaded(model, name):
        return found
    from huggingface_hub import hf_hub_download

    repository, revision = _pinned(model)
    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        cause = str(error).partition("\n")[0]
        raise OntovoxError(
            f"could not fetch {name} of {model} from Hugging Face ({cause}); go online once, or give the path of a copy"
        ) from error


def _pinned(model: str) -> tuple[str, str | None]:
    """A model is a repository's name, or NAME@REVISION."""
    repository, _, revision = model.partition("@")
    return repository, revision or REVISIONS.get(repository)
