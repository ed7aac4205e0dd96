import numpy as np
import pytest

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.shap.contributions import Contributions
from leafsum.errors import CheckError
from leafsum.model.load import load_model
from leafsum.table.batch import Batch
from models import random_model, zoo_cases


def explain(model, values, base_margin=None):
    values = np.asarray(values, np.float32)
    return explain_rows(model, Batch(np.arange(len(values)), values, base_margin=base_margin))


@pytest.mark.parametrize("case", zoo_cases(), ids=lambda case: case.id)
def test_zoo_passes_every_check_on_every_row(case):
    explained = explain(case.model, case.values, case.base_margin)
    assert [check.rows for check in explained.checks] == [len(case.values)] * 4
    assert np.array_equal(explained.leaves.ravel(), case.expected["leaf"].ravel())


@pytest.mark.parametrize("seed", range(10))
def test_few_rows_get_xgboosts_own_digits(seed):
    model, values = random_model(seed)
    assert np.array_equal(explain(model, values).contributions, model.referee.contributions(values))


@pytest.mark.parametrize(("scale", "shift"), [(1e-3, 0), (1e12, 0), (1, 3e6)])
def test_tolerances_follow_the_scale_of_the_model(train, line, scale, shift):
    _, values, target = line
    # With the shift, float32 drops every leaf from the margin.
    model = load_model(train(values, target * scale + shift, 300, eta=0.01, max_depth=2))
    allowed = {check.name: check.tolerance for check in explain(model, values).checks}
    assert allowed["contributions"] < 1e-4 * np.std(target) * scale + 1e-4 * shift


@pytest.mark.parametrize("rows", [1, 400])
@pytest.mark.parametrize(("depth", "shift"), [(1, 0), (2, 100)])
def test_rounding_that_piles_up_over_identical_trees_is_no_fault(train, line, rows, depth, shift):
    _, values, target = line
    forest = {"eta": 1, "num_parallel_tree": 1000, "max_depth": depth, "base_score": 0}
    explained = explain(load_model(train(values, target + shift, 1, **forest)), values[:rows])
    exact = explained.leaf_values.sum(axis=1, dtype=np.float64)
    assert explained.contributions.sum(axis=(1, 2)) == pytest.approx(exact, rel=2e-5, abs=1e-4)


def spoil(monkeypatch, owner, name, change):
    original = getattr(owner, name)

    def spoiled(*arguments):
        result = original(*arguments).copy()
        change(result)
        return result

    monkeypatch.setattr(owner, name, spoiled)


@pytest.mark.parametrize("error", [1e-3, np.nan, np.inf])
@pytest.mark.parametrize(
    ("output", "check"),
    [("margin", "leaf_sum"), ("prediction", "link"), ("contributions", "contributions")],
)
def test_a_disagreement_names_the_check_and_the_row(monkeypatch, line, output, check, error):
    model, values, _ = line
    spoil(monkeypatch, model.referee, output, lambda result: np.add.at(result, 7, error))
    with pytest.raises(CheckError, match=f"check {check} failed at row 7:.*The error is"):
        explain(model, values)


def test_a_wrong_leaf_is_caught(monkeypatch, line):
    model, values, _ = line
    spoil(monkeypatch, model.referee, "leaves", lambda leaves: np.copyto(leaves[7], leaves[8]))
    with pytest.raises(CheckError, match="leaf_sum failed at row 7"):
        explain(model, values)


def test_swapped_contributions_are_caught_though_they_add_up(monkeypatch, line):
    model, values, _ = line
    spoil(monkeypatch, Contributions, "__call__", lambda ours: np.copyto(ours, ours[..., ::-1]))
    with pytest.raises(CheckError, match="check contributions failed"):
        explain(model, values)


def test_a_wrong_contribution_outside_the_sample_stops_the_export(monkeypatch, line, run, tmp_path):
    model, values, _ = line
    monkeypatch.setattr("leafsum.analysis.explain._MAX_COMPARED", 1)
    spoil(monkeypatch, Contributions, "__call__", lambda ours: np.add.at(ours, (399, 0, 1), 1e-3))
    with pytest.raises(CheckError, match="contribution_sum failed at row 399"):
        run(model, values)
    assert not list(tmp_path.iterdir())
