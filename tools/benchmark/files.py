"""Reading a file, and a class's notebooks."""

import contextlib
import io
import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from rocpr import cli, read_table
from rocpr.exercises.catalogue import lesson_files
from tools.benchmark.metrics import race


def _three_columns(path: Path) -> object:
    table = read_table(path)
    return [table[name] for name in ("label", "new", "old")]


def tables() -> Iterator[list[str]]:
    yield ["A label and two scores, of 200,000 rows", "rocpr", "Its time over pandas'"]
    rng, rows = np.random.default_rng(0), 200_000
    frame = pd.DataFrame({"label": rng.choice(["spam", "ham"], rows)})
    frame = frame.assign(new=rng.random(rows), old=rng.random(rows).round(4))
    tokens = [{f"token {k}": -1.5 for k in five} for five in rng.zipf(1.2, (rows, 5)) % 50_000]
    with tempfile.TemporaryDirectory() as scratch:
        csv, plain, wide = (Path(scratch, name) for name in ("a.csv", "a.jsonl", "b.jsonl"))
        frame.to_csv(csv, index=False)
        frame.to_json(plain, orient="records", lines=True)
        frame.assign(top_logprobs=tokens).to_json(wide, orient="records", lines=True)
        for name, path in {"CSV": csv, "JSON Lines": plain, "With `top_logprobs`": wide}.items():
            peer: Callable[[Path], object] = partial(pd.read_json, lines=True)
            peer = pd.read_csv if path == csv else peer
            t = race({"ours": partial(_three_columns, path), "peer": partial(peer, path)}, rounds=3)
            yield [name, f"{t['ours'] * 1000:.0f} ms", f"{t['ours'] / t['peer']:.1f}x"]


def progress() -> Iterator[list[str]]:
    yield ["`rocpr progress`", "rocpr", "Its time over `json.loads`'s"]
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        for learner in range(300):
            cli.main(["start", f"{scratch}/{learner}", "--copy-only"])
        paths = [Path(scratch, str(n), x.name) for n in range(300) for x in lesson_files()]

        def parse() -> None:
            for path in paths:
                json.loads(path.read_bytes())

        t = race({"ours": partial(cli.main, ["progress", scratch]), "peer": parse}, rounds=3)
    yield ["A class of 300", f"{t['ours']:.1f} s", f"{t['ours'] / t['peer']:.1f}x"]
