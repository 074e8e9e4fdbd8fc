"""The `bulkhead` command."""

import argparse
import os
import sys
from collections.abc import Sequence

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError

from rules.engine.refusals import Refusal


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    if options.data:
        os.environ["BULKHEAD_DATA"] = options.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
        call_command("migrate", interactive=False, verbosity=0)
        options.run(options)
    except (Refusal, ImproperlyConfigured, OSError) as error:
        sys.exit(f"bulkhead: {error}")
    except DatabaseError as error:
        sys.exit(f"bulkhead: the database in the data folder cannot be used: {error}")


def _serve(options: argparse.Namespace) -> None:
    from tabletop.server import serve

    serve(options.host, options.port)


def _token(options: argparse.Namespace) -> None:
    from campaigns import accounts

    host = accounts.named(options.name)
    print(f"A new API token for {host.name}. It is not shown again:", file=sys.stderr)
    print(accounts.new_token(host, "Made on the command line").secret)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bulkhead",
        description="A virtual tabletop for science-fiction horror and squad tactics.",
        epilog="With no command, it serves: see `bulkhead serve --help`.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the server (the default)")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")
    serve.set_defaults(run=_serve)

    token = commands.add_parser("token", help="print a new API token for a host account")
    token.add_argument("name", metavar="NAME", help="the account, which is created if need be")
    token.set_defaults(run=_token)

    for command in (serve, token):
        command.add_argument("--data", metavar="DIR", help="where everything is stored")
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    return parser.parse_args(arguments)
