"""The `nahgui` command. Each module in `commands` adds its own to one Typer application."""

import importlib
import io
import os
import pkgutil
import sys

import typer

from nahgui import i18n
from nahgui.cli import commands
from nahgui.cli.help import run
from nahgui.errors import UserError
from nahgui.garbage import collect_seldom


def application() -> typer.Typer:
    app = typer.Typer(
        help="A workbench for parallel corpora. With no command, it opens the window.",
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        app.add_typer(importlib.import_module(module.name).app)
    return app


def main() -> None:
    collect_seldom()
    # Or a child process would import from the current folder, which may be someone's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    i18n.set_language(os.environ.get("NAHGUI_LANGUAGE") or i18n.system_language())
    command = typer.main.get_command(application())
    try:
        run(command, sys.argv[1:] or ["open"])
    except (UserError, OSError) as error:
        sys.exit(f"nahgui: {error}")
