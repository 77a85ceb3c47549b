"""Opening JupyterLab on a learner's folder."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from rocpr import language
from rocpr.exercises.catalogue import lesson_files
from rocpr.files.reading import MAX_BYTES
from rocpr.files.saving import write_files
from rocpr.locale import fonts


def _in_this_language(usual: Path, own: Path) -> str:
    """A folder with the usual settings, the language's menus, and its font."""
    code, settings = language.current(), json.loads((usual / "overrides.json").read_bytes())
    locale = language.catalogue(code).metadata["Language"]
    settings["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    style = "".join(fonts.face(font.name, weight) for weight, font in language.fonts().items())
    style += """body { --jp-code-font-family: Own, var(--jp-code-font-family-default);
        --jp-ui-font-family: Own, system-ui, sans-serif;
        --jp-content-font-family: Own, system-ui, sans-serif }
        input, select { font-family: inherit }
        mjx-utext { font-family: MJXZERO, Own, serif !important }"""
    for name, text in {"overrides.json": json.dumps(settings), "custom.css": style}.items():
        write_files(own / name, {"": text.encode()}, overwrite=True)
    return str(own)


def command(folder: Path, options: Sequence[str], *, opening: str | None = None) -> list[str]:
    # These keep a double click on "Hint" from showing the solution's source.
    settings = str(Path(__file__).with_name("lab_settings"))
    if language.current() != language.ENGLISH:
        settings = _in_this_language(Path(settings), folder.resolve() / ".rocpr-lab")
    # An upload travels as one message, and the usual limit is 10 MB.
    server: dict[str, object] = {"websocket_max_message_size": 2 * MAX_BYTES}
    server |= {"static_custom_path": [settings, str(language.FOLDER)]}
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{quote(opening or lesson_files()[0].name)}",
        "--FileContentsManager.pre_save_hook": "rocpr._jupyter.pre_save_hook",
        "--ServerApp.tornado_settings": str(server),
        # Both of these would call out to the internet from a classroom that may have none.
        "--LabApp.news_url": "None",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.app_settings_dir": settings,
        "--LabApp.custom_css": str(language.current() != language.ENGLISH),
    }
    given = {option.partition("=")[0] for option in options}
    command = [sys.executable, "-m", "jupyterlab"]
    command += [f"{name}={value}" for name, value in defaults.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        command.append("--allow-root")
    return [*command, *options]


def run(command: list[str]) -> int:
    """Run JupyterLab, and leave Ctrl-C to it so that it can shut its kernels down."""
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows has no true exec, and sends Ctrl-C to both processes. SIG_IGN could be inherited.
    previous = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, previous)


def takes_value(option: str) -> bool:
    """Whether one of JupyterLab's options is followed by its value, as in --port 8890."""
    from jupyter_server.serverapp import ServerApp  # slow to load, and seldom needed
    from jupyterlab.labapp import LabApp

    return option[2:] not in {*LabApp.flags, *ServerApp().flags}
