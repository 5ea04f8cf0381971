"""What the commands show. Messages and progress go to standard error, results to standard output."""

import functools
import json
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, TypeVar, cast

import click

from generator.core.messages import Message, Text, Wording, choose_language
from generator.core.problems import Finding, GameError, OptionError
from generator.core.steps import Steps

_Item = TypeVar("_Item")
# A fault in a template repeats on every card, so the list of problems is cut off.
_SHOWN_PROBLEMS = 200
_SHOWN_UNTRANSLATED = 5


def _get_wording() -> Wording:
    """Returns the wording for the language that `cli.language` has chosen."""
    return Wording(choose_language([os.environ.get("LANGUAGE", "")]))


def translate(text: Text) -> str:
    return _get_wording()(text)


def tell(text: Text) -> None:
    click.echo(translate(text), err=True)


def tell_all(texts: Iterable[Text]) -> None:
    for text in texts:
        tell(text)


def show_result(as_json: bool, results: object, lines: Iterable[Text]) -> None:
    if as_json:
        show_json(results)
    else:
        # A redirected Windows console takes Windows-1252, which has no ₂.
        encoding = sys.stdout.encoding or "utf-8"
        click.echo("\n".join(map(translate, lines)).encode(encoding, "replace").decode(encoding))


def show_json(value: object) -> None:
    click.echo(json.dumps(value, default=str))


def describe_problems(findings: Iterable[Finding]) -> dict[str, object]:
    listed = [asdict(finding.describe()) for finding in findings]
    return {"ok": all(problem["level"] != "error" for problem in listed), "problems": listed}


def show_problems(findings: Iterable[Finding], heading: str = "") -> None:
    ordered = sorted(findings, key=lambda finding: (finding.level, finding.place.file, finding.place.line or 0))
    counts = Counter(finding.level for finding in ordered)
    untranslated = [finding for finding in ordered if finding.message.code == "text.untranslated"][_SHOWN_UNTRANSLATED:]
    left_out = set(untranslated)
    ordered = [finding for finding in ordered if finding not in left_out]
    if ordered and heading:
        tell(f"{heading}:")
    for finding in ordered[:_SHOWN_PROBLEMS]:
        problem = finding.describe(_get_wording())
        level = click.style(
            translate(Message(f"level.{finding.level}")), "red" if finding.level == "error" else "yellow", bold=True
        )
        tell(f"{level}: {translate(finding.place.label)}: {problem.message}")
        if problem.drawing:
            tell(textwrap.indent(problem.drawing, "    "))
    if len(ordered) > _SHOWN_PROBLEMS:
        tell(Message("terminal.more", count=len(ordered) - _SHOWN_PROBLEMS))
    if untranslated:
        tell(Message("terminal.more_untranslated", count=len(untranslated)))
    if len(ordered) > 1:
        tell(", ".join(translate(Message(f"level.count.{level}", count=count)) for level, count in counts.items()))


def run_with_progress(steps: Steps[_Item], description: Message) -> _Item:
    """Runs the steps under a progress bar."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(translate(description))
        try:
            while True:
                done, total = next(steps)
                bar.update(task, completed=done, total=total)
        except StopIteration as end:
            return cast(_Item, end.value)


def report_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Turns a game's errors into exit status 1 and a wrong option into 2, without a traceback."""

    @functools.wraps(command)
    def run_command(**arguments: Any) -> None:
        try:
            command(**arguments)
        except OptionError as error:
            raise click.UsageError(translate(error.args[0]), click.get_current_context()) from error
        except GameError as error:
            show_problems(error.findings)
            if arguments.get("as_json"):
                show_json(describe_problems(error.findings))
            raise SystemExit(1) from error

    return run_command
