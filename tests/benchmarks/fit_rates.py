"""Measures how often the check of a table against its model stops rightly and wrongly.

    python tests/benchmarks/fit_rates.py

It writes docs/fit.json, which the manual prints. The thresholds were tuned on seeds below 31,000,
so these are others.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import xgboost

from leafsum.errors import InputError
from leafsum.resources import DOCS

sys.path.insert(0, str(Path(__file__).parents[1]))
import misreadings

SEEDS = range(40_000, 40_600)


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
    }


if __name__ == "__main__":
    (DOCS / "fit.json").write_text(json.dumps(measure(SEEDS), indent=1) + "\n", "utf-8")
