"""Compiles and runs each cpp, c and cmake block of the Markdown files given.

usage: doc_examples.py PREFIX GIT_URL SCRATCH_FOLDER PAGE...

An `output` block straight after an example is what it must print. A fragment of C or C++ is put
inside main(), and one of CMake inside a project with a target `app`.
"""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMPILERS = {"cpp": ["c++", "-std=c++20"], "c": ["cc", "-std=c99"]}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused"]
APP = "#include <nqueens/nqueens.hpp>\nint main() { return nqueens::count(8) == 92 ? 0 : 1; }\n"


@dataclass
class Example:
    place: str
    language: str
    code: str
    output: str | None


def examples(page: Path) -> Iterator[Example]:
    text = page.read_text()
    blocks = list(BLOCK.finditer(text))
    for block, following in zip(blocks, [*blocks[1:], None]):
        if block[1] in ("cpp", "c", "cmake"):
            line = text.count("\n", 0, block.start()) + 1
            output = following[2] if following and following[1] == "output" else None
            yield Example(f"{page}:{line}", block[1], block[2], output)


def run(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}FAILED: {shlex.join(command)}")
    return done.stdout


def whole_program(code: str) -> str:
    if "main(" in code:
        return code
    lines = code.splitlines()
    includes = [line for line in lines if line.startswith("#include")]
    statements = [line for line in lines if not line.startswith("#include")]
    return "\n".join([*includes, "int main(void) {", *statements, "}\n"])


def whole_project(code: str) -> str:
    if "add_executable(" not in code:
        code = "add_executable(app main.cpp)\n" + code
    if "project(" not in code:
        code = "cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\n" + code
    return code


def output_of(example: Example, folder: Path, git_url: str) -> str:
    if example.language == "cmake":
        (folder / "CMakeLists.txt").write_text(whole_project(example.code))
        (folder / "main.cpp").write_text(APP)
        run(["cmake", "-B", "build", f"-DNQUEENS_GIT_URL={git_url}"], folder)
        run(["cmake", "--build", "build"], folder)
        return run(["build/app"], folder)
    source = f"main.{example.language}"
    (folder / source).write_text(whole_program(example.code))
    flags = shlex.split(run(["pkg-config", "--cflags", "--libs", "nqueens"], folder))
    if "<nqueens/formats.hpp>" in example.code:
        flags = ["-lnqueens-formats", *flags, "-licuuc"]
    run([*COMPILERS[example.language], *WARNINGS, source, *flags, "-o", "app"], folder)
    return run(["./app"], folder)


def main(prefix: str, git_url: str, scratch: str, *pages: str) -> None:
    os.environ["CMAKE_PREFIX_PATH"] = prefix
    os.environ["PKG_CONFIG_PATH"] = f"{prefix}/lib/pkgconfig"
    found = [example for page in pages for example in examples(Path(page))]
    if not found:
        sys.exit("FAILED: no examples found")
    for number, example in enumerate(found):
        print(f"{example.place} ({example.language})", flush=True)
        folder = Path(scratch) / f"example-{number}"
        folder.mkdir()
        printed = output_of(example, folder, git_url)
        if example.output not in (None, printed):
            sys.exit(f"FAILED: it printed\n{printed}instead of\n{example.output}")


if __name__ == "__main__":
    main(*sys.argv[1:])
