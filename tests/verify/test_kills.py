"""A killed study keeps what it finished, and goes on to the results of an unbroken one."""

import random
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

KILLS = 20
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
        before=before,
        arguments=arguments,
        reported=reported,
        results=results(unbroken),
        spaces=stored_spaces(unbroken),
    )


def start_run(project, study):
    command = project.command("run", *study.arguments)
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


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
        assert process.returncode in (0, -signal.SIGKILL)
        survivors.append(recover(project, study))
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
