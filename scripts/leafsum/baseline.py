"""An earlier table or model, read as the current ones are, to compare them with."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from leafsum.analysis.change.baseline import Baseline, in_baseline
from leafsum.analysis.change.comparison import Comparison
from leafsum.analysis.change.matching import demand_comparable, match
from leafsum.analysis.explanation import Explanation
from leafsum.errors import InputError
from leafsum.inputs import categories_for, open_model, open_table, with_headings
from leafsum.model.load import Rounds
from leafsum.model.model import Model
from leafsum.model.source import is_wrapped
from leafsum.table.options import TableOptions

_TABLE = "the baseline table (--baseline-data)"
_MODEL = "the baseline model (--baseline-model)"
_BOTH = f"{_TABLE}, as the baseline model reads it"
_CURRENT = f"{_MODEL}, as it reads the current table"


@dataclass(frozen=True)
class Current:
    """What `explain` was given, and what it made of that."""

    source: Any
    X: Any
    model: Model  # with the table's headings
    columns: TableOptions
    explanation: Explanation
    rounds: Rounds = "best"
    categories: Any = None
    missing: float | None = None
    base_margin: Any = None
    as_is: bool = False
    baseline_encoding: str | None = None


def compare(current: Current, data: Any, source: Any) -> Comparison:
    """With the baseline table `data`, the baseline model `source`, or both."""
    main = current.explanation
    if source is None:
        with in_baseline(_TABLE):
            earlier = _reread(current, data)
        return Comparison(main, Baseline(earlier, other_model=False, other_table=True))

    rows = current.X if data is None else data
    with in_baseline(_MODEL):
        model = _open_earlier(current, source, rows)
    demand_comparable(model, current.model)
    with in_baseline(_CURRENT if data is None else _BOTH):
        earlier = _explain(current, model, rows)
    if data is None:
        return Comparison(main, Baseline(earlier, other_model=True, other_table=False))
    baseline = Baseline(earlier, other_model=True, other_table=True)
    old, new = match(earlier, main).places
    if set(new) - set(old):
        with suppress(InputError):  # the earlier table need not have the new columns
            baseline = replace(baseline, reread=_reread(current, data))
    try:
        if model.pipeline:
            model = _open_earlier(current, source, current.X)
        crossed = _explain(current, with_headings(model, earlier.table), current.X)
    except InputError as error:  # such as a column that is no longer kept. All else can be said
        return Comparison(main, replace(baseline, unread=str(error)))
    return Comparison(main, replace(baseline, crossed=crossed))


def _reread(current: Current, data: Any) -> Explanation:
    """The current model on the baseline table."""
    model = current.model
    if model.pipeline:
        model = open_model(current.source, data, current.rounds, None, None)
    return _explain(current, model, data)


def _open_earlier(current: Current, source: Any, X: Any) -> Model:
    """A number of rounds is meant for the current model, and so are names that this one lacks."""
    rounds = current.rounds if isinstance(current.rounds, str) else "best"
    if is_wrapped(source):
        return open_model(source, X, rounds, None, None)
    names = categories_for(source, current.categories)
    return open_model(source, X, rounds, names, current.missing)


def _explain(current: Current, model: Model, X: Any) -> Explanation:
    """The target and the id are not read, so the table need not have them."""
    columns, main = current.columns, current.explanation
    base_margin = current.base_margin if X is current.X else columns.base_margin or None
    unread = (*columns.target, *([] if columns.id is None else [columns.id]))
    reader = model
    if main.table.headings and model.forest.names == main.table.headings:
        # The model has no names of its own, but the two tables' columns must not be crossed.
        reader = replace(model, forest=replace(model.forest, named=True))
    encoding = columns.encoding if X is current.X else current.baseline_encoding or columns.encoding
    try:
        table, _ = open_table(reader, X, None, None, None, base_margin, encoding, None, unread)
    except InputError as error:
        # The current table has been read already, so its own encoding is not at fault.
        raise InputError(str(error).replace("--encoding", "--baseline-encoding")) from error
    if X is current.X and table.rows != main.table.rows:
        raise InputError(
            f"It finds {table.rows:,} rows where the current model finds {main.table.rows:,}. "
            "Give the table one header, and remove any lines that hold no data."
        )
    explanation = Explanation(
        with_headings(model, table),
        table,
        sample=main.sample,
        private=main.private,
        as_is=current.as_is,
    )
    if _has_base_margin(main) != _has_base_margin(explanation):
        raise InputError(
            "Only one of the two tables has a base margin. Put it in a column of each, and name "
            "that column with base_margin=."
        )
    return explanation


def _has_base_margin(explanation: Explanation) -> bool:
    return next(iter(explanation.rows)).base_margin is not None
