"""The page on which a reader opens a model of their own."""

from leafsum.model.task import TASKS


def tasks() -> dict[str, dict[str, object]]:
    """What the browser's reader must know of each objective."""
    return {
        name: {"kind": task.kind, "link": task.link, "maybeCustom": task.maybe_custom}
        for name, task in TASKS.items()
    }
