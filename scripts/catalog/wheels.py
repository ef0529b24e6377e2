"""Read signatures from wheels with `ast`, so that no library has to be installed or imported."""

import ast
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Definition = ast.FunctionDef | ast.ClassDef

DEFINITION_PATTERNS = (re.compile(r"def (\w+)"), re.compile(r"class (\w+)"))
TEST_DIRECTORY = re.compile(r"/(tests?|testing)/")


@dataclass(frozen=True)
class Signature:
    positional: tuple[str, ...]
    keyword_only: tuple[str, ...]
    defaults: dict[str, object]

    has_variadic_keywords: bool

    def accepts(self, keyword: str) -> bool:
        return self.has_variadic_keywords or keyword in self.positional + self.keyword_only


def parse_signature(function: ast.FunctionDef) -> Signature:
    """The signature without `self` or `cls`. Only literal defaults are kept."""
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    pairs = [
        *zip(reversed(positional), reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return Signature(
        positional=tuple(it.arg for it in positional if it.arg not in ("self", "cls")),
        keyword_only=tuple(it.arg for it in arguments.kwonlyargs),
        defaults={it.arg: value.value for it, value in pairs if isinstance(value, ast.Constant)},
        has_variadic_keywords=arguments.kwarg is not None,
    )


@cache
def parse_definitions(source: str) -> dict[str, list[Definition]]:
    definitions = defaultdict(list)
    pending = ast.parse(source).body
    while pending:
        node = pending.pop()
        if isinstance(node, Definition):
            definitions[node.name].append(node)
        if isinstance(node, ast.ClassDef | ast.If):
            pending += node.body
    return definitions


class Library:
    """The Python sources and type stubs of one top-level package."""

    def __init__(self) -> None:
        self.paths: list[str] = []
        self.exports: list[str] = []
        self.sources_by_name: dict[str, list[str]] = defaultdict(list)

    def add_file(self, path: str, source: str) -> None:
        self.paths.append(path)
        if "__init__.py" in path or "api" in path:
            self.exports.append(source)
        for name in {it for pattern in DEFINITION_PATTERNS for it in pattern.findall(source)}:
            self.sources_by_name[name].append(source)

    def has_module(self, module: str) -> bool:
        return any(f"/{module}/" in path or f"/{module}." in path for path in self.paths)

    def has_name(self, name: str) -> bool:
        """Whether it defines `name`, or exports it as an alias or from a compiled module."""
        if name in self.sources_by_name or self.has_module(name):
            return True
        return any(name in it and re.search(rf"\b{name}\b", it) for it in self.exports)

    def find_definitions(self, name: str) -> Iterator[Definition]:
        for source in self.sources_by_name.get(name, ()):
            yield from parse_definitions(source).get(name, ())

    def find_signatures(self, name: str, depth: int = 0) -> Iterator[Signature]:
        """Every signature that a function, method or constructor of this name has."""
        for definition in self.find_definitions(name):
            if isinstance(definition, ast.FunctionDef):
                yield parse_signature(definition)
                continue
            constructors = [
                parse_signature(member)
                for member in definition.body
                if isinstance(member, ast.FunctionDef) and member.name == "__init__"
            ]
            yield from constructors
            if not constructors and depth < 4:
                for base in definition.bases:
                    yield from self.find_signatures(ast.unparse(base).split(".")[-1], depth + 1)


def read_libraries(directory: Path) -> dict[str, Library]:
    libraries: dict[str, Library] = defaultdict(Library)
    for wheel in sorted(directory.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            for path in archive.namelist():
                if path.endswith((".py", ".pyi")) and not TEST_DIRECTORY.search(path):
                    libraries[path.split("/")[0]].add_file(path, archive.read(path).decode())
    return dict(libraries)
