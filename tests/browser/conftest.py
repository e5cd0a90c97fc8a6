"""Real JupyterLab in real Chromium. Ask for `open_notebook`, and mark the test `slow`."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 600  # seconds for any one thing, so that a slow and busy machine still passes
FLAGS = [
    "--use-angle=swiftshader",  # WebGL without a GPU
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # so that `theme` below can choose
}
START_COMMAND = """(command) => {
  window.commandEnded = false;
  jupyterapp.commands.execute(command).finally(() => (window.commandEnded = true));
}"""


class Notebook:
    """A notebook that is open in `page`, a Playwright page, with its kernel ready."""

    def __init__(self, page):
        self.page, self.script_errors = page, []
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))

    def run_all(self):
        """Run every cell, wait for the last, and fail if any raised."""
        self.execute("notebook:run-all-cells")

    def run(self, index):
        """Run one code cell, and return what it printed."""
        self.cells.nth(index).locator(".jp-InputPrompt").click()
        outputs = self.execute("notebook:run-cell")[index]
        return "".join("".join(output.get("text", "")) for output in outputs).strip()

    def execute(self, command):
        """Wait for one of JupyterLab's commands, and return the outputs of each code cell."""
        self.page.evaluate(START_COMMAND, command)
        self.page.wait_for_function("window.commandEnded", polling=250)  # `evaluate` would wait for ever
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        outputs = [cell["outputs"] for cell in cells if cell["cell_type"] == "code"]
        assert [output for cell in outputs for output in cell if output["output_type"] == "error"] == []
        return outputs

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'", polling=250
        )

    def reload(self):
        self.execute("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def close(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()

    def theme(self, name):
        """Switch to "light" or "dark"."""
        self.page.emulate_media(color_scheme=name)
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {name.title()}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)


@pytest.fixture(scope="session")
def chromium_path():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        give_up = pytest.fail if os.environ.get("T2S_LAB_REQUIRE_BROWSER") else pytest.skip
        give_up("needs a browser: there is no chromium on PATH")
    return path


@pytest.fixture(scope="module")
def chromium(chromium_path):
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path, args=FLAGS, timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def jupyterlab(chromium_path, tmp_path_factory):
    """A server's address, token and folder. It shares no settings, kernels or history with the user's Jupyter."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    (home / "files").mkdir()
    for name, values in SETTINGS.items():
        file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    folders = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    environment = os.environ | folders | {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": token}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.news_url="]
    with (home / "log").open("w", encoding="utf-8") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=home / "files", env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while not any(home.glob("runtime/jpserver-*-open.html")):  # written after the file that is read below
            assert server.poll() is None and time.monotonic() < deadline, (home / "log").read_text(encoding="utf-8")
            time.sleep(0.2)
        port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text(encoding="utf-8"))["port"]
        yield f"http://127.0.0.1:{port}", token, home / "files"
    finally:
        server.terminate()  # which stops its kernels too
        try:
            server.wait(60)
        finally:
            server.kill()


@pytest.fixture(scope="module")
def open_notebook(jupyterlab, chromium):
    """Call it with a notebook's path, or with its cells' code, for a `Notebook` in a window 1280 pixels wide."""
    address, token, folder = jupyterlab

    def open_copy(source, height=900):
        if isinstance(source, Path):
            name = Path(shutil.copy(source, folder)).name
        else:
            name, cells = f"{secrets.token_hex(4)}.ipynb", list(map(nbformat.v4.new_code_cell, source))
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / name)
        page = chromium.new_page(viewport={"width": 1280, "height": height}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        notebook = Notebook(page)
        page.goto(f"{address}/lab/tree/{name}?reset&token={token}")
        notebook.wait_for_kernel()
        return notebook

    return open_copy
