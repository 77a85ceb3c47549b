import os
from pathlib import Path

import pytest

from rocpr import cli
from rocpr._jupyter import WIDGET_VIEW, pre_save_hook

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))


@pytest.fixture
def launched(monkeypatch, tmp_path):
    """The JupyterLab commands that would have been run."""
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    monkeypatch.setattr(cli.subprocess, "call", lambda _: 0)
    return commands


def test_copies_the_live_lessons_and_keeps_the_learners_files(launched, capsys):
    assert cli.main(["start", "--copy-only"]) == 0
    copies = sorted(Path("my-course").iterdir())
    assert [c.read_bytes() for c in copies] == [n.read_bytes() for n in NOTEBOOKS]
    copies[1].write_text("my work")
    copies[2].unlink()
    capsys.readouterr()
    cli.main(["start", "--copy-only"])
    said = capsys.readouterr().out
    assert f"kept   {copies[1]}" in said
    assert f"added  {copies[2]}" in said
    assert copies[1].read_text() == "my work"
    assert launched == []


@pytest.mark.parametrize(
    ("arguments", "folder", "passed_on"),
    [
        (["--port", "8899"], "my-course", ["--port=8899"]),
        (["--no-browser", "my class"], "my class", ["--no-browser"]),
        (["here", "--port=1", "--no-browser"], "here", ["--port=1", "--no-browser"]),
    ],
)
def test_other_options_pass_to_jupyterlab(launched, arguments, folder, passed_on):
    cli.main(["start", *arguments])
    (command,) = launched
    assert command[-len(passed_on) :] == passed_on
    assert f"--ServerApp.root_dir={Path(folder).resolve()}" in command
    assert any(word.endswith("00_start_here.ipynb") for word in command)
    assert not any(word.startswith("--ip") or "token=" in word for word in command)


@pytest.mark.parametrize("user", [0, 1000])
def test_allows_root_only_for_root(monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert ("--allow-root" in cli.lab_command(Path(), [])) == (user == 0)


def test_slides_need_their_extra(launched, monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda _: None)
    with pytest.raises(SystemExit):
        cli.main(["start", "--slides"])
    assert "--extra slides" in capsys.readouterr().err
    assert launched == []


def test_a_file_in_the_folders_place_is_reported(launched, capsys):
    Path("taken").write_text("mine")
    assert cli.main(["start", "taken"]) == 1
    assert "cannot copy the lessons to taken" in capsys.readouterr().err
    assert Path("taken").read_text() == "mine"


def test_saving_drops_the_widget_and_keeps_the_picture():
    data = {WIDGET_VIEW: {}, "image/png": "picture"}
    content = {"metadata": {"widgets": {}}, "cells": [{"outputs": [{"data": data}]}, {}]}
    pre_save_hook(model={"type": "notebook", "content": content}, path="a.ipynb")
    assert (data, content["metadata"]) == ({"image/png": "picture"}, {})
