"""Runs cells of setup/colab.ipynb in the working directory, with stand-ins for Colab and IPython.

usage: colab_session.py STEP...

    get, read, run, ...   run the cell with this id
    NAME=VALUE            fill in a field of a form
    upload:FILE           what the next upload gets
    type:FILE             save this text in the editor that was opened last
    serve:FOLDER          serve it on loopback; SERVER in a later value is its address

Downloads land in downloads/. A cell that fails ends the session, with what Colab would show.
"""

from __future__ import annotations

import functools
import http.server
import json
import re
import shutil
import sys
import threading
import types
from pathlib import Path

NOTEBOOK = Path(__file__).resolve().parents[2] / "setup/colab.ipynb"


class Files:
    """google.colab.files, with the student's browser behind it."""

    def __init__(self) -> None:
        self.chosen: list[Path] = []
        self.opened: list[Path] = []

    def upload(self) -> dict[str, bytes]:
        chosen, self.chosen = self.chosen, []
        return {path.name: path.read_bytes() for path in chosen}

    def download(self, filename: str) -> None:
        Path("downloads").mkdir(exist_ok=True)
        shutil.copy(filename, "downloads")

    def view(self, filepath: str) -> None:
        self.opened.append(Path(filepath).resolve(strict=True))


def add_module(name: str, **members: object) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)


def serve(folder: str) -> str:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def fill_in(cells: dict[str, str], name: str, value: str) -> None:
    """As Colab does, by rewriting the line."""
    for cell, source in cells.items():
        if field := re.search(rf"(?m)^{name} = (.*)  # @param(.*)", source):
            literal = value if "boolean" in field[2] else repr(value)
            cells[cell] = source[: field.start(1)] + literal + source[field.end(1) :]
            return
    sys.exit(f"no form has a field {name}")


def main(steps: list[str]) -> None:
    files = Files()
    add_module("google.colab", files=files)
    add_module("IPython.display", Markdown=str, display=print)
    notebook = json.loads(NOTEBOOK.read_text(encoding="utf-8"))
    cells = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"}
    variables: dict[str, object] = {}
    server = ""
    for step in steps:
        action, _, subject = step.partition(":")
        if action == "upload":
            files.chosen.append(Path(subject))
        elif action == "type":
            files.opened[-1].write_bytes(Path(subject).read_bytes())
        elif action == "serve":
            server = serve(subject)
        elif "=" in step:
            name, _, value = step.partition("=")
            fill_in(cells, name, value.replace("SERVER", server))
        else:
            exec(compile(cells[step], step, "exec"), variables)  # noqa: S102 (running the cells is the job)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except Exception as error:
        if not hasattr(error, "_render_traceback_"):
            raise
        sys.exit("\n".join(error._render_traceback_()))
