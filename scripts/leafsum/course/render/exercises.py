"""An exercise on a page: its question, the fields that mark it, and its folded solution."""

import re
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path

from markupsafe import Markup, escape

from leafsum.course.render.answers import Answer, choice_answer, number_answer
from leafsum.course.render.blocks import Blocks, Caller, template_line, wrap
from leafsum.course.render.page import Fragment
from leafsum.errors import BuildError
from leafsum.resources import shown


class Exercises:
    """Holds each exercise to one order: `exercise`, any `ask` or `choose`, then `solution`."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self._count = 0
        self._unsolved: int | None = None  # the line of the exercise that awaits its solution
        self._answers: list[Answer] = []

    def functions(self) -> dict[str, Callable[..., Markup]]:
        return {name: getattr(self, name) for name in ("exercise", "ask", "choose", "solution")}

    def exercise(self, *, caller: Caller) -> Markup:
        if self._unsolved:
            raise BuildError(f"the exercise on line {self._unsolved} needs a solution() first.")
        question = caller().strip()
        self._count += 1
        self._unsolved, self._answers = template_line(), []
        anchor = self._blocks.number("exercise", f"exercise-{self._count}")
        lead = f'<b class="number">{self._blocks.names[anchor]}</b> '
        return wrap(f'div class="exercise" id="{anchor}"', lead + question)

    def ask(
        self,
        label: str,
        value: float,
        decimals: int | None = None,
        *,
        share: bool = False,
        slips: Mapping[float, str] = frozendict(),
    ) -> Markup:
        """A field for a number. Only a count may leave out `decimals`."""
        return self._field("number", number_answer(label, value, decimals, share, slips))

    def choose(
        self,
        label: str,
        value: Hashable,
        options: Mapping[Hashable, str],
        *,
        slips: Mapping[Hashable, str] = frozendict(),
    ) -> Markup:
        """A choice. The computed `value` is the key of the right option."""
        return self._field("choice", choice_answer(label, value, options, slips))

    def solution(self, *, caller: Caller) -> Markup:
        """It opens with the answers, so the key and the slides give what the page marks by."""
        if not self._unsolved:
            raise BuildError("this solution() follows no exercise().")
        self._unsolved = None
        locale = self._blocks.locale
        parts = [f"<summary>{locale.t('page.solution')}</summary>"]
        if self._answers:
            html = locale.html("page/outcome.html", answers=self._answers, words=_words)
            parts.append(self._blocks.slot(Fragment(html, html)))
        return wrap('details class="solution"', *parts, caller())

    def demand_solutions(self, source: Path) -> None:
        if self._unsolved:
            raise BuildError(f"{shown(source)}:{self._unsolved}: this exercise needs a solution().")

    def _field(self, kind: str, answer: Answer) -> Markup:
        if not self._unsolved:
            raise BuildError("put ask() or choose() after an exercise() and before its solution().")
        self._answers.append(answer)
        name = f"answer-{self._count}-{len(self._answers)}"
        self._blocks.note(f"{name} ({answer.outline})")
        exercise = self._blocks.names[f"exercise-{self._count}"]
        html = self._blocks.locale.html(
            f"page/ask_{kind}.html", answer=answer, name=name, exercise=exercise, words=_words
        )
        return self._blocks.slot(Fragment(html))


def _words(text: str) -> Markup:
    """Plain text, in which backticks mark code."""
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text)))
