"""Times one whole `turnout flow chat -m` process beside route.py, both with warm caches.

Run it through `make bench-chat`, with TURNOUT_TEST_DATA set.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from huggingface_hub import hf_hub_download

ROUNDS = 21
MESSAGE = "I ordered a card last week and it still has not arrived"
TURNOUT = "bin/turnout"


def run(command: list[str]) -> tuple[float, float]:
    """Return a command's milliseconds and peak resident megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    took = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return took * 1000, usage.ru_maxrss / 1024


def main() -> None:
    cache = Path("bench/.cache")
    cache.mkdir(exist_ok=True)
    model = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    tokenizer = hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json")
    for train in ("train-10", "train"):
        table = Path(os.environ["TURNOUT_TEST_DATA"], "intents", "banking77", f"{train}.csv")
        flow = str(cache / f"{train}.yaml")
        run([TURNOUT, "flow", "import", str(table), "-o", flow, "--force"])
        ours = [TURNOUT, "flow", "chat", flow, "--provider", "local", "--json", "-m", MESSAGE]
        theirs = [sys.executable, "bench/chat/route.py", model, tokenizer, flow, str(cache), MESSAGE]
        rounds = [(run(ours), run(theirs)) for _ in range(ROUNDS + 1)][1:]  # the first fills the caches
        medians = []
        for name, side in (("Turnout", 0), ("Python", 1)):
            medians.append(statistics.median(r[side][0] for r in rounds))
            print(f"{train:9} {name:8} {medians[-1]:6.1f} ms {max(r[side][1] for r in rounds):5.0f} MB")
        print(f"{train:9} Turnout is {medians[1] / medians[0]:.1f} times sooner")


if __name__ == "__main__":
    main()
