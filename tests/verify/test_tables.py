"""The tables of a paper on real data: their numbers against numpy and scipy, and their LaTeX on two-column pages."""

import csv
import re
import shutil
import subprocess

import numpy as np
import pytest
import reference_graph
from program import Project
from reference_corpus import read_labelled_rows
from reference_extraction import extract_all
from scipy import stats

# ACL's own style is not in TeX Live. This has its page, its columns and its sizes of type.
ACL = r"""\documentclass[11pt,twocolumn]{article}
\usepackage[a4paper,margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{times}
\usepackage[T1]{fontenc}
\usepackage[font=small]{caption}"""
VENUES = {"ieee": (r"\documentclass[conference]{IEEEtran}", []), "acl": (ACL, ["--caption-below"])}
GRAPHS = ["--space", "gem/sentence", "--space", "gem/span", "--quantile", 0.0167]
PROSE = "These words stand for the text of a paper, and show the width of its columns. " * 12 + "\n\n"


@pytest.fixture(scope="module")
def study(pooled, small_glove, tmp_path_factory):
    project = pooled.copy(tmp_path_factory.mktemp("tables") / "tables.phrasescope")
    project.run("mean,dct,gem", "sentence,span,spanBA1,surroundings1", "--vectors", small_glove, "--starts", 1)
    return project


@pytest.fixture(params=VENUES)
def venue(request):
    if not shutil.which("pdflatex") or not shutil.which("pdftotext"):
        pytest.skip("pdflatex or pdftotext is absent")
    for file in ["IEEEtran.cls", "booktabs.sty", "caption.sty", "ptmr8t.tfm"]:
        if subprocess.run(["kpsewhich", file], capture_output=True).returncode != 0:
            pytest.skip(f"LaTeX lacks {file}")
    return VENUES[request.param]


def typeset(project, tables, venue, folder):
    """The text of a paper that has these tables, which must compile and stay within its columns and pages."""
    preamble, flags = venue
    for name, command in tables.items():
        project.call(*command, "--out", folder / f"{name}.tex", *flags)
    body = "".join(f"\\input{{{file.name}}}\n{PROSE * 2}" for file in sorted(folder.glob("*.tex")))
    (folder / "paper.tex").write_text(
        f"{preamble}\n\\usepackage{{booktabs,graphicx}}\n\\begin{{document}}\n{PROSE}{body}\\end{{document}}\n"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1", timeout=300)
    assert done.returncode == 0, done.stdout[-2000:]
    assert re.findall(r"Overfull \\hbox.*|.*Float too large.*", done.stdout) == []
    return subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder, encoding="utf-8")


def test_every_table_fits_its_page(study, venue, tmp_path):
    tables = {kind: ["table", kind] for kind in ["grid", "scores", "best", "agreement", "lengths", "extractions"]}
    tables |= {kind: ["table", kind, *GRAPHS] for kind in ["networks", "degrees", "hubs", "components"]}
    tables |= {kind: ["table", kind, "--space", "mean/span"] for kind in ["clusters", "cluster-scores"]}
    tables |= {"labels": ["labels", "--across", "--measure", "in_best_cluster"], "outliers": ["outliers"]}
    text = typeset(study, tables, venue, tmp_path)
    for space in study.call("results"):
        assert f"{space['adjusted_mutual_info']:.3f}" in text
    assert "mean/span" not in text
    assert "/location/" not in text


def test_figures_fit_their_page_with_their_captions(study, venue, tmp_path):
    name = "acl" if venue[1] else "ieee"
    figures = {
        "bars_1": ["figure", "bars", "--preset", f"{name}-1", "--title", "50% & $x_1 #2 {a}"],
        "hubs": ["figure", "hubs", "--preset", f"{name}-2"],
    }
    text = " ".join(typeset(study, figures, (venue[0], []), tmp_path).split())
    assert "50% & $x" in text and "1.67% quantile" in text


def test_benchmarks_fit_their_page(small_glove, venue, tmp_path):
    data = small_glove.parents[1] / "senteval/downstream"
    if not data.exists():
        pytest.skip(f"{data} is absent")
    project = Project(tmp_path / "benchmarks.phrasescope")
    tasks = "sts12,sts13,sts14,sts15,sts16,cr,trec"
    project.call("evaluate", "--embedder", "mean,sif,s3e", "--data", data, "--task", tasks, "--vectors", small_glove)
    tables = {"benchmarks": ["table", "benchmarks", "--published"], "timings": ["table", "timings"]}
    assert "179.27" in typeset(project, tables, venue, tmp_path)


def test_a_users_text_stays_text(venue, tmp_path):
    labels = [r"\textbf{a}", "50% & $x_1$ #{", "[b] *~^", "W" * 90, "café"]
    with (tmp_path / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[f"w{i % 7} w{i % 11} {labels[i % 5]} " * (1 + i % 30), labels[i % 5]] for i in range(200)]
        csv.writer(file).writerows([["text", "label"], *rows])
    project = Project(tmp_path / "own.phrasescope")
    project.call("import", tmp_path / "rows.csv")
    project.run("mean", "sentence")
    text = typeset(project, {"clusters": ["table", "clusters"], "rows": ["outliers", "--top", 200]}, venue, tmp_path)
    assert r"\textbf{a}" in text
    assert "50% & $x" in text


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_lengths(pooled, pooled_file, profile):
    rows = read_labelled_rows(pooled_file)
    lines = pooled.call("table", "lengths", "--profile", profile)
    assert [line["extraction"] for line in lines] == ["sentence", "span"]
    for line in lines:
        words = np.array(
            [len(row["text"].split()) for row in extract_all(rows, line["extraction"], profile == "paper")]
        )
        assert [line[name] for name in ["rows", "shortest", "median", "longest", "mean", "deviation"]] == pytest.approx(
            [
                len(words),
                words.min(),
                np.quantile(words, 0.5, method="higher"),
                words.max(),
                words.mean(),
                words.std(ddof=1),
            ]
        )


def test_agreement(study):
    spaces = study.call("results")
    lines = study.call("table", "agreement")
    names = list(lines[0])[1:]
    expected = stats.spearmanr([[space[name] for name in names] for space in spaces]).statistic
    assert np.array([[line[name] for name in names] for line in lines]) == pytest.approx(expected)


def test_best_extractions(study):
    spaces = study.call("results")
    lines = study.call("table", "best", "--score", "homogeneity")
    assert [line["method"] for line in lines] == ["mean:starts=1", "dct:starts=1", "gem:starts=1"]
    for line in lines:
        own = {s["extraction"]: s["homogeneity"] for s in spaces if s["space"].startswith(line["method"] + "/")}
        assert [line["extraction"], line["next"]] == sorted(own, key=lambda name: -own[name])[:2]
        assert line["gain"] == pytest.approx(max(own.values()) - own["sentence"])


def test_vertices_above_a_degree(cotype, small_glove, tmp_path):
    project = cotype.copy(tmp_path / "degrees.phrasescope")
    project.run("mean", "span", "--vectors", small_glove)
    degrees = reference_graph.adjacency(reference_graph.pair_distances(project.vectors("mean/span")), 2.5).sum(axis=0)
    lines = project.call("table", "degrees", "--threshold", 2.5)
    assert lines[-1]["degree"] == degrees.max() > 10
    assert [line["mean/span"] for line in lines] == [np.sum(degrees >= line["degree"]) for line in lines]
