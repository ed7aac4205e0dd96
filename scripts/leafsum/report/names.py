"""What a report calls a model's outputs and classes, in one language."""

from collections.abc import Sequence

from leafsum.model.forest import Forest
from leafsum.model.model import Model
from leafsum.table.batch import Table
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact


def class_names(locale: Locale, forest: Forest, table: Table) -> Sequence[str]:
    """In code order. Empty unless the model puts each row in exactly one class."""
    if not (codes := range(forest.task.classes(forest.outputs))):
        return ()
    return table.classes or [locale.t("phrases.class", number=code) for code in codes]


def output_names(locale: Locale, model: Model, table: Table) -> Sequence[str]:
    """One for each margin. A binary model's margin speaks for its second class."""
    forest = model.forest
    if model.quantiles:
        return [locale.t("report.quantile", level=exact(level)) for level in model.quantiles]
    if forest.task.kind == "normal":
        return [locale.t("report.mean"), locale.t("report.log_variance")]
    if classes := class_names(locale, forest, table):
        return classes[-forest.outputs :]
    if len(table.targets) == forest.outputs:
        return table.targets
    return [locale.t("phrases.output", number=output) for output in range(forest.outputs)]
