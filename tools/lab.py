"""A real JupyterLab, opened by `rocpr start` and driven in Chromium, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

NOTEBOOK = "jupyterapp.shell.currentWidget"


def chromium() -> str:
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # faster first
    if path := os.environ.get("CHROMIUM") or installed:
        return path
    raise RuntimeError("Install chromium, or set CHROMIUM to the path of Chrome or Chromium.")


class Lab:
    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self.folder = page, folder
        self.opened_at = self.said = ""  # the notebook that `rocpr start` opened, and its output
        self.requests: list[str] = []
        page.context.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda connection: self.requests.append(connection.url))

    def command(self, command: str, **arguments: Any) -> None:
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => null)"
        self.page.evaluate(script, [command, arguments])

    @property
    def panel(self) -> Locator:
        return self.page.locator(".jp-NotebookPanel:visible")

    def wait_until_idle(self) -> None:
        kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status == 'idle'")

    @contextmanager
    def opened(self, name: str) -> Iterator[None]:
        """Open a notebook. Afterwards, close it without saving and stop its kernel."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"{NOTEBOOK}?.context?.path == {name!r}")
        self.page.evaluate(f"{NOTEBOOK}.context.ready")
        self.wait_until_idle()
        notebook = self.page.evaluate_handle(NOTEBOOK)
        try:
            yield
        finally:
            notebook.evaluate("async n => { await n.sessionContext.shutdown(); n.dispose() }")

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def type_over(self, source: str) -> None:
        """Replace the active cell's text."""
        cell = f"{NOTEBOOK}.content.activeCell.model.sharedModel"
        self.page.evaluate(f"text => {cell}.setSource(text)", source)

    def run_cells(self, count: int = 1) -> None:
        """Shift+Enter, so many times."""
        for _ in range(count):
            self.command("notebook:run-cell-and-select-next")

    def activate(self, text: str) -> Locator:
        """Scroll to the first cell that holds this text."""
        self.page.evaluate(
            f"""text => {{
                const n = {NOTEBOOK}.content;
                const holds = cell => cell.model.sharedModel.source.includes(text);
                n.activeCellIndex = n.widgets.findIndex(holds);
                return n.scrollToItem(n.activeCellIndex, 'center');
            }}""",
            text,
        )
        return self.panel.locator(".jp-Cell.jp-mod-active")


def _address(server: "subprocess.Popen[bytes]", log: Path) -> str:
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"http://127\.0\.0\.1:\d+/lab\S*token=\w+", log.read_text()):
            return found[0]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


@contextmanager
def running_lab(
    *options: str, width: int = 1280, height: int = 720, scale: int = 1, folder: Path | None = None
) -> Iterator[Lab]:
    """`rocpr start` on a new folder, or on the one given."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, log = folder or Path(scratch, "course"), Path(scratch, "log")
        start = [str(Path(sys.executable).with_name("rocpr")), "start", str(folder), "--no-browser"]
        start += [f"--port={port}", "--LabApp.expose_app_in_browser=True", *options]
        own_settings = {f"JUPYTER_{name}_DIR": f"{scratch}/{name}" for name in ("CONFIG", "DATA")}
        with log.open("wb") as output:
            server = subprocess.Popen(
                start, stderr=output, stdout=output, env=os.environ | own_settings
            )
        try:
            browser = playwright.chromium.launch(executable_path=chromium())
            page = browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            page.set_default_timeout(90_000)
            lab = Lab(page, folder)
            page.goto(_address(server, log))
            page.wait_for_function(f"window.jupyterapp && {NOTEBOOK}?.context?.path")
            page.evaluate("jupyterapp.restored.then(() => null)")
            page.add_style_tag(content=".Toastify { display: none }")  # JupyterLab's offer of news
            lab.opened_at, lab.said = page.evaluate(f"{NOTEBOOK}.context.path"), log.read_text()
            with lab.opened(lab.opened_at):
                pass  # it opens by itself, and is closed so that every caller starts alike
            yield lab
        finally:
            server.terminate()
            try:
                server.wait(10)
            except subprocess.TimeoutExpired:
                server.kill()
