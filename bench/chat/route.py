"""What `turnout flow chat FLOW -m MESSAGE` does, as a lean Python program on ONNX Runtime.

Usage: route.py MODEL.onnx TOKENIZER.json FLOW.yaml CACHE_DIR MESSAGE

It reads the flow, loads the classifier that an earlier run learnt from it, embeds
the message and prints the likeliest state. It has no word features, which favours it.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import yaml
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vectors = NDArray[np.float32]


def main(model: str, tokenizer_path: str, flow_path: str, cache_dir: str, message: str) -> None:
    session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
    source = Tokenizer.from_file(tokenizer_path)
    source.padding = None
    tokenizer = source.compile()

    def embed(text: str) -> Vectors:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vectors = session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)

    text = Path(flow_path).read_bytes()
    flow = yaml.load(text, Loader=yaml.CSafeLoader)
    targets = flow["states"][flow["initial"]]["to"]
    learnt = Path(cache_dir, hashlib.sha256(text).hexdigest() + ".npy")
    if not learnt.exists():
        np.save(learnt, [np.mean([embed(e) for e in flow["states"][t]["examples"]], axis=0) for t in targets])
    print(json.dumps({"choice": targets[int(np.argmax(np.load(learnt) @ embed(message)))]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
