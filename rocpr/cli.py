"""The `rocpr` command: `start` opens your copy of the lessons, and `progress` reports on it."""

import argparse
import glob
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from rocpr import language
from rocpr._support.display import listing, printable
from rocpr.course import copies, lab, owners, progress
from rocpr.course.entries import entry_at
from rocpr.course.learners import read_learners
from rocpr.exercises import saved, verdicts
from rocpr.exercises.saved import USUAL_FOLDER
from rocpr.language import tr


def _parse(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="rocpr", description=tr("A course on evaluating classifiers.")
    )
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        usage="rocpr start [FOLDER] [--copy-only] [--update] [--language zh] [JupyterLab options]",
        help=tr("copy the lessons to a folder and open them in JupyterLab"),
        description=tr("Copy the lessons to FOLDER and open JupyterLab. Your work is kept."),
        epilog=tr(
            "Other options, such as --no-browser or --port 8890, are passed on to JupyterLab."
        ),
        allow_abbrev=False,
    )
    start.add_argument("folder", nargs="?", type=Path, help=tr("default: my-course"))
    start.add_argument("--copy-only", action="store_true", help=tr("do not open JupyterLab"))
    start.add_argument(
        "--update", action="store_true", help=tr("take newer editions, and keep yours as NAME-old")
    )
    report = commands.add_parser(
        "progress",
        help=tr("show the exercises passed, for one folder or a whole class"),
        description=tr(
            "Show the exercises passed. Nothing is run or sent. {no_proof}",
            no_proof=tr(progress.NO_PROOF),
        ),
    )
    report.add_argument(
        "folders",
        nargs="*",
        type=Path,
        metavar="FOLDER",
        help=tr("a folder, a zip or a file; default: my-course, or else this folder"),
    )
    report.add_argument("--csv", type=Path, metavar="FILE", help=tr("also save every result"))
    for command in (start, report):
        command.add_argument(
            "--language", choices=language.available(), help=tr("default: that of your lessons")
        )
    if "progress" in arguments[:1]:
        return report.parse_intermixed_args(
            arguments[1:], argparse.Namespace(command="progress")
        ), []
    # argparse would take the 8890 of "--port 8890" for the folder, so join each such pair first.
    joined: list[str] = []
    for word in arguments:
        option = joined[-1] if joined else ""
        theirs = re.fullmatch("--(?!copy-only|update|help|language)[^=]+", option)
        if theirs and not word.startswith("-") and lab.takes_value(option):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    parsed, options = parser.parse_known_args(joined)
    if strays := [option for option in options if not option.startswith("-")]:
        start.error(tr("give one folder, not also {strays!r}", strays=strays[0]))
    return parsed, options


def _say(*lines: str) -> None:
    """Print, and carry on if the reader has gone, as `head` does."""
    try:
        print(*map(printable, lines), sep="\n", flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _welcome_back(folder: Path) -> str | None:
    """Say how things stand in the folder, and return the notebook to open if one is in use."""
    notebooks, paths = saved.read_folder(folder), [*folder.glob("[!.]*.ipynb")]
    files = [entry_at(path) for path in (*paths, *folder.glob(verdicts.LOG))]
    in_use = [notebook for notebook in notebooks if not copies.is_untouched(notebook)]
    (one,) = read_learners([owners.Person(folder.name, files)])
    lines = ["", tr("Your exercises, as last saved:"), progress.course_table(one)] * bool(in_use)
    if len(notebooks) < len(paths):
        lines += one.notes
        lines.append(tr("For a fresh copy of a lesson, rename yours and start again."))
    outdated = {n.path.name: copies.lesson_of(n) for n in notebooks if copies.is_outdated(n)}
    if waiting := [Path(name).stem for name, lesson in outdated.items() if name == lesson]:
        lines += ["", tr("There are newer editions of {waiting}.", waiting=", ".join(waiting))]
        lines.append(
            tr("Start again with --update to take them. Your work and your passes are kept.")
        )
    opening = None
    if in_use:
        opening = last = max(in_use, key=lambda notebook: notebook.saved_at).path.name
        lines += ["", tr("You last worked on {last}.", last=last)]
        if last in outdated and outdated[last] not in outdated:
            opening = outdated[last]
            lines.append(tr("Carry on in today's edition of it, {opening}.", opening=opening))
        lines += [tr("To bring it back to life, choose Run > Run All Cells in JupyterLab."), ""]
    if lines:
        _say(*lines)
    return opening


def _progress(given: list[Path], csv: Path | None) -> int:
    paths: dict[str, Path] = {}
    for path in given:  # Windows' shells leave class/* to the program
        matches = [str(path)] if os.path.exists(path) else sorted(glob.glob(str(path)))
        paths |= {os.path.abspath(match): Path(match) for match in matches}
        if not matches:
            print(tr("rocpr: there is no {path}.", path=printable(str(path))), file=sys.stderr)
    entries = [entry_at(path) for path in paths.values()]
    here = entry_at(Path(USUAL_FOLDER if os.path.isdir(USUAL_FOLDER) else "."))
    people = owners.people_in(entries) if given else [owners.one_learner(here)]
    everyone = read_learners(people)
    with_rows = [p.by_platform or any(map(owners.could_be_work, p.entries)) for p in people]
    learners = [one for one, has_row in zip(everyone, with_rows) if has_row]
    notes = [note for one in everyone for note in one.notes]
    if not any(one.results for one in learners):
        _say(*notes)
        return 1
    _say(progress.class_table(learners) if learners[1:] else progress.course_table(learners[0]))
    _say("", *notes, tr(progress.NO_PROOF))
    if csv:
        try:
            _say(tr("saved  {path}", path=progress.save_csv(learners, csv)))
        except OSError as error:
            print(tr("rocpr: cannot save {csv}: {error}", csv=csv, error=error), file=sys.stderr)
            return 1
        if absent := [one.name for one in learners if not one.results]:
            _say(tr("It has no rows for {names}.", names=listing(absent, len(absent))))
    return 0


def _start(folder: Path, parsed: argparse.Namespace, options: list[str]) -> int:
    try:
        _say(*copies.copy_lessons(folder, update=parsed.update))
        opening = _welcome_back(folder)
    except OSError as error:
        print(
            tr("rocpr: cannot copy the lessons to {folder}: {error}", folder=folder, error=error),
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print(tr("rocpr: interrupted. Start again to copy the other lessons."), file=sys.stderr)
        return 128 + signal.SIGINT
    if parsed.copy_only:
        return 0
    return lab.run(lab.command(folder, options, opening=opening))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # its encoding may lack a folder's letters
            stream.reconfigure(errors="backslashreplace")
    home = Path("." if copies.is_course(Path()) else USUAL_FOLDER)
    usual = copies.language_in(home)
    with language.using(usual or language.current()):
        parsed, options = _parse(sys.argv[1:] if arguments is None else arguments)
    if parsed.command == "start":
        folder = (parsed.folder or home).expanduser()
        with language.using(parsed.language or copies.language_in(folder) or language.current()):
            return _start(folder, parsed, options)
    given = [folder.expanduser() for folder in parsed.folders]
    theirs = copies.language_in(given[0]) if given and copies.is_course(given[0]) else None
    with language.using(parsed.language or usual or theirs or language.current()):
        return _progress(given, parsed.csv)
