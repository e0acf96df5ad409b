"""Learn from one table and route another, with ONNX Runtime and scikit-learn.

Usage: classify.py fp32|int8 TRAIN.csv TEST.csv

Prints how many it got right. It has no word features and calibrates nothing, which favours it.
"""

import csv
import os
import sys
from pathlib import Path

from peer import Reference, Request
from sklearn.linear_model import LogisticRegression

BATCH = 16  # messages of like length to a run of the model
INVERSE_PENALTY = 20  # the default of 1 is far too strong for vectors of length 1


def read(path: str) -> tuple[list[str], list[str]]:
    with Path(path).open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    return [row[0] for row in rows], [row[1] for row in rows]


def main(precision: str, train: str, test: str) -> None:
    (examples, labels), (messages, answers) = read(train), read(test)
    request = Request("embed", examples + messages, int8=precision == "int8", batch=BATCH)
    vectors = Reference(threads=os.cpu_count() or 1).embed(request)
    model = LogisticRegression(C=INVERSE_PENALTY).fit(vectors[: len(examples)], labels)
    print(f"{model.score(vectors[len(examples) :], answers):.1%} right")


if __name__ == "__main__":
    main(*sys.argv[1:])
