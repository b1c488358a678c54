"""The part of a row that is embedded, by default and under the `paper` profile."""

import re
import unicodedata
from collections import Counter
from functools import cache
from typing import TypedDict

from reference_corpus import Row

Range = tuple[int, int]

FOLDED = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
# The letters that have no decomposition into ASCII.
TRANSLITERATED = str.maketrans({"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"})
INSIDE_WORD = re.compile(r"(?<=\w)(?=\w)")


class Extracted(TypedDict):
    row: int
    label: str
    text: str


def names(paper: bool) -> list[str]:
    widths = [*range(1, 11), 15, 20] if paper else range(1, 21)
    return ["sentence", "span", *(f"{kind}{j}" for kind in ("spanBA", "surroundings") for j in widths)]


def clean(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def clean_paper(text: str) -> str:
    text = text.replace("''", '"').replace("\r", "").replace("\n", "").replace('" ', '"')
    text = re.sub(r"\s+([?.,!':;])", r"\1", text)
    decomposed = unicodedata.normalize("NFKD", text.translate(TRANSLITERATED))
    text = "".join(character for character in decomposed if not unicodedata.combining(character))
    assert text.isascii(), f"no transliteration for {text!r}"
    return text


def occurrences(text: str, mention: str) -> list[Range]:
    text, mention = text.translate(FOLDED), mention.translate(FOLDED)
    found = []
    start = text.find(mention)
    while start >= 0:
        end = start + len(mention)
        if INSIDE_WORD.match(text, start) or INSIDE_WORD.match(text, end):
            start = text.find(mention, start + 1)
        else:
            found.append((start, end))
            start = text.find(mention, end)
    return found


def occurrences_paper(text: str, mention: str) -> list[Range]:
    pattern = r"\b" + ".".join(map(re.escape, mention.split("."))) + r"\b"
    return [match.span() for match in re.finditer(pattern, text)]


def closest(pairs: list[tuple[Range, Range]]) -> tuple[Range, Range]:
    """The pair whose starts are nearest, in text order. Ties go to the first listed."""
    a, b = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]))
    return min(a, b), max(a, b)


@cache
def locate(text: str, head: str, tail: str) -> tuple[Range, Range] | None:
    pairs = [(a, b) for a in occurrences(text, head) for b in occurrences(text, tail)]
    apart = [(a, b) for a, b in pairs if a[1] <= b[0] or b[1] <= a[0]]
    return closest(apart or pairs) if pairs else None


@cache
def locate_paper(text: str, head: str, tail: str) -> Range | None:
    heads, tails = occurrences_paper(text, head), occurrences_paper(text, tail)
    if not heads or not tails:
        return None
    pairs = [(a, b) for a in heads for b in tails if a[0] != b[0]]
    if not pairs:
        return heads[0]
    first, second = closest(pairs)
    return first[0], second[1]


def widen(text: str, start: int, end: int, j: int, inner: list[str]) -> str:
    return " ".join([*text[:start].split()[-j:], *inner, *text[end:].split()[:j]])


def extract(row: Row, kind: str, j: int) -> str | None:
    text = clean(row.text)
    if kind == "sentence":
        return text
    located = locate(text, row.head, row.tail)
    if located is None:
        return None
    (start, first_end), (second_start, second_end) = located
    end = max(first_end, second_end)
    if kind == "span":
        return text[start:end]
    middle = text[first_end:second_start].split()
    if kind == "spanBA" or len(middle) <= 2 * j:
        return widen(text, start, end, j, [text[start:end]])
    return widen(text, start, end, j, [text[start:first_end], *middle[:j], *middle[-j:], text[second_start:end]])


def extract_paper(row: Row, kind: str, j: int) -> str | None:
    text = clean_paper(row.text)
    if kind == "sentence":
        return text
    located = locate_paper(text, row.head, row.tail)
    if located is None:
        return None if kind == "surroundings" else ""
    start, end = located
    if kind == "span":
        return text[start:end]
    if kind == "spanBA":
        return widen(text, start, end, j, [text[start:end]])
    words = text[start:end].split()
    if len(words) <= 2 * j + 2:
        return None
    return widen(text, start, end, j, [*words[: j + 1], *words[-j - 1 :]])


def extract_all(rows: list[Row], name: str, paper: bool = False) -> list[Extracted]:
    kind = name.rstrip("0123456789")
    j = int(name.removeprefix(kind) or 0)
    texts = ((extract_paper if paper else extract)(row, kind, j) for row in rows)
    return [
        {"row": row.number, "label": row.label, "text": text}
        for row, text in zip(rows, texts, strict=True)
        if text is not None
    ]


def distinct(rows: list[Extracted]) -> list[Extracted]:
    """The first row of each text, with that text's commonest label. Ties go to the label met first."""
    groups: dict[str, list[Extracted]] = {}
    for row in rows:
        groups.setdefault(row["text"], []).append(row)
    return [
        {"row": group[0]["row"], "label": Counter(row["label"] for row in group).most_common(1)[0][0], "text": text}
        for text, group in groups.items()
    ]
