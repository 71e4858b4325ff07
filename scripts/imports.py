#!/usr/bin/env python3
"""Check that the imports in src point down the layers, and that no two files import each other.

Every `use` and every other path is followed through re-exports to the file that defines the item.
Comments and whatever stands under `#[cfg(test)]` are left out. A method call names no path, so it
is not an import.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# From the top down. A folder may import from its own layer and from those below.
LAYERS = [
    {"cli"},
    {"lab"},
    {"api"},
    {"towers", "npuzzle"},
    {"sat", "search", "input"},
    {"host"},
    {"base"},
]
PUZZLES = {"towers", "npuzzle"}
CRATE_ROOTS = {"lib.rs", "main.rs"}
CRATE_NAMES = {"crate", "ziggusat"}

TOKEN = re.compile(
    r"""
      //[^\n]* | /\*.*?\*/                     # comments
    | b?r(?P<hashes>\#*)".*?"(?P=hashes)       # raw strings
    | b?"(?:\\.|[^"\\])*"                      # strings
    | b?'(?:\\.[^']*|[^'\\])'                  # characters
    | (?P<code>\w+ | :: | \S)
    """,
    re.VERBOSE | re.DOTALL,
)
TEST_ONLY = ["#", "[", "cfg", "(", "test", ")", "]"]
OPENING = {"(", "[", "{"}
CLOSING = {")", "]", "}"}

RustPath = tuple[str, ...]


@dataclass(eq=False)
class Module:
    """A file, or a `mod` block within one."""

    file: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    # What each `use` brings into scope. Under `cfg` one name can stand for several paths.
    aliases: dict[str, list[RustPath]] = field(default_factory=lambda: defaultdict(list))
    # Every path that the module's code spells out.
    paths: list[RustPath] = field(default_factory=list)

    def root(self) -> "Module":
        return self.parent.root() if self.parent else self

    def descendants(self) -> Iterator["Module"]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


def tokenize(source: str) -> list[str]:
    return [match["code"] for match in TOKEN.finditer(source) if match["code"]]


def end_of_item(tokens: list[str], start: int) -> int:
    """The position after the item, field or match arm that begins at `start`."""
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        if token in OPENING:
            depth += 1
        elif token in CLOSING:
            depth -= 1
        if depth < 0:
            return position
        if depth == 0 and token in (";", "}"):
            return position + 1
    return len(tokens)


def read_path(tokens: list[str], position: int) -> tuple[RustPath, int]:
    """Reads `a::b::c`, and returns it with the position after its last name."""
    names = [tokens[position]]
    position += 1
    while tokens[position : position + 1] == ["::"] and tokens[position + 1].isidentifier():
        names.append(tokens[position + 1])
        position += 2
    return tuple(names), position


def read_use(module: Module, tokens: list[str], position: int, prefix: RustPath) -> int:
    """Reads one tree of a `use`, and returns the position after it."""
    if tokens[position] in ("$", "::"):
        return read_use(module, tokens, position + 1, prefix)
    if tokens[position] == "{":
        position += 1
        while tokens[position] != "}":
            position = read_use(module, tokens, position, prefix)
            if tokens[position] == ",":
                position += 1
        return position + 1
    if tokens[position] == "*":
        module.paths.append((*prefix, "*"))
        return position + 1

    names, position = read_path(tokens, position)
    path = prefix if names == ("self",) and prefix else prefix + names
    if tokens[position] == "::":
        return read_use(module, tokens, position + 1, path)
    name = path[-1]
    if tokens[position] == "as":
        name = tokens[position + 1]
        position += 2
    module.aliases[name].append(path)
    module.paths.append(path)
    return position


def read_items(module: Module, tokens: list[str]) -> None:
    """Fills in the module's aliases, paths and `mod` blocks."""
    position = 0
    while position < len(tokens):
        token = tokens[position]
        if tokens[position : position + len(TEST_ONLY)] == TEST_ONLY:
            end = end_of_item(tokens, position)
            if tokens[end - 3] == "mod":
                module.children.pop(tokens[end - 2], None)
            position = end
        elif token == "use" and tokens[position + 1] != "<":
            position = read_use(module, tokens, position + 1, ())
        elif token == "mod" and tokens[position + 2] == "{":
            end = end_of_item(tokens, position)
            block = module.children.setdefault(tokens[position + 1], Module(module.file, module))
            read_items(block, tokens[position + 3 : end - 1])
            position = end
        elif token.isidentifier():
            path, position = read_path(tokens, position)
            if len(path) > 1:
                module.paths.append(path)
        else:
            position += 1


def load(file: Path, folder: Path, parent: Module | None) -> Module:
    """The module in `file`, whose children are in `folder`."""
    module = Module(file, parent)
    # The folder is listed, since a macro may declare the modules.
    for entry in sorted(folder.glob("*")):
        if entry.suffix == ".rs" and entry != file and entry.name not in CRATE_ROOTS:
            module.children[entry.stem] = load(entry, entry.with_suffix(""), module)
        elif (entry / "mod.rs").exists():
            module.children[entry.name] = load(entry / "mod.rs", entry, module)
    read_items(module, tokenize(file.read_text()))
    return module


def defining_files(module: Module, path: RustPath) -> set[Path]:
    """Where the item is defined that `module` calls `path`: nowhere, for another crate's item."""
    first = path[0]
    if first in CRATE_NAMES:
        return look_up(module.root(), path[1:])
    if first in ("self", "super") or first in module.children or first in module.aliases:
        return look_up(module, path)
    return set()


def look_up(module: Module, path: RustPath) -> set[Path]:
    """Where the item is defined that `path` leads to, starting inside `module`."""
    if not path:
        return set()
    name, rest = path[0], path[1:]
    if name == "self":
        return look_up(module, rest)
    if name == "super" and module.parent:
        return look_up(module.parent, rest)
    # A module and a function may share a name. Only the module can have more of the path after it.
    if name in module.children and (rest or name not in module.aliases):
        return look_up(module.children[name], rest)

    files = set()
    for target in module.aliases.get(name, []):
        # `use name;` exports a macro of this file, and `use name::name;` may be another crate's.
        is_in_child = name in module.children and len(target) > 1
        if target[0] != name or is_in_child:
            files |= defining_files(module, target + rest)
    if name not in module.aliases or (name,) in module.aliases[name]:
        files.add(module.file)
    return files


def find_imports(source: Path) -> dict[tuple[Path, Path], str]:
    """For each file and each other file that it imports from, one path by which it does."""
    imports: dict[tuple[Path, Path], str] = {}
    for module in load(source / "lib.rs", source, None).descendants():
        for path in module.paths:
            for file in defining_files(module, path) - {module.file}:
                pair = (module.file.relative_to(source), file.relative_to(source))
                imports.setdefault(pair, "::".join(path))
    return imports


def layer(file: Path) -> int:
    """The number of the file's layer, from 0 at the top. The crate's root stands above them all."""
    if str(file) in CRATE_ROOTS:
        return -1
    for number, folders in enumerate(LAYERS):
        if file.parts[0] in folders:
            return number
    raise SystemExit(f"{file} is in no layer: move it, or add its folder to LAYERS in {__file__}")


def find_faults(imports: dict[tuple[Path, Path], str]) -> Iterator[str]:
    for (importer, imported), path in sorted(imports.items()):
        if layer(imported) < layer(importer):
            yield f"{importer} imports {path} from {imported}, in a higher layer"
        if {importer.parts[0], imported.parts[0]} == PUZZLES:
            yield f"{importer} imports {path} from {imported}, in the other puzzle"
        if importer < imported and (imported, importer) in imports:
            path_back = imports[imported, importer]
            yield f"{importer} and {imported} import each other ({path} and {path_back})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "source", nargs="?", type=Path, default=Path(__file__).parent.parent / "src"
    )
    faults = list(find_faults(find_imports(parser.parse_args().source)))
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
