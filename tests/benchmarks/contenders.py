"""One timed job per process: python contenders.py JOB MODEL TABLE [ROWS].

A job that is called from Python prints its own seconds, leaving out imports and file reading.
"""

import pickle
import statistics
import sys
import time
from pathlib import Path

import pandas as pd
import xgboost as xgb


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def time_warm(work, path, X, kind=xgb.Booster, scale=1):
    """A toy model goes first, so that whatever `work` imports on first use is loaded."""
    few = X[:200]
    toy = xgb.XGBClassifier(n_estimators=2, max_depth=2).fit(few, few.iloc[:, 0].rank() > 100)
    work(toy.get_booster() if kind is xgb.Booster else toy, few)
    model = kind()
    model.load_model(path)
    print(seconds(work, model, X) * scale)


def ours(model, X):
    import leafsum

    return leafsum.explain(model, X, out=None)


def predicted(kind):
    return lambda model, X: model.predict(xgb.DMatrix(X), **{kind: True})


def woodelf(model):
    from woodelf import WoodelfExplainer

    return WoodelfExplainer(model)


def leafsum_contributions(path, X, y):
    time_warm(lambda model, X: ours(model, X).contributions, path, X)


def woodelf_contributions(path, X, y):
    def work(model, X):
        woodelf(model).shap_values(X, verbose=False)

    time_warm(work, path, X, xgb.XGBClassifier)


def xgboost_contributions(path, X, y):
    time_warm(predicted("pred_contribs"), path, X)


def xgboost_scaled(path, X, y):
    """XGBoost's time is proportional to the rows, and all of them would take many minutes."""
    time_warm(predicted("pred_contribs"), path, X[::20], scale=20)


def xgboost_hundredth(path, X, y):
    time_warm(predicted("pred_contribs"), path, X[::100], scale=100)


def leafsum_interactions(path, X, y):
    time_warm(lambda model, X: ours(model, X).interactions(), path, X)


def woodelf_interactions(path, X, y):
    def work(model, X):
        woodelf(model).shap_interaction_values(X, verbose=False)

    time_warm(work, path, X, xgb.XGBClassifier)


def xgboost_interactions(path, X, y):
    time_warm(predicted("pred_interactions"), path, X)


def row_by_row(work, path, X):
    """The median of 50 calls, each with the same model and another row."""
    model = xgb.Booster(model_file=path)
    print(statistics.median(seconds(work, model, X[row : row + 1]) for row in range(50)))


def leafsum_row(path, X, y):
    row_by_row(lambda model, X: ours(model, X).contributions, path, X)


def xgboost_row(path, X, y):
    row_by_row(predicted("pred_contribs"), path, X)


def leafsum_pipeline(path, X, y, compared=False):
    """A report on the table's second half. The first half is its baseline."""
    import leafsum

    pipeline, half = pickle.loads(path.read_bytes()), len(X) // 2
    more = {"cutoff": 0.5, "baseline_data": X[:half]} if compared else {}
    print(seconds(lambda: leafsum.explain(pipeline, X[half:], y[half:], **more)))


def leafsum_pipeline_compared(path, X, y):
    leafsum_pipeline(path, X, y, compared=True)


def shap_script(path, X, y):
    import matplotlib.pyplot as plt
    import shap

    values = shap.TreeExplainer(xgb.Booster(model_file=path))(X)
    shap.plots.beeswarm(values, show=False)
    plt.savefig("beeswarm.png")
    plt.close()
    shap.plots.waterfall(values[0], show=False)
    plt.savefig("waterfall.png")
    shap.save_html("force.html", shap.plots.force(values[0]))


def dashboard(path, X, y):
    from explainerdashboard import ClassifierExplainer, ExplainerDashboard

    classifier = xgb.XGBClassifier()
    classifier.load_model(path)
    ExplainerDashboard(ClassifierExplainer(classifier, X, y)).save_html("dashboard.html")


if __name__ == "__main__":
    job, model, table, *rows = sys.argv[1:]
    read = pd.read_excel if table.endswith(".xlsx") else pd.read_csv
    frame = read(table, nrows=int(rows[0]) if rows else None)
    globals()[job](Path(model), frame.drop(columns="y"), frame["y"])
