"""Models from Hugging Face."""

from pathlib import Path

from ontovox.errors import OntovoxError, needs


def downloaded(repository: str, name: str) -> Path | None:
    """The file, if it is on this computer already."""
    with needs("speech"):
        from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(repository, name)
    except ValueError:
        return None
    return Path(found) if isinstance(found, str) else None


def fetch(repository: str, name: str) -> Path:
    """The network is used only for a file that is not here yet."""
    if found := downloaded(repository, name):
        return found
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        cause = str(error).partition("\n")[0]
        raise OntovoxError(
            f"could not fetch {name} of {repository} from Hugging Face ({cause}); "
            "go online once, or give the path of a copy"
        ) from error
