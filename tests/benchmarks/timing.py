"""Times whole processes, taking the contenders in turn so that they share the machine's moods."""

import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

# A child inherits its parent's peak memory, so each job gets a small parent of its own.
STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Job:
    command: list
    self_timed: bool = False  # whether the last line that it prints is its time


@dataclass(frozen=True)
class Result:
    value: float  # the median
    megabytes: int | None = None  # the peak of the largest process
    written: float | None = None  # the megabytes of its files


def run_once(job):
    """In an empty folder, with bytecode cached as on a user's machine."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", STOPWATCH, *job.command]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        written = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
    if done.returncode:
        raise RuntimeError(f"{job.command} failed:\n{done.stderr[-2000:]}")
    *printed, seconds, peak = done.stdout.splitlines()
    megabytes = int(peak) * (1 if sys.platform == "darwin" else 1024) // 10**6
    return float(printed[-1] if job.self_timed else seconds), megabytes, round(written / 10**6, 1)


def race(jobs, runs):
    laps = [[run_once(job) for job in jobs] for _ in range(runs)]
    results = []
    for own in zip(*laps, strict=True):
        seconds, peaks, written = zip(*own, strict=True)
        results.append(Result(statistics.median(seconds), max(peaks), max(written) or None))
    return results
