"""The `rbf-playground` command.

Each subcommand has a function that declares its arguments and one that runs it, which gets the
parsed arguments and gives the exit status. Imports wait until then, so that `--help` is quick.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rbf_core.errors import InputError
from rbf_ui.server import startup
from rbf_ui.server.site import site

FOR_A_CLASS = "--server.address 0.0.0.0"


def _declare_start(parser: ArgumentParser) -> None:
    parser.usage = "rbf-playground [start] [flags of `streamlit run`]"
    parser.epilog = (
        f"Only this computer can open the app, unless you add {FOR_A_CLASS} for a class. "
        "Any other flag of `streamlit run` works too, such as --server.port 8080."
    )


def _start(arguments: Namespace) -> int:
    from streamlit import config, net_util
    from streamlit.web import cli

    flags = arguments.passed_on
    if not config.is_manually_set("server.address") and not any(
        flag.startswith("--server.address") for flag in flags
    ):
        os.environ["STREAMLIT_SERVER_ADDRESS"] = "localhost"
        print(f"\n  Only this computer can open the app. For a class, add: {FOR_A_CLASS}")
    # Streamlit would ask a service on the internet for this computer's public address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    startup.prepare_before_visitors()
    cli.main(["run", str(site() / "app.py"), *flags], prog_name="streamlit")
    return 0


def _declare_grade(parser: ArgumentParser) -> None:
    parser.add_argument("assignment", type=Path, help="the assignment's TOML file")
    parser.add_argument("hand_ins", type=Path, nargs="+", help="JSON files, or folders of them")
    parser.add_argument("-o", "--output", type=Path, help="the CSV file (default: print it)")
    parser.epilog = (
        "Each task is computed again from the handed-in settings, after checking its locks and "
        "the student's seed. This checks work; it does not prevent copying."
    )


def _grade(arguments: Namespace) -> int:
    from rbf_ui.homework.grading import grade

    table = grade(arguments.assignment, arguments.hand_ins)
    try:
        (arguments.output.write_bytes if arguments.output else sys.stdout.buffer.write)(table)
    except OSError as error:
        raise InputError(f"The grades cannot be written: {error}.") from None
    return 0


@dataclass(frozen=True)
class Command:
    """A subcommand."""

    summary: str
    declare: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


COMMANDS = {
    "start": Command("Start the app. This is the default.", _declare_start, _start),
    "grade": Command(
        "Check hand-ins, and write a CSV row for each student.", _declare_grade, _grade
    ),
}


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "rbf-playground",
        description="An interactive course on radial basis function networks.",
        epilog="`rbf-playground COMMAND --help` says more about each.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, command in COMMANDS.items():
        command.declare(
            commands.add_parser(name, help=command.summary, description=command.summary)
        )
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run a command from any folder."""
    words, parser = list(sys.argv[1:] if words is None else words), _parser()
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "start")
    arguments, unknown = parser.parse_known_args(words)
    if unknown and arguments.command != "start":
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.passed_on = unknown
    try:
        return COMMANDS[arguments.command].run(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
