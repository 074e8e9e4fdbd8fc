"""The `bulkhead` command."""

import argparse
import os
import signal
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from campaigns.storage import alarms
from rules.engine import Refusal
from tabletop import data_folder, lost_database, start_up
from tabletop.server import tuning


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    if options.data:
        os.environ["BULKHEAD_DATA"] = options.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    data_folder.create_files_privately()
    # By default, SIGTERM ends Python without running `finally` blocks.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        django.setup()
        data_folder.make_private(settings.DATA_FOLDER)
        options.run(options)
    except (Refusal, ImproperlyConfigured, OSError) as error:
        sys.exit(f"bulkhead: {error}")
    except (DatabaseError, sqlite3.Error) as error:
        if alarms.is_damage(error):
            advice = lost_database.how_to_restore()
            sys.exit(f"bulkhead: The database is damaged ({error}). {advice}")
        sys.exit(f"bulkhead: the database cannot be used: {error}")


# Each command imports what it needs, because models cannot be imported before Django is set up.


def _serve(options: argparse.Namespace) -> None:
    tuning.use_one_malloc_arena()
    may_share = settings.ON_POSTGRESQL and settings.REDIS_URL
    with nullcontext() if may_share else start_up.folder_locked(start_up.SECOND_PROCESS):
        lost_database.refuse_if_lost()
        start_up.migrate()
        from tabletop.server.serving import serve

        serve(options.host, options.port)


def _token(options: argparse.Namespace) -> None:
    from campaigns.accounts import hosts

    _migrate_unless_serving()
    host = hosts.named(options.name)
    print(f"A new API token for {host.name}. It is not shown again:", file=sys.stderr)
    print(hosts.new_token(host, "Made on the command line").secret)


def _password(options: argparse.Namespace) -> None:
    from campaigns.accounts import hosts, leaving
    from campaigns.core.models import Credential

    _migrate_unless_serving()
    host = leaving.host_named(options.name)
    password = hosts.reset_password(host, keep_tokens=options.keep_tokens)
    tokens = hosts.issued_by(host, Credential.Kind.TOKEN).count()
    print(
        f"{host.name} is signed out everywhere, and their links are revoked. "
        f"API tokens that still work: {tokens or 'none'}. Their new password:",
        file=sys.stderr,
    )
    print(password)


def _recover(options: argparse.Namespace) -> None:
    from campaigns.accounts import leaving
    from campaigns.play import lifecycle

    _migrate_unless_serving()
    if options.campaign and options.name:
        leaving.adopt(options.campaign, leaving.host_named(options.name))
        print(f"It is back, with {options.name} as its GM.")
        return
    for each in (deleted := lifecycle.recoverable()):
        print(f"{each.id}  {each.deleted:%Y-%m-%d}  {each.name} ({each.host or 'no host'})")
    print("Bring one back with: bulkhead recover ID NAME" if deleted else "None is deleted.")


def _backup(options: argparse.Namespace) -> None:
    from tabletop.backups import archive, daily

    lost_database.refuse_if_lost()
    if not lost_database.has_tables():
        raise Refusal(f"There is no installation in {settings.DATA_FOLDER}. Name one with --data.")
    if options.file:
        archive.back_up(options.file)
    file = options.file or daily.back_up()
    print(f"Backed up to {file}. It holds the server's secrets, so keep it private.")


def _restore(options: argparse.Namespace) -> None:
    from tabletop.backups import restoring

    with start_up.no_server_running():
        print(*restoring.restore(options.file), sep="\n")


def _start_afresh(options: argparse.Namespace) -> None:
    with start_up.no_server_running():
        aside = lost_database.start_afresh()
    print(f"The next start is a new installation. What was left of the old one is in {aside}.")


def _migrate_unless_serving() -> None:
    lost_database.refuse_if_lost()
    if start_up.pending_migrations():
        with start_up.no_server_running():
            start_up.migrate()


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

    def command(
        name: str, run: Callable[[argparse.Namespace], None], help: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help)
        added.add_argument("--data", metavar="DIR", help="where everything is stored")
        added.set_defaults(run=run)
        return added

    serve = command("serve", _serve, "run the server (the default)")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")

    token = command("token", _token, "print a new API token for a host account")
    token.add_argument("name", metavar="NAME", help="the account, which is created if need be")

    password = command("password", _password, "reset a host's password, and print the new one")
    password.add_argument("name", metavar="NAME")
    password.add_argument("--keep-tokens", action="store_true", help="leave API tokens working")

    recover = command("recover", _recover, "list deleted campaigns, or bring one back")
    recover.add_argument("campaign", metavar="ID", nargs="?")
    recover.add_argument("name", metavar="NAME", nargs="?", help="the host who is to have it")

    backup = command("backup", _backup, "write everything to a zip, even while serving")
    backup.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="default: renew today's daily backup"
    )

    restore = command("restore", _restore, "replace everything with a backup")
    restore.add_argument("file", metavar="FILE", type=Path)

    command("start-afresh", _start_afresh, "begin again, after losing the database")

    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    return parser.parse_args(arguments)
