"""Digests and encryption keyed by a dialogue's id. The id is in no table, so a copy of the store cannot undo them.

`hmac.digest` and `os.urandom` are avoided: each hands Python's lock to another thread, which costs more than its work.
"""

import base64
import hmac
import json
import ssl
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE = 12


def keyed_digest(id: str, text: str) -> bytes:
    return hmac.new(ascii(id).encode(), ascii(text).encode(), "sha256").digest()


class Cipher:
    def __init__(self, id: str) -> None:
        self._aes = AESGCM(keyed_digest(id, "seal"))

    def seal(self, value: dict[str, Any]) -> str:
        nonce = ssl.RAND_bytes(_NONCE)
        return base64.b64encode(nonce + self._aes.encrypt(nonce, json.dumps(value).encode(), None)).decode()

    def unseal(self, value: Any) -> Any:
        """A value that is not a string was never sealed."""
        if not isinstance(value, str):
            return value
        sealed = base64.b64decode(value)
        return json.loads(self._aes.decrypt(sealed[:_NONCE], sealed[_NONCE:], None))
