"""The cause of a misreading and its remedy, in words."""

import json

from leafsum.analysis.fit.facts import Misreading
from leafsum.table.spelling import listed, quoted

_MOVES = 12  # more would bury the remedy


def refusal(misreading: Misreading) -> str:
    return (
        f"{_cause_and_remedy(misreading)}\n"
        "If the table is right as it stands, use --as-is (as_is=True in Python)."
    )


def _cause_and_remedy(misreading: Misreading) -> str:
    features, values, option = listed(misreading.features), misreading.values, misreading.option
    match misreading.kind:
        case "marker":
            sparse = ", as it is in a sparse matrix" if values[0] == "0" else ""
            return (
                f"The model seems to have been trained with {values[0]} as a missing value"
                f"{sparse}. Read that way, the values of {features} fit it far better. "
                f"Use {option} (missing={values[0]} in Python)."
            )
        case "marker_in_columns":
            return (
                f"The model seems to have been trained with {values[0]} as a missing value in "
                f"{features}, and as a number elsewhere. Read that way, the table fits it far "
                f"better. In those columns, replace {values[0]} with an empty cell (NaN in Python)."
            )
        case "zeros":
            return (
                f"The model seems to have been trained with zeros where {features} have missing "
                "values. Read as zeros, they fit it far better. Write 0 in those cells, and do "
                "not use --missing=0. For a sparse matrix, give X.toarray()."
            )
        case "codes":
            levels = json.dumps(
                {
                    feature: [str(level) for level in range(1, int(highest) + 1)]
                    for feature, highest in zip(misreading.features, values, strict=True)
                },
                ensure_ascii=False,
            )
            return (
                f"The categories of {features} seem to be counted from 1, but the model knows "
                "them only by their codes, which count from 0. Name every level, in code order: "
                f"save {levels} as levels.json and use {option} (in Python, give it as "
                "categories=)."
            )
        case "thousands":
            return (
                f"The numbers in {features} seem to have a thousands separator, which was read as "
                "a decimal mark. A thousand times larger, they fit the model far better. Save the "
                'table without thousands separators: 2174, not 2.174 (thousands="." in '
                "pandas.read_csv)."
            )
        case "columns":
            return (
                "The columns are matched by position, and seem to be in another order than in "
                f"training. They fit the model far better if you {_moves(misreading)}. "
                "Put the columns in the order that training had."
            )
        case "classes":
            return (
                "The target's classes seem to have had other codes in training. The predictions "
                f"fit far better with the order {listed(values)}. "
                f"Use {option} (classes={list(values)!r} in Python)."
            )
        case "base_margin":
            return (
                "The model seems to have been trained with a base margin, such as the logarithm "
                "of an exposure, which a model does not save. Without it, the predictions are "
                f"wrong. {_offset_remedy(misreading)}"
            )


def _offset_remedy(misreading: Misreading) -> str:
    if not misreading.values:
        return f"Name its column with {misreading.option} (base_margin= in Python)."
    (heading,) = misreading.values
    if misreading.option is None:
        return (
            f"It seems to be the natural logarithm of {quoted(heading)}. Add a column that holds "
            "it, and name that with --base-margin (base_margin= in Python)."
        )
    return (
        f"It seems to be the column {quoted(heading)}. "
        f"Use {misreading.option} (base_margin={heading!r} in Python)."
    )


def _moves(misreading: Misreading) -> str:
    places, columns = misreading.features, misreading.values
    if len(places) == 2:
        return f"swap {quoted(places[0])} and {quoted(places[1])}"
    moves = [
        f"{quoted(column)} where {quoted(place)} is"
        for column, place in zip(columns, places, strict=True)
    ]
    more = f", and move {len(moves) - _MOVES} more" if len(moves) > _MOVES else ""
    return f"put {', '.join(moves[:_MOVES])}{more}"
