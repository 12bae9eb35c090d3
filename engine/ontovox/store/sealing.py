"""Digests and encryption keyed by a dialogue's id. The id is in no table, so a copy of the store cannot undo them."""

import base64
import hmac
import json
import secrets
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE = 12


def keyed_digest(id: str, text: str) -> bytes:
    return hmac.digest(ascii(id).encode(), ascii(text).encode(), "sha256")


def seal(id: str, value: dict[str, Any]) -> str:
    nonce = secrets.token_bytes(_NONCE)
    return base64.b64encode(nonce + _cipher(id).encrypt(nonce, json.dumps(value).encode(), None)).decode()


def unseal(id: str, value: Any) -> Any:
    """A value that is not a string was never sealed."""
    if not isinstance(value, str):
        return value
    sealed = base64.b64decode(value)
    return json.loads(_cipher(id).decrypt(sealed[:_NONCE], sealed[_NONCE:], None))


def _cipher(id: str) -> AESGCM:
    return AESGCM(keyed_digest(id, "seal"))
