"""Parses a user's JSON file."""

import json
from pathlib import Path
from typing import Any

from ontovox.errors import OntovoxError, Place


def parse_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise OntovoxError(f"not valid JSON: {error.msg.lower()}", Place(path, error.lineno)) from error
    except (RecursionError, ValueError) as error:
        raise OntovoxError("the JSON is nested too deeply, or a number is too long", Place(path)) from error
