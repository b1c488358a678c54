"""Measures the product against Python peers, in one run and on the same threads. See docs/performance.md."""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import explore
import numpy as np
import peer_baselines
import peer_classifiers
import peer_kernels
import peer_layouts
import python_package
from classifier_tasks import write_tasks
from hub import HubOutOfReach, download_model
from peer_study import read_table, run_study
from product import Product, run
from program import PROGRAM
from ranks import compare_ranks
from review import compare_review
from threadpoolctl import threadpool_info, threadpool_limits
from transformer_speed import compare_context, compare_precisions
from workload import GENERATED, Workload, from_real_data, from_script
from workload_files import PAPER_ROWS, ROWS_FILE, VECTORS_FILE, read_rows

PARTS = (
    "peers",
    "map",
    "memory",
    "baselines",
    "classifiers",
    "review",
    "neural",
    "context",
    "layouts",
    "ranks",
    "cancel",
    "tenfold",
    "paper",
    "explore",
    "explore-growth",
    "explore-python",
)
SPACES = [f"{method}/{extraction}" for extraction in ("sentence", "span") for method in ("mean", "dct", "gem")]
# The paper's graph, and the space whose distances are most alike, which is the hardest to filter or to bound.
SINGLE_SPACES = ("gem/span", "mean/sentence")

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def report(work: str, ours: float, peer: float, remark: str = "", unit: str = "s") -> None:
    print(f"{work:44} {ours:8.2f} {unit:2} against {peer:8.2f} {unit:2} {peer / ours:6.1f}x  {remark}", flush=True)


def skip(part: str, reason: str) -> None:
    print(f"{part}: skipped, because {reason}", flush=True)


def compare_with_peers(product: Product, study_seconds: float) -> None:
    peak = peer_kernels.peak_gflops()
    kernels = {library.get("architecture") for library in threadpool_info()} - {None}
    print(f"float32 matrix-product peak: {peak:.0f} GFLOP/s; OpenBLAS kernels: {', '.join(sorted(kernels))}")
    peer, seconds = timed(lambda: run_study(product.folder, product.threads))
    report("study, from files to stored scores", study_seconds, seconds)

    product.command("export", "--space", "gem/sentence", "--out", product.folder / "gem.npy")
    ours, theirs = np.load(product.folder / "gem.npy"), peer["gem/sentence"].vectors
    difference = f"vectors differ by {np.linalg.norm(ours - theirs) / np.linalg.norm(ours):.0e}"
    report(
        "GEM on sentences",
        product.stage("gem/sentence", "embed")["seconds"],
        peer["gem/sentence"].embed_seconds,
        difference,
    )

    kmeans = {space: product.stage(space, "kmeans") for space in SPACES}
    for space, own in kmeans.items():
        excess = f"inertia {own['inertia'] / peer[space].scores['inertia'] - 1:+.2%}"
        report(f"k-means, scikit-learn, {space}", own["seconds"], peer[space].kmeans_seconds, excess)
    total = sum(own["seconds"] for own in kmeans.values())
    report("k-means, scikit-learn, all six", total, sum(space.kmeans_seconds for space in peer.values()))

    for space in SINGLE_SPACES:
        vectors = peer[space].vectors
        inertia, seconds = timed(partial(peer_kernels.faiss_kmeans, vectors, peer[space].clusters))
        report(
            f"k-means, faiss, {space}",
            kmeans[space]["seconds"],
            seconds,
            f"inertia {kmeans[space]['inertia'] / inertia - 1:+.2%}",
        )
        graph = product.stage(space, "graph")
        edges, seconds = timed(partial(peer_kernels.count_edges, vectors, graph["threshold"]))
        share = len(vectors) ** 2 * vectors.shape[1] / graph["seconds"] / 1e9 / peak
        remark = f"{graph['edges']:,} edges, the peer {edges:,}; all pairs' products would need {share:.0%} of the peak"
        report(f"edges, degrees, components, {space}", graph["seconds"], seconds, remark)
        report(f"whole network analysis, {space}", graph["whole_seconds"], seconds)


def compare_baselines(product: Product) -> None:
    """Each side embeds the distinct sentences, three times; the median counts."""
    texts = [row["text"] for row in product.command("extract", "--extraction", "sentence", "--distinct").result]
    index, table = read_table(product.folder / VECTORS_FILE)
    options = ("--extraction", "sentence", "--distinct", "--tokenizer", "whitespace", "--k", 2, "--starts", 1)
    for name, peer in {"sif": peer_baselines.sif, "s3e": peer_baselines.s3e}.items():
        [space] = product.command("run", "--embedder", name, *options).result
        ours, theirs = [], []
        for _ in range(3):
            ours.append(product.stage(space["space"], "embed")["seconds"])
            vectors, seconds = timed(partial(peer, texts, index, table))
            theirs.append(seconds)
        product.command("export", "--space", space["space"], "--out", product.folder / "baseline.npy")
        # The two find different semantic groups, so only the weighted means can agree.
        own, other = (both[:, : table.shape[1]] for both in (np.load(product.folder / "baseline.npy"), vectors))
        remark = (
            f"{len(texts):,} sentences; the means differ by {np.linalg.norm(own - other) / np.linalg.norm(own):.0e}"
        )
        report(f"{name}, fitting included", float(np.median(ours)), float(np.median(theirs)), remark)


def compare_classifiers(product: Product, senteval: Path) -> None:
    """On the means of the workload's word vectors. The product's time includes reading them and the task."""
    index, table = read_table(product.folder / VECTORS_FILE)
    exchange = product.folder / "exchange"
    ours = theirs = 0.0
    for task in peer_classifiers.CLASSIFICATION:
        command = (PROGRAM, "evaluate", "--data", senteval, "--task", task, "--json")
        run(*command, "--write-texts", exchange)
        vectors = peer_classifiers.embed_file(exchange, task, index, table)
        own = run(*command, "--embedder", "features", "--sentence-vectors", exchange, "--threads", product.threads)
        score, seconds = peer_classifiers.classify(senteval, task, vectors, product.threads)
        report(f"classifier, {task}", own.seconds, seconds, f"accuracy {own.result[0]['score']:.2f} and {score:.2f}")
        ours, theirs = ours + own.seconds, theirs + seconds
    report("classifiers, all eight tasks", ours, theirs)


def measure_classifiers(product: Product, workload: Workload, senteval: Path | None) -> None:
    if senteval is None:
        print("classifiers: on tasks made from the workload's rows; --senteval takes the real tasks", flush=True)
        write_tasks(product.folder / "tasks", list(read_rows(product.folder)))
        compare_classifiers(product, product.folder / "tasks")
    elif not senteval.is_dir():
        skip("classifiers", f"there is no folder {senteval}")
    elif workload == GENERATED:
        skip("classifiers", "the generated word vectors lack SentEval's words; add --data, or leave out --senteval")
    else:
        print(f"classifiers: on SentEval's tasks in {senteval}", flush=True)
        compare_classifiers(product, senteval)


def compare_transformers(product: Product, model: str, count: int) -> None:
    try:
        folder = str(download_model(model))
    except HubOutOfReach as error:
        skip("neural", str(error))
        return
    for comparison in compare_precisions(product, folder, model.split("/")[-1], count):
        report(*comparison)


def compare_layouts(product: Product) -> None:
    """The product's time is a whole command's, embedding included. scikit-learn's t-SNE is too slow for all rows."""
    for layout, peer, sample in (("umap", peer_layouts.umap, 0), ("tsne", peer_layouts.tsne, 10_000)):
        options = ("--embedder", "mean", "--extraction", "sentence", "--tokenizer", "whitespace", "--sample", sample)
        [space] = product.command("run", *options).result
        out = ("--space", space["space"], "--out", product.folder / "layout.npy")
        product.command("export", *out)
        vectors = np.load(product.folder / "layout.npy")
        seconds = product.command("export", *out, "--what", "coordinates", "--layout", layout).seconds
        ours = peer_layouts.trustworthiness(vectors, np.load(product.folder / "layout.npy"))
        places, peer_seconds = peer(vectors, product.threads)
        remark = f"trustworthiness {ours:.4f}, the peer {peer_layouts.trustworthiness(vectors, places):.4f}"
        distinct = len(np.unique(vectors @ np.random.default_rng(0).normal(size=vectors.shape[1])))
        report(f"{layout}, {len(vectors):,} rows, {distinct:,} distinct", seconds, peer_seconds, remark)


def measure_graph(product: Product, space: str, *options: object) -> None:
    graph = product.command("graph", "--space", space, *options)
    left_out = "; paths and PageRank left out" if "left out" in graph.messages else ""
    what = " ".join(str(word) for word in ("graph", space, *options))
    print(
        f"{what}: {graph.result['edges']:,} edges, {graph.seconds:.1f} s, {graph.gigabytes:.2f} GB{left_out}",
        flush=True,
    )


def measure_study(product: Product, extractions: str) -> float:
    study = product.study(extractions)
    size = f"{len(study.result)} spaces of {study.result[0]['rows']:,} rows"
    print(f"study, {size}: {study.seconds:.1f} s, {study.gigabytes:.2f} GB", flush=True)
    return study.seconds


def measure_map(product: Product, rows: int) -> None:
    for points in (rows, 1_000_000):
        frame = product.redraw("mean/span", points)
        report(f"pan against a bare map, {points:,}", frame["pan_ms"], frame["bare_ms"], unit="ms")
        for work in ("pan", "zoom", "brush", "hover", "lasso", "search"):
            remark = f"{frame['found']:,} found" if work == "search" else ""
            report(f"{work}, {points:,} points", frame[f"{work}_ms"], frame["vtk_ms"], remark, "ms")


def measure_tenfold(workload: Workload, folder: Path, rows: int, threads: int) -> None:
    larger = Product(folder / str(10 * rows), threads)
    available = workload.write(larger.folder, 10 * rows)
    if available < 10 * rows:
        skip("tenfold", f"it needs {10 * rows:,} rows, and the workload has {available:,}")
        return
    measure_study(larger, "sentence,span")
    measure_graph(larger, "gem/span", "--quantile", 0.0167)


def measure_explore(arguments: argparse.Namespace, folder: Path, product: Product) -> None:
    if not explore.MODEL.is_dir():
        skip("explore and review", "the default model could not be downloaded")
        return
    if arguments.texts:
        texts = explore.read_texts(arguments.texts)
    else:
        product.command("import", product.folder / ROWS_FILE)
        spans = product.command("extract", "--extraction", "span", "--distinct", "--sample", 10_003).result
        texts = [row["text"] for row in spans]
    if "explore-growth" in arguments.parts:
        explore.measure_growth(folder, texts, arguments.rows, arguments.threads)
    if "explore-python" in arguments.parts:
        python_package.measure_share(explore.grow(texts, arguments.rows, random.Random(0)), arguments.threads)
    if "review" in arguments.parts:
        sources = arguments.labelled or [product.folder / ROWS_FILE]
        for comparison in compare_review(folder, sources, texts, arguments.threads):
            report(*comparison)
    if "explore" in arguments.parts:
        report(f"explore, {len(texts):,} rows", *explore.compare_explore(folder, texts, arguments.threads))


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text)


def parse_arguments() -> tuple[argparse.Namespace, Workload]:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "script",
        type=existing,
        nargs="?",
        help="a script that takes OUT_DIR --rows N, and writes rows.json and vectors.txt (default: generator.py)",
    )
    source.add_argument("--data", type=existing, nargs="+", help="a real dataset with labels and mentions")
    parser.add_argument("--vectors", type=existing, help="word vectors for --data, as a text file that may be gzipped")
    parser.add_argument("--rows", type=int, default=PAPER_ROWS, help="the size of the workload (default: the paper's)")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: one for each core")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:6], help="default: the first six")
    parser.add_argument("--senteval", type=Path, help="SentEval's downstream folder, for the classifiers")
    parser.add_argument("--texts", type=existing, help="a CSV file with a `text` column, for explore and review")
    parser.add_argument("--labelled", type=existing, nargs="+", help="datasets with labels, for review")
    parser.add_argument("--folder", type=Path, help="keep the workloads here, to use again")
    arguments = parser.parse_args()
    if bool(arguments.data) != bool(arguments.vectors):
        parser.error("--data and --vectors must be given together")
    if arguments.data:
        return arguments, from_real_data(arguments.data, arguments.vectors)
    return arguments, from_script(arguments.script) if arguments.script else GENERATED


def main() -> None:
    arguments, workload = parse_arguments()
    with tempfile.TemporaryDirectory() as temporary, threadpool_limits(arguments.threads):
        folder = arguments.folder or Path(temporary)
        product = Product(folder / str(arguments.rows), arguments.threads)
        rows = workload.write(product.folder, arguments.rows)
        print(f"workload: {rows:,} rows, {workload.description}; threads: {arguments.threads}", flush=True)
        if "paper" in arguments.parts:
            measure_study(product, "all")
        on_explore = {part for part in arguments.parts if part.startswith(("explore", "review"))}
        if on_explore:
            measure_explore(arguments, folder, product)
        if on_explore == set(arguments.parts):
            return
        seconds = measure_study(product, "sentence,span")
        if "memory" in arguments.parts:
            measure_graph(product, "gem/span", "--quantile", 0.0167)
            measure_graph(product, "gem/span")
            measure_graph(product, "dct/sentence", "--quantile", 0.6)
        if "context" in arguments.parts:
            for comparison in compare_context(product, 5000):
                report(*comparison)
        if "ranks" in arguments.parts:
            compare_ranks(product)
        if "cancel" in arguments.parts:
            print(f"slowest stop after a cancel, in seconds: {product.stage('gem/span', 'cancel')}", flush=True)
        if "tenfold" in arguments.parts:
            measure_tenfold(workload, folder, rows, arguments.threads)
        if "map" in arguments.parts:
            measure_map(product, rows)
        if "baselines" in arguments.parts:
            compare_baselines(product)
        if "classifiers" in arguments.parts:
            measure_classifiers(product, workload, arguments.senteval)
        if "neural" in arguments.parts:
            compare_transformers(product, "sentence-transformers/all-MiniLM-L6-v2", 4000)
            compare_transformers(product, "sentence-transformers/bert-base-nli-mean-tokens", 600)
        if "layouts" in arguments.parts:
            compare_layouts(product)
        if "peers" in arguments.parts:
            compare_with_peers(product, seconds)


if __name__ == "__main__":
    main()
