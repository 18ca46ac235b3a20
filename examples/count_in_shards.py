"""Splits a count among processes, as it could be among machines, and merges their checkpoints."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nqueens

N = 15
SHARDS = 3


def count_shard(shard: int, checkpoint: Path) -> None:
    nqueens.run_count(N, shard=(shard, SHARDS), checkpoint=checkpoint, threads=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(SHARDS) as pool:
        files = [Path(folder, f"shard-{shard}.ckpt") for shard in range(SHARDS)]
        list(pool.map(count_shard, range(SHARDS), files))
        print("with a shard missing, the total is", nqueens.merge(files[1:]).total)
        print("with all of them, it is", nqueens.merge(files).total)
