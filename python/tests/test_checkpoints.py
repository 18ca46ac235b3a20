import hashlib
import json
import os
import pickle
import shutil
import sys
import zlib
from pathlib import Path

import pytest
from support import DATA, TOTALS

import nqueens


def shards(*parts):
    files = [Path(f"part-{number}.ckpt") for number in range(len(parts))]
    for file, part in zip(files, parts, strict=True):
        assert nqueens.run_count(14, shard=part, checkpoint=file, label=file.stem).total is None
    return files


def falsify(file, value):
    """Gives the last record another value and a checksum to match. Returns the true record."""
    header, *middle, last = Path(file).read_text().splitlines()
    record = json.loads(last)
    body = last.split(',"crc"')[0].replace(f'"value":"{record["value"]}"', f'"value":"{value}"')
    crc = zlib.crc32((header.split(',"crc"')[0] + body).encode())
    Path(file).write_text("\n".join([header, *middle, f'{body},"crc":"{crc:08x}"}}', ""]))
    return record


def test_resuming_warns_in_the_callers_name():
    [file] = shards((0, 2))
    with pytest.warns(nqueens.Notice, match="resuming") as caught:
        assert nqueens.count(14, checkpoint=file) == TOTALS[14]
    assert caught[0].filename == __file__


def test_warning_needs_no_dunder_package(monkeypatch):
    [file] = shards((0, 2))
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "nqueens":
            monkeypatch.delattr(module, "__package__", raising=False)
    with pytest.warns(nqueens.Notice) as caught:
        nqueens.count(14, checkpoint=file)
    assert caught[0].filename == __file__


def test_a_symmetric_count_has_a_checkpoint():
    assert nqueens.count(12, symmetry="half-turn", checkpoint="q.ckpt") == 80
    assert nqueens.merge("q.ckpt").total == 80
    with pytest.raises(ValueError, match="half-turn"):
        nqueens.count(12, checkpoint="q.ckpt")


def test_merging_replaces_no_file_of_another_kind():
    Path("notes.txt").write_text("precious\n")
    with pytest.raises(ValueError, match="notes"):
        nqueens.merge(shards((0, 2)), output="notes.txt")
    assert Path("notes.txt").read_text() == "precious\n"


def test_a_released_checkpoint_resumes():
    shutil.copy(DATA / "checkpoint-v1-dfs.jsonl", "old.ckpt")
    with pytest.warns(nqueens.Notice, match="resuming"):
        assert nqueens.count(11, checkpoint="old.ckpt") == TOTALS[11]


def test_a_symmetric_count_is_not_taken_for_the_total():
    assert nqueens.count(14, symmetry="half-turn", checkpoint="half.ckpt") == 420
    assert nqueens.merge("half.ckpt").symmetry == "half-turn"
    assert nqueens.status("half.ckpt").symmetry == "half-turn"
    assert nqueens.run_count(8).symmetry is None


def test_shards_status_and_merge():
    files = shards("0/4", (range(1, 3), 4), "3..3/4")
    partial = nqueens.merge(files[:2])
    assert partial.total is None
    assert 0 < partial.partial_sum < TOTALS[14]
    assert partial.missing

    status = nqueens.status(files[:2])
    assert (status.n, status.tasks_done, status.puzzle) == (14, partial.tasks_done, False)
    assert sorted((run.label, run.shard) for run in status.runs) == [
        ("part-0", "0/4"),
        ("part-1", "1..2/4"),
    ]
    assert pickle.loads(pickle.dumps(status)) == status

    assert nqueens.merge(Path().glob("part-*"), output="all.ckpt").total == TOTALS[14]
    assert nqueens.merge("all.ckpt", unique=True).total == 45752
    assert nqueens.status("all.ckpt").fraction == 1


def test_an_estimate_only_reads_its_checkpoint():
    [file] = shards((0, 2))
    before = file.read_bytes()
    estimate = nqueens.estimate(14, checkpoint=file, threads=1)
    assert (estimate.tasks_done, estimate.threads) == (nqueens.status(file).tasks_done, 1)
    assert 0 < estimate.seconds_low <= estimate.seconds <= estimate.seconds_high
    assert nqueens.estimate(14, shard=(0, 2)).tasks == estimate.tasks_done
    assert file.read_bytes() == before


def test_verifying_names_its_checks():
    with pytest.warns(nqueens.Notice):
        assert nqueens.count(8, verify=True) == 92


def test_an_audit_is_seeded_and_announced():
    nqueens.count(14, checkpoint="q.ckpt")
    digest = hashlib.sha256(Path("q.ckpt").read_bytes()).hexdigest()
    forecasts = []
    report = nqueens.audit("q.ckpt", sample=2, seed=digest, announce=forecasts.append)
    assert report
    assert report.seed == int(digest[:16], 16)
    assert report.checked == nqueens.audit("q.ckpt", sample=2, seed=report.seed).checked
    assert [forecast.records for forecast in forecasts] == [2]


def test_a_wrong_record_is_found_and_never_added_up():
    nqueens.count(12, checkpoint="q.ckpt", label="suspect")
    record = falsify("q.ckpt", 2**100 + 8)
    report = nqueens.audit("q.ckpt", sample="all")
    assert not report
    [wrong] = report.mismatches
    assert (wrong.task, wrong.file, wrong.label) == (record["task"], "q.ckpt", "suspect")
    assert (wrong.recorded, wrong.computed) == (2**100 + 8, int(record["value"]))
    assert nqueens.audit("q.ckpt", tasks=[record["task"]]).mismatches == (wrong,)
    with pytest.raises(nqueens.VerificationError) as caught:
        nqueens.merge("q.ckpt")
    assert type(pickle.loads(pickle.dumps(caught.value))) is nqueens.VerificationError


def test_errors_name_the_file_whatever_its_encoding():
    name = os.fsdecode(b"caf\xe9.ckpt")
    assert nqueens.count(8, checkpoint=Path(name)) == 92
    assert os.listdir() == [name]
    with pytest.raises(ValueError, match="caf"):
        nqueens.count(9, checkpoint=name)
    with pytest.raises(nqueens.ResourceError, match="absent"):
        nqueens.count(8, checkpoint="absent/q.ckpt")
    with pytest.raises(FileNotFoundError):
        nqueens.merge([name, "absent.ckpt"])
