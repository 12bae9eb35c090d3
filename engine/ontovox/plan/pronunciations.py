"""An author's own pronunciations, in the phones of the CMU dictionary."""

from collections.abc import Mapping

from ontovox.errors import unknown
from ontovox.files.yaml_nodes import Node

Pronunciations = Mapping[str, tuple[str, ...]]
"""For a word in lower case, each way to say it, as phones with spaces between."""

_PHONES = (
    "AA ɑ AE æ AH ə AO ɔ AW aʊ AY aɪ B b CH tʃ D d DH ð EH ɛ ER ɝ EY eɪ F f G ɡ HH h IH ɪ IY i JH dʒ K k "  # noqa: RUF001
    "L l M m N n NG ŋ OW oʊ OY ɔɪ P p R ɹ S s SH ʃ T t TH θ UH ʊ UW u V v W w Y j Z z ZH ʒ"
)
IPA = dict(zip(_PHONES.split()[::2], _PHONES.split()[1::2], strict=True))


def read_pronunciation(word: Node, node: Node) -> tuple[str, tuple[str, ...]]:
    """Stress marks, as in AE1, are allowed and dropped: the acoustic model has none."""
    if len(word.text().split()) != 1:
        raise word.fail(f"a pronunciation is of one word, not {word.text()!r}")
    ways = []
    for entry in node.entries():
        phones = [phone.upper().rstrip("012") for phone in entry.text().split()]
        for phone in (phone for phone in phones if phone not in IPA):
            raise entry.fail(unknown("phone", phone, IPA))
        ways.append(" ".join(phones))
    if not (ways and all(ways)):
        raise node.fail(f"{word.text()!r} needs phones, such as 'K AE T'")
    return word.text().casefold(), tuple(dict.fromkeys(ways))
