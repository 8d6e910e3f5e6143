"""Scores a list with Python's transformers, for the benchmark.

Usage: peer.py MODEL THREADS FILE, where each line of FILE is a list's id, a tab and raw text.
Prints as JSON the best time over some batch sizes, leaving out the start and the loading.
"""
import json
import sys
import time

import torch
import transformers

name, threads, path = sys.argv[1:]
torch.set_num_threads(int(threads))
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModelForCausalLM.from_pretrained(name).eval()
lists, texts = zip(*(line.rstrip("\n").split("\t") for line in open(path, encoding="utf-8")))
sentences = [[tokenizer.bos_token_id] + ids for ids in tokenizer(list(texts)).input_ids]


def score(sentences, budget):
    """Sorted by length, batches have next to no padding."""
    waiting, total = sorted(sentences, key=len, reverse=True), 0.0
    while waiting:
        longest = len(waiting[0])
        size = max(1, budget // longest)
        batch, waiting = waiting[:size], waiting[size:]
        ids = torch.tensor([s + [-100] * (longest - len(s)) for s in batch])
        logits = model(ids[:, :-1].clamp(min=0), use_cache=False).logits
        total -= torch.nn.functional.cross_entropy(logits.flatten(0, 1), ids[:, 1:].flatten(), reduction="sum").item()
    return total


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


with torch.inference_mode():
    budget = min([256, 512, 1024, 2048], key=lambda budget: timed(lambda: score(sentences[:96], budget))[0])
    seconds, total = timed(lambda: score(sentences, budget))
    square = torch.randn(2048, 2048)
    peak = 2 * 2048**3 / min(timed(lambda: square @ square)[0] for _ in range(10))

prefixes = {(k, tuple(s[:n])) for k, s in zip(lists, sentences) for n in range(1, len(s))}
products = sum(p.numel() for key, p in model.named_parameters() if p.dim() == 2 and "wpe" not in key)
json.dump({"Seconds": seconds, "NaturalLogProb": total, "Peak": peak, "SharedWork": 2 * products * len(prefixes)}, sys.stdout)
