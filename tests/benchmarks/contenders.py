"""One timed job per process: python contenders.py JOB MODEL TABLE OUT.

A job that computes contributions prints its own seconds, leaving out imports and file reading.
"""

import sys
import time
from pathlib import Path

import pandas as pd
import xgboost as xgb


def report_seconds(work, scale=1):
    start = time.perf_counter()
    work()
    print((time.perf_counter() - start) * scale)


def leafsum_contributions(model, X, y, out):
    from leafsum.analysis.shap.contributions import Contributions
    from leafsum.model.load import load_model

    # Like Woodelf, we start from the Booster, and read its trees inside the timing.
    booster = xgb.Booster(model_file=model)
    report_seconds(lambda: Contributions(load_model(booster).forest, len(X))(X.to_numpy("float32")))


def woodelf_contributions(model, X, y, out):
    from woodelf import WoodelfExplainer

    classifier = xgb.XGBClassifier()
    classifier.load_model(model)
    report_seconds(lambda: WoodelfExplainer(classifier).shap_values(X, verbose=False))


def xgboost_contributions(model, X, y, out, every=1):
    booster = xgb.Booster(model_file=model)
    report_seconds(lambda: booster.predict(xgb.DMatrix(X[::every]), pred_contribs=True), every)


def xgboost_scaled(model, X, y, out):
    """XGBoost's time is proportional to the rows, and all of them would take many minutes."""
    xgboost_contributions(model, X, y, out, every=20)


def leafsum_call(model, X, y, out):
    import leafsum

    booster = xgb.Booster(model_file=model)
    report_seconds(lambda: leafsum.explain(booster, X, y, out=out / "report"))


def shap_script(model, X, y, out):
    import matplotlib.pyplot as plt
    import shap

    values = shap.TreeExplainer(xgb.Booster(model_file=model))(X)
    shap.plots.beeswarm(values, show=False)
    plt.savefig(out / "beeswarm.png")
    plt.close()
    shap.plots.waterfall(values[0], show=False)
    plt.savefig(out / "waterfall.png")
    shap.save_html(str(out / "force.html"), shap.plots.force(values[0]))


def dashboard(model, X, y, out):
    from explainerdashboard import ClassifierExplainer, ExplainerDashboard

    classifier = xgb.XGBClassifier()
    classifier.load_model(model)
    ExplainerDashboard(ClassifierExplainer(classifier, X, y)).save_html(out / "dashboard.html")


if __name__ == "__main__":
    job, model, table, out = sys.argv[1:]
    frame = pd.read_csv(table)
    globals()[job](model, frame.drop(columns="y"), frame["y"], Path(out))
