"""The leafsum command. Its work is imported lazily, so that --help answers at once."""

import argparse
import atexit
import gc
import logging
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from leafsum.api import explain
from leafsum.errors import InputError, LeafsumError
from leafsum.export.folder import replacing
from leafsum.resources import LANGUAGES
lazy from leafsum.course.build import Course
lazy from leafsum.course.kit.tools import demand_tools
lazy from leafsum.course.publish.preview import preview
lazy from leafsum.course.publish.versions import demand_remote, publish
lazy from leafsum.model import referee

log = logging.getLogger("leafsum")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    log.addHandler(logging.StreamHandler(sys.stderr))
    log.setLevel(logging.INFO)
    log.propagate = False
    # A kill then unwinds as Ctrl+C does, and half-built folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # XGBoost's idle threads otherwise spin, and take a core from our own work.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        options.action(options)
    except (LeafsumError, OSError) as error:
        log.error("leafsum: %s", error)
        return 1
    except KeyboardInterrupt:
        log.error("leafsum: stopped.")
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="leafsum", description="XGBoost's outputs, explained in English and Chinese."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    _add_explain(commands.add_parser("explain", help="write a report on your own model"))

    build = commands.add_parser("build", help="build the course")
    build.add_argument("--out", type=Path, help="the folder to write (default: site)")
    build.add_argument("--kit", action="store_true", help="add the slides, PDFs and offline zip")
    build.set_defaults(action=_build)

    serve = commands.add_parser("serve", help="preview the course, and reload it on each edit")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.set_defaults(action=_serve)

    publish = commands.add_parser("publish", help="push the course and its kit to gh-pages")
    publish.add_argument("--remote", default="origin", help="default: %(default)s")
    publish.set_defaults(action=_publish)

    for command in (build, serve):
        command.add_argument(
            "--only",
            nargs="+",
            default=(),
            metavar="PAGE",
            help="a draft of just these pages, such as lessons/ties, with links unchecked",
        )
    return parser


def _add_explain(command: argparse.ArgumentParser) -> None:
    command.description = "Explain what a saved XGBoost model predicts for each row of a table."
    command.set_defaults(action=_explain)
    add = command.add_argument
    add("model", metavar="MODEL", help="a JSON or UBJSON file from save_model")
    add("X", metavar="DATA", help="a CSV, Parquet, Arrow, xlsx or LIBSVM table")
    add("--out", default="report", metavar="FOLDER", help="default: %(default)s")
    add("--target", action="append", metavar="COLUMN", help="the true values; once for each target")
    add("--id", metavar="COLUMN", help="what to call each row")
    add("--lang", choices=LANGUAGES, help="just this language (default: both)")
    add(
        "--rounds",
        type=lambda text: int(text) if text.isdecimal() else text,
        default="best",
        metavar="best|all|N",
        help="default: up to the best iteration if the model records one, else all",
    )
    add("--missing", type=float, metavar="VALUE", help="a number that meant missing in training")
    add(
        "--base-margin",
        action="append",
        metavar="COLUMN",
        help="each row's starting margin; once for each output",
    )
    add("--categories", metavar="FILE", help="JSON: each feature's category names, in code order")
    add("--classes", metavar="A,B,…", help="the classes' names, in the order of their codes")
    add("--as-is", action="store_true", help="go on, though the table seems to be misread")
    add("--cutoff", type=float, metavar="P", help="of a binary model; also writes decisions.csv")
    add("--baseline-data", metavar="TABLE", help="an earlier table, to show what changed")
    add("--baseline-model", metavar="MODEL", help="an earlier model, to show what changed")
    add("--include", action="append", metavar="ID", help="a row that the page must hold")
    add("--title", metavar="TEXT", help="the report's name")
    add("--encoding", metavar="NAME", help="of a text table, such as gbk (default: UTF-8)")
    add("--baseline-encoding", metavar="NAME", help="of the earlier table (default: the same)")
    add(
        "--format",
        choices=("csv", "parquet"),
        help="of the exports (default: CSV, or Parquet for a large table)",
    )
    add("--sample", type=int, metavar="N", help="explain only a seeded sample of N rows")
    add("--no-rows", action="store_true", help="leave out all row-level data")


def _collect_seldom() -> None:
    """Most objects are made by imports, so searching them for cycles, now or at exit, is waste."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _explain(options: argparse.Namespace) -> None:
    # XGBoost imports these if it can, which takes a second. The process is ours, and needs neither.
    for library in ("sklearn", "pandas"):
        sys.modules.setdefault(library, None)  # type: ignore[arg-type]
    referee.hidden_modules.append("scipy.sparse")
    _collect_seldom()
    explain(**{name: value for name, value in vars(options).items() if name != "action"})


def _build(options: argparse.Namespace) -> None:
    if options.only and not options.out:
        raise InputError("A draft must not replace the whole site. Name a folder with --out.")
    out = options.out or Path("site")
    # jsonschema compiles these grammars if it can, which takes a second. No notebook needs them.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    _collect_seldom()
    with replacing(out) as site:
        Course(site, options.only, options.kit).update()
    print(f"Done. Open {out / 'index.html'} in a browser.")


def _publish(options: argparse.Namespace) -> None:
    demand_tools()

    demand_remote(options.remote)
    with tempfile.TemporaryDirectory() as site:
        Course(Path(site), kit=True).update()
        print(publish(Path(site), options.remote))


def _serve(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as site:
        preview(Path(site), Course(Path(site), options.only).update, options.port)
