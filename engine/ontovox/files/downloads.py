"""Models' files from Hugging Face, whose client comes with the extras that need them."""

from pathlib import Path

from ontovox.errors import OntovoxError


def cached_copy(repository: str, name: str, revision: str | None) -> Path | None:
    """The file, if it is on this computer already."""
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repository, name, revision=revision)
    except ValueError:
        return None
    return Path(found) if isinstance(found, str) else None


def download(repository: str, name: str, revision: str | None, other_way: str) -> Path:
    """`other_way` tells a user who is offline what else to do."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name, revision=revision))
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        cause = str(error).partition("\n")[0]
        raise OntovoxError(
            f"could not fetch {name} of {repository} from Hugging Face ({cause}); go online once, {other_way}"
        ) from error
