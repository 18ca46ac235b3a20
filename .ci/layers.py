"""Checks what the C++ files given include: each folder's layer, and that there are no cycles.

usage: layers.py FILE...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^#\s*include ["<](.*)[">]', re.MULTILINE)

# Our folders and the libraries, as an #include names them. Anything else is the system's.
LIBRARIES = ["hwy/", "oneapi/", "tbb/", "nlohmann/", "zlib.h", "fmt/", "CLI/", "unicode/", "mpi.h"]
FOLDERS = ["core/", "parallel/", "formats/", "text/", "bench/", "cli/", "python/", "tests/"]

BELOW_PARALLEL = ["core/", "hwy/"]
BELOW_BENCH = [*BELOW_PARALLEL, "parallel/", "oneapi/", "nlohmann/"]

# What each folder may include, beside itself and the public headers.
MAY_USE = {
    "include": [],
    "examples": [],
    "core": ["hwy/"],
    "parallel": [*BELOW_BENCH, "zlib.h", "mpi.h"],
    "parallel/checkpoint": ["core/", "nlohmann/", "zlib.h"],
    "formats": ["unicode/", "nlohmann/"],
    "text": ["fmt/", "nlohmann/", "unicode/"],
    "bench": [*BELOW_BENCH, "text/", "fmt/", "unicode/"],
    "cli": [*BELOW_BENCH, "text/", "bench/", "fmt/", "CLI/"],
    "python": [],
    "tests": [*FOLDERS, *LIBRARIES],
}

# The program shows that the public headers are enough for all that it does. Only measuring the
# machine and MPI need the library's insides.
MAY_SEE_INSIDE = re.compile(r"cli/(mpi/\w+|commands/(bench|compare|info))\.[ch]pp")


def includes(file: Path) -> list[str]:
    return INCLUDE.findall(file.read_text())


def own_headers(file: Path) -> Iterator[Path]:
    for name in includes(file):
        places = [Path(name), Path("include", name)]
        yield from (place for place in places if place.is_file())


def layer_faults(file: Path) -> Iterator[str]:
    folder = max((name for name in MAY_USE if file.is_relative_to(name)), key=len)
    allowed = (f"{folder}/", *MAY_USE[folder])
    for name in includes(file):
        if name.startswith((*FOLDERS, *LIBRARIES)) and not name.startswith(allowed):
            yield f"{file}: {folder}/ may not include {name}"


def internals_reached(file: Path, seen: set[Path]) -> Iterator[Path]:
    """The library's private headers that the file includes, directly or through ours."""
    for header in set(own_headers(file)) - seen:
        seen.add(header)
        if header.parts[0] in ("core", "parallel", "formats", "bench"):
            yield header
        else:
            yield from internals_reached(header, seen)


def siblings(file: Path, header: Path) -> tuple[str, str]:
    """The two entries of the deepest shared folder that hold these files, without suffixes.

    So a header and its source file are one, and so is all of a subfolder: core/engines.cpp and
    core/dfs/plan.hpp give core/engines and core/dfs.
    """
    first, second = file.with_suffix("").parts, header.with_suffix("").parts
    depth = 1
    while first[:depth] == second[:depth] and depth < max(len(first), len(second)):
        depth += 1
    return "/".join(first[:depth]), "/".join(second[:depth])


def cycles(files: list[Path]) -> Iterator[str]:
    """Each folder that includes something which, in the end, includes that folder."""
    uses: dict[str, set[str]] = {}
    for file in files:
        for header in own_headers(file):
            user, used = siblings(file, header)
            if user != used:
                uses.setdefault(user, set()).add(used)
    for folder in sorted(entry for entry in uses if Path(entry).is_dir()):
        routes = [[folder]]
        seen: set[str] = set()
        for route in routes:  # breadth first: the list grows as it is read
            for used in sorted(uses.get(route[-1], set()) - seen):
                seen.add(used)
                routes.append([*route, used])
                if used == folder:
                    yield "a cycle: " + " includes ".join(routes[-1])


def faults(files: list[Path]) -> Iterator[str]:
    for file in files:
        yield from layer_faults(file)
        if file.parts[0] == "cli" and not MAY_SEE_INSIDE.fullmatch(file.as_posix()):
            for header in internals_reached(file, set()):
                yield f"{file}: reaches {header}, which is not a public header"
    yield from cycles(files)


if __name__ == "__main__":
    sys.exit("\n".join(faults([Path(name) for name in sys.argv[1:]])) or None)
