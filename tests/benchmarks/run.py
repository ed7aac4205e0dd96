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
import cliffs
import workloads
from opening import open_ms
from repaint import MODELS, repaint_ms
from timing import Job, Result, race

from leafsum.resources import DOCS, ROOT

LEAFSUM = Path(sys.executable).with_name("leafsum")
THEIR_PYTHON = ROOT / ".venv-bench" / "bin" / "python"
CACHE = ROOT / "build" / "bench"
RECORD = DOCS / "benchmarks.json"


def contender(job, workload, *rows, self_timed=True):
    python = sys.executable if job.startswith("leafsum") else THEIR_PYTHON
    script = Path(__file__).with_name("contenders.py")
    return Job([python, script, job, workload.model, workload.table, *map(str, rows)], self_timed)


def report(workload, *options):
    return Job([LEAFSUM, "explain", workload.model, workload.table, "--target", "y", *options])


def versus(work, ours, others, runs):
    """Yields (work, alternative, our result, its result)."""
    own, *theirs = race([ours, *others.values()], runs)
    for name, result in zip(others, theirs, strict=True):
        yield work, name, own, result


def alone(work, job, runs):
    return work, None, *race([job], runs), None


def from_python(work, jobs, workload, runs, *rows):
    """`jobs` are named in contenders.py, ours first."""
    ours, *theirs = (contender(job, workload, *rows) for job in jobs)
    names = [job.partition("_")[0] for job in jobs[1:]]
    yield from versus(work, ours, dict(zip(names, theirs, strict=True)), runs)


def beside_shap(work, workload, runs, **others):
    shap = contender("shap_script", workload, self_timed=False)
    yield from versus(work, report(workload), {"shap": shap, **others}, runs)


def python(options):
    medium, runs = workloads.shaped(CACHE, "medium"), options.runs
    for work in ("contributions", "interactions"):
        jobs = [f"{who}_{work}" for who in ("leafsum", "woodelf", "xgboost")]
        yield from from_python(f"{work}_medium", jobs, medium, runs)
    jobs = ["leafsum_contributions", "xgboost_contributions"]
    yield from from_python("contributions_thousand", jobs, medium, runs, 1000)
    yield from from_python("contributions_row", ["leafsum_row", "xgboost_row"], medium, runs, 50)


def reports(options):
    small, runs = workloads.small(CACHE), options.runs
    dashboard = contender("dashboard", small, self_timed=False)
    yield from beside_shap("report_small", small, runs, dashboard=dashboard)
    for shape in ("medium", "wide"):
        yield from beside_shap(f"report_{shape}", workloads.shaped(CACHE, shape), runs)
    yield alone("help", Job([LEAFSUM, "--help"]), runs)


def pipelines(options):
    workload = workloads.pipeline(CACHE, options.adult)
    ours = contender("leafsum_pipeline_compared", workload)
    plain = contender("leafsum_pipeline", workload)
    yield from versus(f"pipeline_{workload.model.stem}", ours, {"plain": plain}, options.runs)


def shapes(options):
    """Inputs that we did not tune to. The two that take minutes run once."""
    for shape in list(workloads.SHAPES)[1:]:
        jobs = ["leafsum_contributions", "woodelf_contributions", "xgboost_scaled"]
        if shape == "classes":
            del jobs[1]  # Woodelf explains only the first class
        runs = 1 if shape in ("deep", "many") else options.runs
        yield from from_python(f"contributions_{shape}", jobs, workloads.shaped(CACHE, shape), runs)
    yield from beside_shap("report_xlsx", workloads.workbook(CACHE), 1)


def extremes(options):
    """Each runs once."""
    forest = cliffs.forest(CACHE)
    theirs = contender("xgboost_hundredth", forest)
    yield from versus("cliff_forest", report(forest), {"xgboost": theirs}, 1)
    yield alone("cliff_classes", report(cliffs.classes(CACHE)), 1)
    yield alone("cliff_categories", report(cliffs.categories(CACHE)), 1)
    sparse = cliffs.sparse(CACHE)
    yield alone("cliff_sparse", Job([LEAFSUM, "explain", sparse.model, sparse.table]), 1)


def many_rows(rows):
    return report(workloads.large(CACHE, rows), "--cutoff", "0.5")


def large(options):
    tenth = many_rows(100_000)
    yield from versus("report_large", many_rows(1_000_000), {"tenth": tenth}, options.runs)


def huge(options):
    yield alone("report_huge", many_rows(10_000_000), 1)


def site(options):
    runs = options.runs
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        notebooks, markdown = map(Job, building.alternatives(folder))
        yield from versus("course", Job([LEAFSUM, "build"]), {"notebooks": notebooks}, runs)
        edit = Result(building.edit_seconds(folder / "edited", runs))
        yield "edit", "mkdocs", edit, *race([markdown], runs)
        yield "page_kb", "empty_page", *map(Result, building.page_kilobytes(folder))


def browser(options):
    for shape in MODELS:
        yield f"repaint_ms_{shape}", None, Result(repaint_ms(shape)), None
    yield "open_ms", None, Result(open_ms()), None


USUAL = (python, reports, pipelines, large, site, browser)
GROUPS = {group.__name__: group for group in (*USUAL, shapes, extremes, huge)}


def shown(result):
    memory = f"{result.megabytes:6,} MB" if result.megabytes else ""
    return f"{result.value:9.3f}{memory:10}"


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
        **dict(zip(("xgboost", "woodelf", "shap", "dashboard"), theirs, strict=True)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; default: the first 6")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--record", action="store_true", help="update the manual's figures")
    parser.add_argument("--adult", type=Path, help="the Adult table, for the Pipeline: a CSV")
    options = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    print(f"{'median seconds':24}{'leafsum':>9}{'':10} {'alternative':12}{'':19}its/ours")
    for group in [GROUPS[name] for name in options.groups] or USUAL:
        for work, name, ours, theirs in group(options):
            beside = f"{name:12}{shown(theirs)}{theirs.value / ours.value:8.2f}" if theirs else ""
            print(f"{work:24}{shown(ours)} {beside}", flush=True)
            if options.record:
                record = json.loads(RECORD.read_text()) if RECORD.exists() else {}
                record["setting"] = setting()
                for who, result in (("leafsum", ours), (name, theirs)):
                    if result:
                        figures = asdict(result) | {"value": round(result.value, 4)}
                        record.setdefault(work, {})[who] = figures
                RECORD.write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    main()
