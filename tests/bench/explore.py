"""The parts that measure `explore`: against BERTopic's steps, and as the rows grow."""

import csv
import random
from pathlib import Path

from peer_topics import named_topics
from product import BUILD, Product

MODEL = BUILD / "share/phrasescope/models/all-MiniLM-L6-v2"


def write_texts(folder: Path, texts: list[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "bench.phrasescope").unlink(missing_ok=True)
    with (folder / "texts.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts)])
    return folder / "texts.csv"


def read_texts(file: Path) -> list[str]:
    with file.open(newline="", encoding="utf-8") as lines:
        return [row["text"] for row in csv.DictReader(lines)]


def compare_explore(folder: Path, texts: list[str], threads: int) -> tuple[float, float, str]:
    """The seconds of each side from the file to named topics, without numba's compiling, and a remark."""
    file = write_texts(folder / "explore", texts)
    ours = Product(file.parent, threads).command("explore", file)
    names, steps = named_topics(file, str(MODEL), threads)
    remark = f"{ours.result['topics']} and {len(names)} topics; the peer's steps: "
    remark += ", ".join(f"{step} {seconds:.1f} s" for step, seconds in steps.items())
    return ours.seconds, steps["embedding"] + steps["umap once compiled"] + steps["topics"], remark


def grow(texts: list[str], rows: int, chance: random.Random) -> list[str]:
    """A row is one of the texts, with two words of another to make it distinct."""
    return [" ".join([chance.choice(texts), *chance.choice(texts).split()[-2:]]) for _ in range(rows)]


def measure_growth(folder: Path, texts: list[str], rows: int, threads: int) -> None:
    """On a tenth of the rows and on all."""
    chance = random.Random(0)
    for count in (rows // 10, rows):
        file = write_texts(folder / f"explore-{count}", grow(texts, count, chance))
        product = Product(file.parent, threads)
        whole = product.command("explore", file)
        # With another seed the vectors are the stored ones, and the map and the topics are found again.
        method = whole.result["space"].removesuffix("/sentence") + ":seed=1"
        product.command("run", "--embedder", method, "--extraction", "sentence")
        topics = product.command("topics", "--space", f"{method}/sentence")
        print(
            f"explore, {count:,} rows: {whole.seconds:.1f} s, {whole.gigabytes:.2f} GB; "
            f"the map and {len(topics.result)} named topics alone: {topics.seconds:.1f} s",
            flush=True,
        )
