import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rocpr import cli
from rocpr._jupyter import pre_save_hook
from rocpr.course import lab
from rocpr.course.copies import fresh_copy
from rocpr.course.on_save import WIDGET_VIEW
from rocpr.exercises import catalogue

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def pretend(monkeypatch, **changes):
    """Change `os` for the command alone, since pathlib too goes by os.name."""
    monkeypatch.setattr(lab, "os", SimpleNamespace(**vars(os) | changes))


@pytest.fixture(params=["posix", "nt"])
def launched(request, monkeypatch):
    """The JupyterLab commands that would have been run, on each kind of system."""
    commands = []

    def execv(program, command):
        assert (request.param, program) == ("posix", command[0])
        commands.append(command)
        sys.exit(7)

    def call(command):
        assert request.param == "nt"
        commands.append(command)
        return 7

    pretend(monkeypatch, name=request.param, execv=execv)
    monkeypatch.setattr(lab, "subprocess", SimpleNamespace(call=call))
    return commands


def test_copies_the_live_lessons_and_keeps_the_learners_files(launched, capsys):
    assert cli.main(["start", "--copy-only"]) == 0
    copies = sorted(Path("my-course").iterdir())
    assert [c.read_bytes() for c in copies] == [fresh_copy(n) for n in NOTEBOOKS]
    copies[1].write_text("my work")
    copies[2].unlink()
    capsys.readouterr()
    cli.main(["start", "--copy-only"])
    said = capsys.readouterr().out
    assert f"kept    {copies[1]}" in said
    assert f"added   {copies[2]}" in said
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
    with pytest.raises(SystemExit, match=r"^7$"):
        sys.exit(cli.main(["start", *arguments]))
    (command,) = launched
    assert command[-len(passed_on) :] == passed_on
    assert f"--ServerApp.root_dir={Path(folder).resolve()}" in command
    assert any(word.endswith("00_start_here.ipynb") for word in command)
    assert not any(word.startswith("--ip") or "token=" in word for word in command)


def test_lessons_are_found_whatever_their_number(monkeypatch, tmp_path):
    names = ["00_first.ipynb", "09_ninth.ipynb", "12_twelfth.ipynb", "worksheets.ipynb"]
    (tmp_path / "lessons").mkdir()
    for name in names:
        (tmp_path / "lessons" / name).write_bytes(NOTEBOOKS[0].read_bytes())
    monkeypatch.setattr(catalogue, "__file__", str(tmp_path / "exercises/catalogue.py"))
    cli.main(["start", "--copy-only"])
    assert [copy.name for copy in sorted(Path("my-course").iterdir())] == names


@pytest.mark.parametrize(
    "work", [{"source": "my_answer = 3"}, {"execution_count": 1}, {"outputs": [{"text": "3"}]}]
)
def test_a_lesson_with_any_work_in_it_outlives_a_newer_edition(monkeypatch, work):
    cli.main(["start", "--copy-only"])
    worked, untouched = sorted(Path("my-course").iterdir())[1:3]
    content = json.loads(worked.read_bytes())
    next(cell for cell in content["cells"] if cell["cell_type"] == "code").update(work)
    worked.write_text(text := json.dumps(content))
    monkeypatch.setattr(cli.copies, "is_outdated", lambda copy: True)
    said = cli.copies.copy_lessons(Path("my-course"))
    assert f"updated {untouched}" in said and worked.read_text() == text
    cli.copies.copy_lessons(Path("my-course"), update=True)
    assert worked.with_stem(f"{worked.stem}-old").read_text() == text


def test_an_empty_copy_is_filled():
    (copy := Path(NOTEBOOKS[1].name)).touch()
    assert cli.main(["start", ".", "--copy-only"]) == 0
    assert copy.read_bytes() == fresh_copy(NOTEBOOKS[1])


def test_a_damaged_copy_with_work_in_it_is_kept():
    copy, work = Path(NOTEBOOKS[1].name), fresh_copy(NOTEBOOKS[1])[:4096] + b"my work"
    copy.write_bytes(work)
    cli.main(["start", ".", "--copy-only"])
    assert copy.read_bytes() == work


def test_a_link_in_a_lessons_place_is_kept(capsys):
    Path("empty").touch()
    try:
        Path(NOTEBOOKS[1].name).symlink_to("empty")
        Path(NOTEBOOKS[2].name).symlink_to("gone")
    except OSError:
        pytest.skip("this user cannot make links")
    assert cli.main(["start", ".", "--copy-only"]) == 0
    assert capsys.readouterr().out.count("kept   ") == 2
    assert (Path("empty").read_bytes(), Path("gone").exists()) == (b"", False)


def run(*lines, **options):
    script = "\n".join(["import os, sys", "from rocpr import cli", *lines])
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, **options
    )


@pytest.mark.parametrize(
    ("stop", "code", "drafts"), [("raise KeyboardInterrupt", 130, 0), ("os._exit(9)", 9, 1)]
)
def test_an_interrupted_start_leaves_no_lesson_and_the_next_one_finishes(stop, code, drafts):
    stopped = run(
        f"def stop(_): {stop}", "os.fsync = stop", "sys.exit(cli.main(['start', '--copy-only']))"
    )
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (code, False)
    assert [name[:7] for name in os.listdir("my-course")] == [".rocpr-"] * drafts
    cli.main(["start", "--copy-only"])
    assert all(Path("my-course", n.name).read_bytes() == fresh_copy(n) for n in NOTEBOOKS)


def test_without_exec_ctrl_c_is_ignored_only_while_jupyterlab_runs(monkeypatch):
    def call(_):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            pytest.fail("subprocess.call would now kill JupyterLab")
        return 7

    pretend(monkeypatch, name="nt")
    monkeypatch.setattr(lab, "subprocess", SimpleNamespace(call=call))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    assert cli.main(["start"]) == 7
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group of its own")
@pytest.mark.parametrize("system", ["posix", "nt"])
def test_jupyterlab_has_time_to_stop_after_ctrl_c(system):
    lab = (
        "import os, signal, sys, time\n"
        "signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.6), sys.exit(7)))\n"
        "os.killpg(0, signal.SIGINT)\n"
        "time.sleep(30)"
    )
    finished = run(
        "from types import SimpleNamespace",
        f"cli.lab.os = SimpleNamespace(**vars(os) | dict(name={system!r}))",
        f"cli.lab.command = lambda *_, **__: [sys.executable, '-c', {lab!r}]",
        "sys.exit(cli.main(['start']))",
        start_new_session=True,
    )
    assert (finished.returncode, finished.stderr) == (7, "")


@pytest.mark.parametrize(
    ("encoding", "shown"), [("cp1252", r"\u8bfeñ\U0001f600"), ("gbk", r"课\xf1\U0001f600")]
)
@pytest.mark.parametrize(("stream", "code"), [("stdout", 0), ("stderr", 1)])
def test_any_folder_name_prints_on_any_console(monkeypatch, encoding, shown, stream, code):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, stream, console)
    if stream == "stderr":
        Path("课ñ😀").touch()
    assert cli.main(["start", "课ñ😀", "--copy-only"]) == code
    assert shown in console.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("user", [0, 1000])
def test_allows_root_only_for_root(monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert ("--allow-root" in lab.command(Path(), [])) == (user == 0)


def test_start_inside_a_course_folder_carries_on_there(monkeypatch):
    cli.main(["start", "--copy-only"])
    monkeypatch.chdir("my-course")
    assert cli.main(["start", "--copy-only"]) == 0 and not Path("my-course").exists()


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
