"""What each of XGBoost's objectives does. Code outside this package asks the Task, not the name."""

import math
from dataclasses import dataclass
from typing import Literal

# How a margin becomes what `Booster.predict` returns.
Link = Literal["identity", "sigmoid", "exp", "expm1", "softmax", "argmax", "step", "sorted"]
Kind = Literal[
    "binary",  # one label for each output
    "multiclass",
    "regression",
    "count",
    "quantile",
    "expectile",
    "normal",  # two outputs: a normal distribution's mean, and the logarithm of its variance
    "ranking",
    "hazard",  # survival, as a risk relative to other rows
    "duration",  # survival, as a time
]
Loss = Literal[
    "log", "hinge", "squared", "squared_log", "poisson", "gamma", "pinball", "expectile", "normal"
]

_SHARE, _POSITIVE = (0, 1), (0, math.inf)


@dataclass(frozen=True)
class Task:
    kind: Kind
    link: Link
    # What its predictions are scored by. Ranking and survival have none, since they need query
    # groups or censoring, which a target column does not give.
    loss: Loss | None
    target_range: tuple[float, float] = (-math.inf, math.inf)
    maybe_custom: bool = False  # a custom objective is saved under the same name

    def classes(self, outputs: int) -> int:
        """Into how many classes it sorts rows; 0 unless each row gets exactly one."""
        if self.kind == "multiclass":
            return outputs
        return 2 if self.kind == "binary" and outputs == 1 else 0

    def targets(self, outputs: int) -> int:
        """How many target columns training had."""
        return 1 if self.kind in ("multiclass", "quantile", "normal") else outputs


TASKS: frozendict[str, Task] = frozendict(
    {
        "binary:hinge": Task("binary", "step", "hinge", _SHARE),
        "binary:logistic": Task("binary", "sigmoid", "log", _SHARE),
        "binary:logitraw": Task("binary", "identity", "log", _SHARE),
        "count:poisson": Task("count", "exp", "poisson", _POSITIVE),
        "multi:softmax": Task("multiclass", "argmax", "log"),
        "multi:softprob": Task("multiclass", "softmax", "log"),
        "rank:map": Task("ranking", "identity", None),
        "rank:ndcg": Task("ranking", "identity", None),
        "rank:pairwise": Task("ranking", "identity", None),
        "reg:absoluteerror": Task("regression", "identity", "squared"),
        "reg:expectileerror": Task("expectile", "identity", "expectile"),
        "reg:gamma": Task("regression", "exp", "gamma", _POSITIVE),
        "reg:linear": Task("regression", "identity", "squared"),
        "reg:logistic": Task("regression", "sigmoid", "squared", _SHARE),
        "reg:normal": Task("normal", "identity", "normal"),
        "reg:pseudohubererror": Task("regression", "identity", "squared"),
        "reg:quantileerror": Task("quantile", "identity", "pinball"),
        "reg:squarederror": Task("regression", "identity", "squared", maybe_custom=True),
        "reg:squaredlog1perror": Task("regression", "expm1", "squared_log", (-1, math.inf)),
        "reg:squaredlogerror": Task("regression", "identity", "squared_log"),
        "reg:tweedie": Task("regression", "exp", "squared", _POSITIVE),
        "survival:aft": Task("duration", "exp", None),
        "survival:cox": Task("hazard", "exp", None),
    }
)
