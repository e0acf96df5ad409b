"""The reference side: Hugging Face's tokenizers and ONNX Runtime.

Takes the number of threads as its argument. Reads one JSON request a line and
writes one reply a line; peer.go describes both.
"""

import json
import sys
import time
from dataclasses import dataclass
from functools import cache

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_MODEL = "Xenova/all-MiniLM-L6-v2"
CASED_MODEL = "google-bert/bert-base-cased"
MAX_TOKENS = 256  # MODEL's max_seq_length


@dataclass
class Request:
    op: str
    texts: list[str]
    cased: bool = False
    cls: bool = False
    int8: bool = False
    batch: int = 1


@cache
def load_tokenizer(model: str) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_pretrained(model)
    tokenizer.padding = None
    tokenizer.truncation = Truncation(MAX_TOKENS)
    return tokenizer.compile()


@cache
def load_session(int8: bool, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    path = hf_hub_download(ONNX_MODEL, "onnx/model_quantized.onnx" if int8 else "onnx/model.onnx")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


@dataclass
class Reference:
    threads: int

    def tokens(self, request: Request) -> list[list[int]]:
        tokenizer = load_tokenizer(CASED_MODEL if request.cased else MODEL)
        return [tokenizer.encode(text).ids for text in request.texts]

    def embed(self, request: Request) -> NDArray[np.float32]:
        """Embed texts of like length together, request.batch at a time."""
        tokens = self.tokens(request)
        order = sorted(range(len(tokens)), key=lambda i: len(tokens[i]))
        parts = [
            self.embed_padded([tokens[i] for i in order[start : start + request.batch]], request)
            for start in range(0, len(order), request.batch)
        ]
        vectors: NDArray[np.float32] = np.concatenate(parts)[np.argsort(order)]
        return vectors

    def embed_padded(self, tokens: list[list[int]], request: Request) -> NDArray[np.float32]:
        ids = np.zeros((len(tokens), max(map(len, tokens))), dtype=np.int64)
        mask = np.zeros_like(ids)
        for i, row in enumerate(tokens):
            ids[i, : len(row)] = row
            mask[i, : len(row)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = load_session(request.int8, self.threads).run(None, inputs)[0]
        pooled = states[:, 0] if request.cls else np.einsum("btf,bt->bf", states, mask.astype(np.float32))
        vectors: NDArray[np.float32] = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
        return vectors

    def reply(self, request: Request) -> dict[str, object]:
        match request.op:
            case "tokens":
                return {"tokens": self.tokens(request)}
            case "embed":
                return {"vectors": self.embed(request).tolist()}
            case "time":
                start = time.perf_counter_ns()
                self.embed(request)
                return {"took": time.perf_counter_ns() - start}
            case "casedVocabulary":
                return {"path": hf_hub_download(CASED_MODEL, "vocab.txt")}
        raise ValueError(f"unknown op {request.op!r}")


def main() -> None:
    reference = Reference(threads=int(sys.argv[1]))
    for line in sys.stdin.buffer:
        print(json.dumps(reference.reply(Request(**json.loads(line)))), flush=True)


if __name__ == "__main__":
    main()
