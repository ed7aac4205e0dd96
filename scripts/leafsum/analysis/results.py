"""The parts of an Explanation."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.decisions.facts import Decisions
from leafsum.model.forest import Floats, Forest, Ints
from leafsum.table.batch import Batch

CheckName = Literal[
    "leaf_sum",  # intercept + leaves against XGBoost's margin
    "contribution_sum",  # bias + contributions against XGBoost's margin
    "link",  # the link of the margin against XGBoost's prediction
    "contributions",  # our contributions against pred_contribs
    "interactions",  # our interactions against pred_interactions
    "pipeline",  # our predictions against those of the scikit-learn object that was given
]
TieCause = Literal[
    "same_leaves",
    "equal_sum",  # different leaves, one margin
    "saturated_link",  # different margins, one prediction
]
Importance = Literal["weight", "gain", "cover", "total_gain", "total_cover"]
LossName = Literal["log_loss", "absolute_error", "hinge_loss", "pinball_loss"]
MetricName = Literal[
    "accuracy",
    "auc",
    "log_loss",
    "rmse",
    "mae",
    "r2",
    "poisson_deviance",
    "gamma_deviance",
    "pinball_loss",
    "rmsle",
    "expectile_loss",
    "normal_log_loss",
]


@dataclass(frozen=True)
class Check:
    name: CheckName
    rows: int  # how many rows were compared
    error: float  # the largest absolute difference
    tolerance: float  # what was allowed where that difference occurred


@dataclass(frozen=True, eq=False)
class Predicted:
    """Some rows with their predictions, which take a fraction of the time that leaves do."""

    batch: Batch
    margin: Floats  # (rows, outputs)
    prediction: Floats  # as in `Scored`


@dataclass(frozen=True, eq=False)
class Scored:
    """Some rows, with their leaves and predictions."""

    forest: Forest
    batch: Batch
    leaves: Ints  # (rows, trees) node ids within each tree, as pred_leaf
    margin: Floats  # (rows, outputs)
    prediction: Floats  # (rows, outputs); (rows, 1) for the argmax link

    @property
    def leaf_values(self) -> Floats:
        """(rows, trees): what each tree adds, DART's weight included."""
        forest = self.forest
        return forest.value[self.leaves + forest.offsets[:-1]] * forest.tree_weight

    def leading_output(self, row: int) -> int:
        """The one to show first: the row's likeliest class, if the outputs are classes."""
        return int(self.margin[row].argmax()) if self.forest.link in ("softmax", "argmax") else 0


@dataclass(frozen=True, eq=False)
class Explained(Scored):
    """Some rows, and everything that the model says about them."""

    contributions: Floats  # (rows, outputs, features + 1), the bias last
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Condition:
    """The values of one feature that a rule admits."""

    feature: int
    low: float = -np.inf  # low <= value < high; low >= high admits no number
    high: float = np.inf
    categories: tuple[int, ...] | None = None  # the admitted codes of a categorical feature
    missing: bool = False  # whether a missing value is admitted
    also: float | None = None  # a value outside the range that is admitted: see `Feature.apart`
    without: float | None = None  # one inside it that is not


@dataclass(frozen=True, eq=False)
class TieGroup:
    """Two or more rows with one prediction."""

    size: int
    prediction: tuple[float, ...]
    cause: TieCause
    rule: tuple[Condition, ...]  # met by every row of the group; free features are left out
    rows: NDArray[np.int64]  # the first few row numbers


@dataclass(frozen=True, eq=False)
class TieSummary:
    """The ties among all explained rows.

    Without row-level data the totals stay exact, but small groups are not listed, no group names
    its rows, and only groups with the same leaves have a rule: any other rule is drawn around
    single rows' values.
    """

    distinct: int  # how many different predictions there are
    groups: dict[TieCause, int]  # how many groups have each cause; every cause is a key
    rows: dict[TieCause, int]  # how many rows those groups hold
    largest: tuple[TieGroup, ...]  # largest first; the ties file lists the rest
    min_size: int  # smaller groups are listed neither here nor in the file
    pairs: int  # how many pairs of rows tie


@dataclass(frozen=True, eq=False)
class Histogram:
    """The predictions of one output. Where they are classes, bin k is centred on class k."""

    edges: NDArray[np.float64]  # (bins + 1,) round numbers, evenly spaced
    counts: NDArray[np.int64]  # (bins,)


@dataclass(frozen=True, eq=False)
class Trend:
    """One feature's mean contribution over all rows, in bins that each hold a crowd."""

    feature: int
    # (bins,) Of a number: the model's threshold at which the bin starts, or -inf. Of a category:
    # its code, or -1 for all others. NaN is the bin of missing values.
    starts: Floats
    rows: NDArray[np.int64]  # (bins,) rounded down to tens
    means: NDArray[np.float64]  # (outputs, bins)


@dataclass(frozen=True)
class Metrics:
    rows: int  # how many rows have a known target
    values: dict[MetricName, float]  # most telling first; averaged over targets; all finite
    loss: LossName  # of `Openable.loss`


@dataclass(frozen=True, eq=False)
class Openable:
    """The rows that a report can open, in the table's order. The browser works out the rest."""

    batch: Batch
    margin: Floats  # (rows, outputs)
    prediction: Floats  # as in `Explained`
    loss: Floats | None  # (rows,) larger is worse; NaN if the target is unknown; None if no metrics


@dataclass(frozen=True)
class RepeatedIds:
    rows: int = 0  # that share their id with another
    openable: tuple[str, ...] = ()  # those ids, of the rows that a report can open


@dataclass(frozen=True, eq=False)
class Summary:
    """What is true of all explained rows together.

    Without row-level data, the counts of `histograms` and `node_rows` are rounded down to tens.
    """

    forest: Forest
    table_rows: int
    explained_rows: int  # fewer than `table_rows` if a sample was asked for
    seed: int  # of every sample
    # "contributions" is absent where trees are too deep for XGBoost's own to be exact.
    checks: tuple[Check, ...]

    openable: Openable | None  # None without row-level data
    plotted: Explained | None  # a seeded sample for charts; None without row-level data
    trends: tuple[Trend, ...]  # in its place then, for each feature in use

    mean_contributions: NDArray[np.float64]  # (outputs, features) the mean absolute contribution
    importances: dict[Importance, NDArray[np.float64]]  # (features,) as get_score; 0 if unused
    histograms: tuple[Histogram, ...]  # one per column of the prediction
    node_rows: NDArray[np.int64]  # (nodes,) how many rows reach each of the forest's positions
    out_of_range: tuple[str, ...]  # features whose values vary, but all lie beyond the thresholds
    metrics: Metrics | None  # None without a known target, and for ranking and survival models
    repeated_ids: RepeatedIds  # none without row-level data
    decisions: Decisions
    ties: TieSummary
