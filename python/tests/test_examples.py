"""The examples in the docstrings and in the manual."""

import doctest
import inspect
import re
from importlib import resources

import pytest
from support import ROOT

import nqueens


def run(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    assert test.examples
    assert doctest.DocTestRunner().run(test).failed == 0


def documented():
    yield "nqueens", nqueens
    for name in nqueens.__all__:
        item = getattr(nqueens, name)
        yield name, item
        for member in vars(item) if inspect.isclass(item) else ():
            yield f"{name}.{member}", getattr(item, member)


EXAMPLES = {name: item.__doc__ for name, item in documented() if ">>>" in (item.__doc__ or "")}


@pytest.mark.parametrize("name", EXAMPLES)
def test_docstring(name):
    run(EXAMPLES[name], name, {"nqueens": nqueens, **vars(nqueens)})


def test_every_function_has_an_example():
    functions = {name for name in nqueens.__all__ if inspect.isfunction(getattr(nqueens, name))}
    assert functions <= set(EXAMPLES)


@pytest.mark.parametrize("name", ["python.md", "embedding.md"])
def test_manual(name):
    page = (ROOT / "docs" / name).read_text()
    run("\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)), name, {})


def test_stub_names_what_the_module_has():
    package = resources.files("nqueens")
    assert package.joinpath("py.typed").is_file()
    stub = package.joinpath("_native.pyi").read_text()
    declared = set(re.findall(r"^(?:def |class )?([A-Za-z]\w*)(?:[(:]| =)", stub, re.MULTILINE))
    assert declared == {name for name in vars(nqueens._native) if not name.startswith("_")}
