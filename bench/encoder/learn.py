"""Times learning all of Banking77 and routing its test set, beside classify.py.

Usage: learn.py [--quick]

Run it through `make bench-learn`, with TURNOUT_TEST_DATA set. Each run of Turnout starts with a cache that holds only
the downloaded model, so it also makes the 8-bit weights. --quick learns 10 examples a label, in one round.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

TURNOUT = os.environ.get("TURNOUT_BIN", "bin/turnout")
DOWNLOADS = Path("bench/.cache/learn").resolve()


@dataclass
class Run:
    seconds: float
    megabytes: float  # peak resident
    right: str  # the first percentage that it printed


def run(*commands: list[str], cache: Path = DOWNLOADS) -> Run:
    """Run commands one after another."""
    start, peak, output = time.perf_counter(), 0, ""
    for command in commands:
        with tempfile.TemporaryFile("w+") as log:
            env = os.environ | {"TURNOUT_CACHE_DIR": str(cache)}
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=log, stderr=log, env=env).pid, 0)
            log.seek(0)
            output, peak = log.read(), max(peak, usage.ru_maxrss)
        if status != 0:
            sys.exit(f"{' '.join(command)} failed:\n{output}")
    right = re.search(r"[\d.]+%", output)
    return Run(time.perf_counter() - start, peak / 1024, right[0] if right else "")


def turnout(train: str, test: str) -> Run:
    with tempfile.TemporaryDirectory() as cache:
        Path(cache, "models").symlink_to(DOWNLOADS / "models")
        flow = f"{cache}/flow.yaml"
        return run(
            [TURNOUT, "flow", "import", train, "-o", flow],
            [TURNOUT, "flow", "test", flow, test, "--provider", "local", "--threshold", "0", "--min-pass-rate", "0"],
            cache=Path(cache),
        )


def python(precision: str, train: str, test: str) -> Run:
    return run([sys.executable, "bench/encoder/classify.py", precision, train, test])


def main(quick: bool) -> None:
    data = Path(os.environ["TURNOUT_TEST_DATA"], "intents", "banking77")
    train, test = str(data / ("train-10.csv" if quick else "train.csv")), str(data / "test.csv")
    sides = {"Turnout": turnout} | {f"ONNX Runtime {p} + scikit-learn": partial(python, p) for p in ("fp32", "int8")}

    # Every side downloads its model and warms the file cache, untimed, on a few rows.
    run([TURNOUT, "model", "pull"])
    few = DOWNLOADS / "few.csv"
    few.write_text("text,label\nmy card is lost,lost\nI want a refund,refund\n")
    for side in sides.values():
        side(str(few), str(few))

    rounds = [[side(train, test) for side in sides.values()] for _ in range(1 if quick else 3)]
    ours = statistics.median(r[0].seconds for r in rounds)
    for name, runs in zip(sides, zip(*rounds, strict=True), strict=True):
        seconds, megabytes = statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs)
        print(f"{name:34} {seconds:5.1f} s {megabytes:5.0f} MB {runs[0].right:>6} right {seconds / ours:5.2f} times")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv[1:])
