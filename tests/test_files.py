import errno
import os
import stat

import pytest

from rocpr import export, plot, worksheets
from rocpr.files.saving import write_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX links and modes")


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def raising(error):
    def fail(*_):
        raise error

    return fail


def write_file(path, content, **how):
    write_files(path, {"": content}, **how)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.csv", export.operating_points),
        ("a.png", lambda ranking, path, **how: export.figure(plot.roc(ranking), path, **how)),
        ("a.html", lambda _, path, **how: worksheets.make(1).save(path, **how)),
        ("a.txt", lambda _, path, **how: write_file(path, b"new", **how)),
    ],
)
def test_overwrite_must_be_true_or_false(fawcett, tmp_path, name, save):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(ValueError, match="overwrite must be True or False"):
        save(fawcett, tmp_path / name, overwrite="False")
    assert held(tmp_path) == {name: b"mine"}


def test_a_new_file_has_the_usual_mode_and_leaves_no_draft(tmp_path):
    (tmp_path / "usual").touch()
    write_file(tmp_path / "a", b"new")
    assert held(tmp_path) == {"a": b"new", "usual": b""}
    assert (tmp_path / "a").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "a").write_bytes(b"mine"))
    with pytest.raises(FileExistsError):
        write_file(tmp_path / "a", b"new")
    assert held(tmp_path) == {"a": b"mine"}


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_disk_that_fills_at_the_second_file_changes_neither(tmp_path, monkeypatch, overwrite):
    (tmp_path / "a.png").write_bytes(b"mine")
    syncs = iter([os.fsync, raising(OSError(errno.ENOSPC, "No space left"))])
    monkeypatch.setattr(os, "fsync", lambda file: next(syncs)(file))
    with pytest.raises(OSError, match="No space left"):
        write_files(tmp_path / "a", {".png": b"new", ".svg": b"new"}, overwrite=overwrite)
    assert held(tmp_path) == {"a.png": b"mine"}


def test_an_error_names_the_file_and_not_its_draft(tmp_path, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(type(tmp_path), "open", refuse)
    with pytest.raises(PermissionError, match=r"a\.csv'$"):
        write_file(tmp_path / "a.csv", b"new")


@posix_only
def test_overwriting_goes_through_a_link(tmp_path):
    (tmp_path / "real").write_bytes(b"old")
    (tmp_path / "a.csv").symlink_to("real")
    assert write_files(tmp_path / "a", {".csv": b"new"}, overwrite=True) == [tmp_path / "a.csv"]
    assert (tmp_path / "a.csv").is_symlink()
    assert held(tmp_path) == {"real": b"new", "a.csv": b"new"}


@posix_only
def test_overwriting_never_replaces_a_device(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "a").symlink_to("pipe")
    with pytest.raises(OSError, match="not a file"):
        write_file(tmp_path / "a", b"new", overwrite=True)
    assert (tmp_path / "pipe").is_fifo()


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o444, 0o666], ids=oct)
def test_overwriting_keeps_the_mode_but_not_the_date(tmp_path, mode):
    path = tmp_path / "a"
    path.write_bytes(b"old")
    os.utime(path, (0, 0))
    path.chmod(mode)
    write_file(path, b"new", overwrite=True)
    new = path.stat()
    assert stat.S_IMODE(new.st_mode) == mode
    assert (path.read_bytes(), new.st_mtime > 0) == (b"new", True)
