"""Run by .ci/run in an environment with Colab's versions, from an empty folder."""

import json
from pathlib import Path

import ipywidgets
import pytest
from sklearn.metrics import roc_auc_score

from rocpr import datasets, explore
from rocpr.exercises import Outcome, saved
from rocpr.exercises.catalogue import lesson_files
from rocpr.locale import notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"
LESSONS = [path for path in lesson_files() if path.name[0].isdigit()]


def test_these_are_colabs_widgets():
    assert ipywidgets.__version__.startswith("7.")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_with_no_warning_and_its_explorers_are_live(lesson):
    for cell in notebooks.run(notebooks.read(lesson)).cells:
        outputs = cell.get("outputs", [])
        assert "Warning" not in "".join(o.text for o in outputs if o.get("name") == "stderr")
        if cell.id.startswith("explore-"):
            assert WIDGET in outputs[-1].data


def test_a_slider_moves_the_picture():
    explorer = explore.threshold(datasets.fawcett())
    before = explorer.picture.value
    explorer.controls["threshold"].value = 20
    assert explorer.numbers["TPR"] == "1.000" and explorer.picture.value != before


def test_an_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    explorer, y, s = explore.own_file(), [1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1]
    content = ("病,分\n" + "".join(f"{a},{b}\n" for a, b in zip(y, s))).encode("gbk")
    sent = {"metadata": [{"name": "mine.csv"}], "data": [memoryview(content)], "_counter": 1}
    explorer.controls["upload"].set_state(sent)  # as the browser sends it
    explorer.controls["positive"].value = 1
    assert explorer.numbers["AUC"] == f"{roc_auc_score(y, s):.3f}"


def test_the_checker():
    content = notebooks.read(LESSONS[1])
    (cell,) = [c for c in content["cells"] if c["id"] == "answer-precision-by-hand"]
    cell["source"] = notebooks.source_of(cell).replace("...", "14 / 21", 1)
    ran = json.dumps(notebooks.run(content | {"cells": [cell]})).encode()
    assert saved.parse(Path(), ran, set()).results == {"precision_by_hand": Outcome.RIGHT}
