"""Times leafsum beside each alternative. `make bench` runs it."""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import building
import workloads
import xgboost
from opening import open_ms
from repaint import repaint_ms
from timing import Job, Result, race

from leafsum.resources import DOCS, ROOT

LEAFSUM = Path(sys.executable).with_name("leafsum")
THEIR_PYTHON = ROOT / ".venv-bench" / "bin" / "python"
CACHE = ROOT / "build" / "bench"
RECORD = DOCS / "benchmarks.json"


def contender(job, workload, self_timed=False):
    python = sys.executable if job.startswith("leafsum") else THEIR_PYTHON
    script = Path(__file__).with_name("contenders.py")
    return Job([python, script, job, workload.model, workload.table, "."], self_timed)


def report(workload):
    return Job([LEAFSUM, "explain", workload.model, workload.table, "--target", "y"])


def versus(work, ours, others, runs):
    """Yields (work, alternative, our result, its result)."""
    own, *theirs = race([ours, *others.values()], runs)
    for name, result in zip(others, theirs, strict=True):
        yield work, name, own, result


def contributions(runs, shape="medium"):
    workload = workloads.shaped(CACHE, shape)
    jobs = {
        "woodelf": "woodelf_contributions",
        "xgboost": "xgboost_contributions" if shape == "medium" else "xgboost_scaled",
    }
    if shape == "classes":
        del jobs["woodelf"]  # it explains only the first class
    others = {name: contender(job, workload, True) for name, job in jobs.items()}
    ours = contender("leafsum_contributions", workload, True)
    yield from versus(f"contributions_{shape}", ours, others, runs)


def shapes(runs):
    """Models that we did not tune to. The two that take minutes run once."""
    for shape in list(workloads.SHAPES)[1:]:
        yield from contributions(1 if shape in ("deep", "many") else runs, shape)
    wide = workloads.shaped(CACHE, "wide")
    yield from versus("report_wide", report(wide), {"shap": contender("shap_script", wide)}, runs)


def reports(runs):
    small, medium = workloads.small(CACHE), workloads.shaped(CACHE, "medium")
    others = {"shap": contender("shap_script", small), "dashboard": contender("dashboard", small)}
    yield from versus("report_small", report(small), others, runs)
    others = {"shap": contender("shap_script", medium)}
    yield from versus("report_medium", report(medium), others, runs)
    for name, workload in (("small", small), ("medium", medium)):
        yield f"call_{name}", None, *race([contender("leafsum_call", workload, True)], runs), None
    yield "help", None, *race([Job([LEAFSUM, "--help"])], runs), None


def large(runs):
    whole, tenth = (report(workloads.large(CACHE, rows)) for rows in (1_000_000, 100_000))
    yield from versus("report_large", whole, {"tenth": tenth}, runs)


def huge(runs):
    yield "report_huge", None, *race([report(workloads.large(CACHE, 10_000_000))], 1), None


def site(runs):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        notebooks, markdown = map(Job, building.alternatives(folder))
        yield from versus("course", Job([LEAFSUM, "build"]), {"notebooks": notebooks}, runs)
        edit = Result(building.edit_seconds(folder / "edited", runs))
        yield "edit", "mkdocs", edit, *race([markdown], runs)
        yield "page_kb", "empty_page", *map(Result, building.page_kilobytes(folder))


def browser(runs):
    yield "repaint_ms", None, Result(repaint_ms()), None
    yield "open_ms", None, Result(open_ms()), None


USUAL = (contributions, reports, large, site, browser)
GROUPS = {group.__name__: group for group in (*USUAL, shapes, huge)}


def shown(result):
    memory = f"{result.megabytes:6,} MB" if result.megabytes else ""
    return f"{result.value:9.2f}{memory:10}"


def setting():
    script = (
        "from importlib.metadata import version as v;"
        "print(*map(v, ['xgboost', 'woodelf-explainer', 'shap', 'explainerdashboard']))"
    )
    theirs = subprocess.check_output([THEIR_PYTHON, "-c", script], text=True).split()
    return {
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "our_xgboost": xgboost.__version__,
        **dict(zip(("xgboost", "woodelf", "shap", "dashboard"), theirs, strict=True)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; default: the first 5")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--record", action="store_true", help="update the manual's figures")
    options = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    print(f"{'median seconds':24}{'leafsum':>9}{'':10} {'alternative':12}{'':19}its/ours")
    for group in [GROUPS[name] for name in options.groups] or USUAL:
        for work, name, ours, theirs in group(options.runs):
            beside = f"{name:12}{shown(theirs)}{theirs.value / ours.value:8.2f}" if theirs else ""
            print(f"{work:24}{shown(ours)} {beside}", flush=True)
            if options.record:
                record = json.loads(RECORD.read_text()) if RECORD.exists() else {}
                record["setting"] = setting()
                for who, result in (("leafsum", ours), (name, theirs)):
                    if result:
                        figures = asdict(result) | {"value": round(result.value, 3)}
                        record.setdefault(work, {})[who] = figures
                RECORD.write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    main()
