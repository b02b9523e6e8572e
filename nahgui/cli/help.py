"""`--help` and usage errors in the user's language.

Commands declare their help in English, as docstrings and `help`.
"""

import re
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import typer

from nahgui.i18n import N_, _

_UsageError: Any = typer.BadParameter.__base__  # Typer gives it no public name.
# Typer and Pydantic look these up in no catalogue, so they are recognised once written.
_COMPLAINTS = (
    N_("Missing argument {name}."),
    N_("Missing option {name}."),
    N_("Missing command."),
    N_("Choose from:"),
    N_("No such command {name}."),
    N_("Did you mean {names}?"),
    N_("No such option:"),
    N_("Possible options:"),
    N_("Got unexpected extra argument(s)"),
    N_("Option {name} requires an argument."),
    N_("Option {name} requires {count} arguments."),
    N_("Option {name} does not take a value."),
    N_("Invalid value for {name}:"),
    N_("Value error, {value} is not one of"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Input should be greater than or equal to"),
    N_("Input should be less than or equal to"),
)


def run(command: Any, arguments: list[str]) -> None:
    """Only what is about to be shown is translated, since that imports Rich."""
    group = command.commands.get(arguments[0]) if len(arguments) == 1 else None
    if "--help" in arguments or (group and group.no_args_is_help):
        _translate_help(command)
    try:
        sys.exit(command(args=arguments, prog_name="nahgui", standalone_mode=False))
    except typer.Abort:
        sys.exit(1)
    except _UsageError as error:
        from typer import rich_utils

        _translate_help(command)
        error.format_message = partial(_translated_complaint, error.format_message())
        rich_utils.rich_format_error(error)
        sys.exit(error.exit_code)


def helped(command: Any) -> Iterator[Any]:
    """The command, and each parameter and subcommand under it, that has a `help`."""
    parameters = command.get_params(command.context_class(command))
    yield from (part for part in (command, *parameters) if part.help)
    for subcommand in getattr(command, "commands", {}).values():
        yield from helped(subcommand)


def _translate_help(command: Any) -> None:
    from typer import rich_utils

    rich_utils.ARGUMENTS_PANEL_TITLE = _("Arguments")
    rich_utils.OPTIONS_PANEL_TITLE = _("Options")
    rich_utils.COMMANDS_PANEL_TITLE = _("Commands")
    rich_utils.DEFAULT_STRING = _("[default: {}]")
    rich_utils.REQUIRED_LONG_STRING = _("[required]")
    rich_utils.RICH_HELP = _("Try [blue]'{command_path} {help_option}'[/] for help.")
    for part in helped(command):
        part.help = _(part.help)
        if hasattr(part, "format_usage"):
            part.options_metavar, part.subcommand_metavar = _("[OPTIONS]"), _("COMMAND [ARGS]...")
            part.format_usage = partial(_write_usage, part)


def _write_usage(command: Any, context: Any, formatter: Any) -> None:
    pieces = " ".join(command.collect_usage_pieces(context))
    formatter.write_usage(context.command_path, pieces, prefix=f"{_('Usage:')} ")


def _translated_complaint(message: str) -> str:
    for english in _COMPLAINTS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(english))
        if found := re.search(pattern, message):
            message = message.replace(found[0], _(english, **found.groupdict()))
    return message
