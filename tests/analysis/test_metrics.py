import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from leafsum.analysis.metrics import definitions
from leafsum.errors import InputError
from leafsum.model.load import load_model
from models import ZOO

pytestmark = pytest.mark.usefixtures("small_batches")


def errors(y, p):
    rmse = sk.mean_squared_error(y, p) ** 0.5
    return {"rmse": rmse, "mae": sk.mean_absolute_error(y, p), "r2": sk.r2_score(y, p)}


def binary(y, p):
    return {
        "auc": sk.roc_auc_score(y, p),
        "accuracy": sk.accuracy_score(y.ravel(), p.ravel() > 0.5),
        "log_loss": sk.log_loss(y.ravel(), p.ravel()),
    }


def classes(y, p):
    return {
        "accuracy": sk.accuracy_score(y, p.argmax(axis=1)),
        "log_loss": sk.log_loss(y, p.astype("f4")),
    }


def poisson(y, p):
    return errors(y, p) | {"poisson_deviance": sk.mean_poisson_deviance(y, p)}


def gamma(y, p):
    return errors(y, p) | {"gamma_deviance": sk.mean_gamma_deviance(y, p)}


def pinball(y, p):
    each = [sk.mean_pinball_loss(y, p[:, at], alpha=q) for at, q in enumerate((0.1, 0.7))]
    return {"pinball_loss": np.mean(each)}


def logarithmic(y, p):
    return errors(y, p) | {"rmsle": sk.root_mean_squared_log_error(y, p)}


def normal(y, p):
    loss = -stats.norm.logpdf(y, p[:, 0], np.exp(p[:, 1] / 2)).mean()
    return errors(y, p[:, 0]) | {"normal_log_loss": loss}


def expectile(y, p):
    return errors(y, p) | {"expectile_loss": np.mean(np.where(y > p, 0.8, 0.2) * (y - p) ** 2)}


@pytest.mark.parametrize(
    ("objective", "more", "labels", "wanted"),
    [
        ("reg:squarederror", {}, lambda s: s + 1e5, errors),
        ("reg:squarederror", {}, lambda s: np.c_[s, s**2], errors),
        ("count:poisson", {}, lambda s: np.round(np.exp(s / 4)), poisson),
        ("reg:squaredlog1perror", {}, lambda s: np.exp(s / 4), logarithmic),
        ("reg:normal", {}, lambda s: s, normal),
        ("reg:expectileerror", {"expectile_alpha": 0.8}, lambda s: s, expectile),
        ("reg:gamma", {}, lambda s: np.exp(s / 4), gamma),
        ("reg:quantileerror", {"quantile_alpha": [0.1, 0.7]}, lambda s: s, pinball),
        ("binary:logistic", {}, lambda s: s > 1, binary),
        ("binary:logistic", {}, lambda s: np.c_[s > 1, s < -2], binary),
        ("binary:logitraw", {}, lambda s: s > 1, lambda y, p: binary(y, 1 / (1 + np.exp(-p)))),
        ("binary:hinge", {}, lambda s: s > 1, lambda y, p: {"accuracy": sk.accuracy_score(y, p)}),
        ("multi:softprob", {"num_class": 3}, lambda s: np.digitize(s, [-2, 2]), classes),
    ],
)
def test_metrics_equal_scikit_learns(train, run, line, objective, more, labels, wanted):
    _, values, signal = line
    target = labels(signal).astype(float)
    model = load_model(train(values, target, objective=objective, max_depth=2, **more))
    target[:100] = np.nan
    done = run(model, values, target)
    assert done.metrics.rows == 300
    prediction = done.openable.prediction[100:].squeeze().astype(float)
    assert done.metrics.values == pytest.approx(wanted(target[100:], prediction), rel=1e-5)
    assert np.isnan(done.openable.loss[:100]).all()
    mean_loss = done.metrics.values.get(done.metrics.loss.replace("absolute_error", "mae"))
    assert mean_loss is None or done.openable.loss[100:].mean() == pytest.approx(mean_loss, 1e-5)


@pytest.mark.parametrize(
    ("case", "wanted"),
    [
        ("multi_label", ("each_label",)),
        ("multi_target", ("pooled_targets",)),
        ("binary_logitraw", ("raw_margin",)),
        ("quantile_crossing", ("each_quantile",)),
        ("reg_normal", ("of_the_mean",)),
        ("binary_logistic", ()),
        ("multi_softprob", ()),
        ("reg_squarederror", ()),
    ],
)
def test_a_definition_is_given_only_where_scikit_learns_differs(case, wanted):
    assert definitions(load_model(ZOO / "3.5" / case / "model.json").forest) == wanted


def test_undefined_metrics_are_left_out(train, run, line):
    model, values, signal = line
    assert list(run(model, values, np.full(400, 0.1)).metrics.values) == ["rmse", "mae"]
    assert run(model, values, np.full(400, np.nan)).metrics is None
    classifier = load_model(train(values, signal > 0, objective="binary:logistic"))
    assert list(run(classifier, values, np.ones(400)).metrics.values) == ["accuracy", "log_loss"]
    assert list(run(classifier, values, np.full(400, 0.3)).metrics.values) == ["log_loss"]
    ranker = load_model(train(values, signal > 0, objective="rank:pairwise"))
    assert run(ranker, values, signal > 0).metrics is None


def test_a_target_that_the_model_cannot_predict_is_refused(train, run, line):
    _, values, signal = line
    model = load_model(train(values, signal > 0, objective="binary:logistic"))
    with pytest.raises(InputError, match="row 2 is 2, but the model was trained on labels"):
        run(model, values, np.arange(400))
    with pytest.raises(InputError, match="predicts 1 target"):
        run(model, values, np.zeros((400, 2)))
