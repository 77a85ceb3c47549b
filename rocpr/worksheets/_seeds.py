"""Private seeds, from which only the instructor can make the keys."""

import hashlib
import secrets
import unicodedata
from numbers import Integral
from pathlib import Path

from rocpr.files.saving import write_files
from rocpr.language import refusal, tr

_SHORTEST_SEED = 12


def identity(name: str) -> str:
    """A key for a name, the same however it is spaced, capitalised or composed."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def private(seed: str | int | None) -> str:
    if seed is None:
        return "-".join(secrets.token_hex(2) for _ in range(6))
    text = str(seed).strip()
    if not isinstance(seed, str | Integral) or len(text) < _SHORTEST_SEED or len(set(text)) < 6:
        raise refusal(
            "A private seed needs at least {shortest_seed} characters, six of them different, or "
            "a learner could guess it. Give a few unrelated words, or None for a random seed.",
            shortest_seed=_SHORTEST_SEED,
        )
    return text


def kept_seed(name: str) -> str:
    """The seed in NAME-seed.txt. The first call draws a random one, and writes it there."""
    if not (path := Path(f"{name}-seed.txt").expanduser()).exists():
        write_files(path, {"": private(None).encode()})
    return private(path.read_text(encoding="utf-8-sig"))


def stretched(seed: str, purpose: bytes) -> bytes:
    """A slow hash of the seed, so that a learner who guesses at seeds pays for each try."""
    return hashlib.pbkdf2_hmac("sha256", identity(seed).encode(), purpose, 1_000_000)


def mark(secret: bytes) -> str:
    code = hashlib.sha256(secret).hexdigest()[:4].upper()
    return tr("Set {code}", code=code)
