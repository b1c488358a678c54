"""Measures the ranking of doubtful labels against cleanlab, and the adding of rows against a first run."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from explore import write_texts
from planted_labels import cleanlab_doubts, swap_for_near_ones, write_rows
from product import Product
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

Comparison = tuple[str, float, float, str]


def compare_ranking(folder: Path, source: Path, threads: int) -> Comparison:
    """Both sides start from the default model's vectors in memory. The peer has a process for each thread, started."""
    original = Product(folder / "review", threads)
    original.folder.mkdir(parents=True, exist_ok=True)
    original.project.unlink(missing_ok=True)
    mentions = original.command("import", source).result["rows_with_mentions"]
    options = ("--extraction", "span" if mentions else "sentence", "--sample", 10_000)
    model = ("--embedder", "sbert", "--model", "all-MiniLM-L6-v2", "--starts", 1)
    [space] = original.command("run", *model, *options).result
    original.command("export", "--space", space["space"], "--out", original.folder / "sbert.npy")
    vectors = np.load(original.folder / "sbert.npy")
    truth = np.unique([row["label"] for row in original.command("extract", *options).result], return_inverse=True)[1]
    labels = swap_for_near_ones(vectors, truth, 0)

    product = Product(folder / "planted", threads)
    rows, array = write_rows(product.folder, vectors, labels)
    product.project.unlink(missing_ok=True)
    product.command("import", rows)
    product.command("import", "--sentence-vectors", array, "--name", "own", "--starts", 1)
    whole = product.command("review", "--top", len(labels))
    doubts = np.zeros(len(labels))
    doubts[[line["row"] for line in whole.result]] = [line["doubt"] for line in whole.result]
    ours, theirs = [], []
    with threadpool_limits(1):
        for _ in range(3):
            ours.append(product.stage("own/sentence", "review")["seconds"])
            began = time.perf_counter()
            peer = cleanlab_doubts(vectors, labels, 20, threads)
            theirs.append(time.perf_counter() - began)
    precisions = [average_precision_score(labels != truth, ranking) for ranking in (doubts, peer)]
    remark = f"average precision {precisions[0]:.3f} and {precisions[1]:.3f}; the whole command {whole.seconds:.2f} s"
    return f"doubtful labels, {source.parent.name}, {len(labels):,} rows", min(ours), min(theirs), remark


def compare_append(folder: Path, texts: list[str], threads: int) -> Comparison:
    """Adding a tenth more rows, with their places and topics, against `explore` on the first."""
    first = len(texts) * 10 // 11
    product = Product(folder / "append", threads)
    explored = product.command("explore", write_texts(product.folder, texts[:first]))
    added = product.command("import", write_texts(folder / "batch", texts[first:]), "--append")
    seconds = added.seconds + product.command("topics", "--space", explored.result["space"]).seconds
    return f"adding {len(texts) - first:,} rows to {first:,}", seconds, explored.seconds, "against the first run"


def compare_review(folder: Path, sources: list[Path], texts: list[str], threads: int) -> Iterator[Comparison]:
    for source in sources:
        yield compare_ranking(folder, source, threads)
    yield compare_append(folder, texts, threads)
