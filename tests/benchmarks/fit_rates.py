"""Measures how often the check of a table against its model stops rightly and wrongly.

    python tests/benchmarks/fit_rates.py

It writes docs/fit.json, which the manual prints. The thresholds were tuned on seeds below 82,000,
so these are others.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import xgboost

from leafsum.errors import InputError
from leafsum.resources import DOCS
from leafsum.table.batch import Batch

sys.path.insert(0, str(Path(__file__).parents[1]))
import misreadings
from models import zoo_cases

SEEDS = range(90_000, 90_600)


def measure(seeds):
    clean, misread = defaultdict(Counter), defaultdict(Counter)
    models = 0
    for seed in seeds:
        try:
            world = misreadings.world(seed)
        except InputError as error:  # training diverged
            print(f"Skipped: seed {seed}. {error}")
            continue
        models += 1
        for name, table in misreadings.clean_tables(world, seed):
            fit = misreadings.examined(world.model, table)
            stopped, departing = int(bool(fit.misreading)), int(bool(fit.departures))
            for row in (name, "all"):
                clean[row].update(tables=1, stopped=stopped, departing=departing)
            if stopped:
                print(f"False stop: seed {seed}, {name}, {fit.misreading.kind}, {world.about}")
        for table in misreadings.misread_tables(world, seed):
            caught = misreadings.is_caught(world, misreadings.examined(world.model, table))
            for row in (world.kind, "all"):
                misread[row].update(tables=1, caught=int(caught))
    return {
        "models": models,
        "xgboost": xgboost.__version__,
        "clean": clean,
        "misread": misread,
        "zoo": measure_zoo(),
    }


def measure_zoo():
    """Models that four XGBoost versions saved, each with its own table."""
    counts = Counter()
    for case in zoo_cases():
        rows = Batch(np.arange(len(case.values)), case.values, base_margin=case.base_margin)
        fit = misreadings.examined(case.model, rows)
        counts.update(
            tables=1, stopped=int(bool(fit.misreading)), departing=int(bool(fit.departures))
        )
    return counts


if __name__ == "__main__":
    (DOCS / "fit.json").write_text(json.dumps(measure(SEEDS), indent=1) + "\n", "utf-8")
