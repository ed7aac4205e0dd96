"""A loaded model: its trees, its referee, and the facts that a report states about it."""

from dataclasses import dataclass, field, replace

from leafsum.model.cats import Cats
from leafsum.model.forest import Feature, Forest
from leafsum.model.learner import Learner
from leafsum.model.pipeline.facts import Piped
from leafsum.model.referee import Referee
from leafsum.model.rewrite import whole_model


@dataclass(frozen=True)
class Model:
    forest: Forest = field(repr=False)  # only the rounds in use
    referee: Referee = field(repr=False)  # XGBoost itself, on the same rounds
    learner: Learner = field(repr=False)  # all that the file says, for use within this package
    sha256: str  # of the model's file, once out of any archive, or of an object's own UBJSON
    saved_by: str  # XGBoost's version, such as "1.7.6"
    quantiles: tuple[float, ...]  # each output's level; empty unless it predicts quantiles
    expectile: float | None  # its level, if it predicts one
    total_rounds: int
    best_round: int | None  # the count of rounds at the best iteration, if one is recorded
    missing: float  # a scikit-learn wrapper's own `missing` (1.x files record it), else NaN
    classes: tuple[str, ...] | None  # a scikit-learn classifier's class names
    pipeline: Piped | None = None  # if so, the forest tests the user's columns
    whole: Model | None = field(default=None, repr=False)  # what it was `narrowed` from

    @property
    def saved(self) -> bytes:
        """Every round, as XGBoost's JSON. It is written when asked for, which only exports do."""
        return whole_model(self.learner)

    def with_categories_renamed(self, features: tuple[Feature, ...]) -> Model:
        """`saved` then holds no category names at all, and takes codes."""
        return replace(
            self,
            forest=replace(self.forest, features=features),
            learner=replace(self.learner, cats=Cats([[]] * self.learner.features, {})),
        )
