"""A killed or starved import or study keeps what it finished, and goes on to the results of an unbroken one."""

import random
import re
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from program import Project

KILLS = 60
KILLS_OF_IMPORT = 40
KILLS_WHILE_WRITING = 5


def commits(project):
    """SQLite's change counter, read without taking a lock."""
    with project.path.open("rb") as file:
        return int.from_bytes(file.read(28)[24:], "big")


def stored_spaces(project):
    return project.query(
        "SELECT spaces.id, spaces.key, clusters, x, y FROM spaces"
        " LEFT JOIN clusterings ON clusterings.key = clustering"
        " LEFT JOIN projections ON projections.key = projection ORDER BY spaces.id"
    )


@pytest.fixture(scope="module")
def study(cotype, small_glove, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kills")
    # The earlier space has learned vectors, so a kill can also fall while GloVe's are being stored.
    before = cotype.copy(folder / "before.phrasescope")
    before.run("mean", "surroundings1")
    arguments = ["--embedder", "mean,dct,gem", "--extraction", "sentence,span,spanBA1..3", "--vectors", small_glove]
    unbroken = before.copy(folder / "unbroken.phrasescope")
    start = time.monotonic()
    reported = unbroken.call("run", *arguments)
    return SimpleNamespace(
        seconds=time.monotonic() - start,
        commits=commits(unbroken) - commits(before),
        size=unbroken.path.stat().st_size,
        before=before,
        arguments=arguments,
        reported=reported,
        results=results(unbroken),
        spaces=stored_spaces(unbroken),
    )


def start_run(project, study):
    command = project.command("run", *study.arguments)
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def reported_done(messages):
    """Each space is announced as it starts, when those before it are done."""
    return max((int(number) - 1 for number in re.findall(r"\((\d+) of \d+\)", messages)), default=0)


def wait_for_share(process, project, study, share):
    """Counts commits and not only seconds, so that the kills spread over the study however busy the machine is."""
    whole, part = divmod(share * study.commits, 1)
    target = commits(study.before) + whole
    while process.poll() is None and commits(project) < target:
        time.sleep(0.001)
    time.sleep(part * study.seconds / study.commits)


def journal(project):
    return Path(f"{project.path}-journal")


def results(project):
    """Without the spaces' names, which depend on what else the project holds."""
    return {(space["embedder"], space["extraction"]): space | {"space": None} for space in project.call("results")}


def recover(project, study):
    """Checks a killed project and finishes its study. Returns the number of spaces that had survived."""
    # The program opens the file first, so that it is the one to meet any journal.
    kept = results(project)
    assert project.query("PRAGMA integrity_check") == [("ok",)]
    assert project.query("PRAGMA foreign_key_check") == []
    assert project.query("SELECT * FROM dataset_rows") == study.before.query("SELECT * FROM dataset_rows")
    assert ("mean", "surroundings1") in kept, "the earlier space is lost"
    assert kept == {space: study.results[space] for space in kept}
    assert stored_spaces(project) == study.spaces[: len(kept)]

    assert project.call("run", *study.arguments) == study.reported
    assert stored_spaces(project) == study.spaces
    assert not journal(project).exists()
    return len(kept)


def test_kills_at_random_moments(study, tmp_path):
    moments = random.Random(0)
    survivors = []
    for kill in range(KILLS):
        project = study.before.copy(tmp_path / f"{kill}.phrasescope")
        with start_run(project, study) as process:
            wait_for_share(process, project, study, (kill + moments.random()) / KILLS)
            process.kill()
            messages = process.stderr.read()
        assert process.returncode in (0, -signal.SIGKILL)
        survivors.append(recover(project, study))
        assert survivors[-1] >= 1 + reported_done(messages)
    print(f"spaces that survived: {survivors}")
    assert len({count for count in survivors if 1 < count < len(study.spaces)}) >= 3, "too few kills fell mid-study"


def test_kills_while_writing(study, tmp_path):
    """Transactions are short, so random moments may miss them all. These kills wait for a journal."""
    interrupted = 0
    for kill in range(KILLS_WHILE_WRITING):
        project = study.before.copy(tmp_path / f"{kill}.phrasescope")
        with start_run(project, study) as process:
            wait_for_share(process, project, study, kill / KILLS_WHILE_WRITING)
            while process.poll() is None and not journal(project).exists():
                pass
            process.kill()
        interrupted += journal(project).exists()
        recover(project, study)
    print(f"transactions interrupted: {interrupted}")
    assert interrupted > 0


def tables(project):
    return [project.query(f"SELECT * FROM {table}") for table in ("datasets", "dataset_rows", "dataset_cells")]


def test_kills_of_import(pooled_file, cotype, small_glove, tmp_path):
    """Into a new project, and into one that has a dataset. Reading changes nothing, so most kills come after it."""
    moments = random.Random(0)
    outcomes = []
    for existing in (False, True):
        unbroken = tmp_path / f"unbroken-{existing}"
        unbroken = cotype.copy(unbroken) if existing else Project(unbroken)
        start = time.monotonic()
        unbroken.call("import", pooled_file)
        seconds = time.monotonic() - start
        expected = tables(unbroken)
        study = ("mean", "span", "--dataset", "nyt-pooled", "--vectors", small_glove, "--sample", 500)
        scores = unbroken.run(*study)
        for kill in range(KILLS_OF_IMPORT // 2):
            path = tmp_path / f"{kill}-{existing}"
            project = cotype.copy(path) if existing else Project(path)
            command = project.command("import", pooled_file)
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                time.sleep(seconds * 1.05 * moments.random() ** 0.4)
                process.kill()
                reported = process.stdout.read() != b""
            outcomes.append("writing" if journal(project).exists() else "done" if reported else "reading")
            assert path.exists() or not reported
            if path.exists():
                stored = project.call("info")["rows"] - (3880 if existing else 0)
                assert project.query("PRAGMA integrity_check") == [("ok",)]
                assert stored == 27028 or (stored == 0 and not reported)
            project.call("import", pooled_file)
            assert tables(project) == expected
            assert project.run(*study) == scores
    print({outcome: outcomes.count(outcome) for outcome in set(outcomes)})
    assert outcomes.count("writing") >= 3, "too few kills fell inside the transaction"


@pytest.fixture(params=["size limit", "small disk"])
def starve(request, tmp_path):
    """A function that runs a command with so many bytes of room, and the folder that this holds for."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mounted = request.param == "small disk"
    if mounted and subprocess.run(["mount", "-t", "tmpfs", "none", folder], capture_output=True).returncode != 0:
        pytest.skip("a small disk cannot be mounted here")

    def run(project, command, room):
        size = project.path.stat().st_size + room
        if not mounted:
            size = size if command[1] in ("run", "import") else room  # the limit is on each file
            return subprocess.run(["prlimit", f"--fsize={size}", *command], capture_output=True, text=True)
        subprocess.run(["mount", "-o", f"remount,size={size}", folder], check=True)
        done = subprocess.run(command, capture_output=True, text=True)
        subprocess.run(["mount", "-o", "remount,size=500m", folder], check=True)
        return done

    yield run, folder
    if mounted:
        subprocess.run(["umount", folder], check=True)


def test_a_full_disk(study, starve, pooled_file):
    run, folder = starve
    growth = study.size - study.before.path.stat().st_size
    survivors = []
    for room in (0, growth // 2, growth - 100_000, growth - 60_000, growth - 20_000):
        project = study.before.copy(folder / "p.phrasescope")
        done = run(project, project.command("run", *study.arguments), room)
        assert done.returncode == 1 and "p.phrasescope: the disk" in done.stderr and "full" in done.stderr
        survivors.append(recover(project, study))
        assert survivors[-1] == 1 + reported_done(done.stderr)
    assert len(set(survivors)) >= 3, "the disk never filled mid-study"

    whole = results(project)
    out = folder / "out"
    for command in (
        project.command("import", pooled_file),
        project.command("export", "--space", "dct/span", "--out", out.with_suffix(".csv")),
        project.command("save-as", out),
    ):
        done = run(project, command, 50_000)
        assert done.returncode == 1, done.stderr
        assert results(project) == whole
        assert [path.name for path in folder.iterdir()] == ["p.phrasescope"]
