"""Checks the syntax of SOURCE, and prints as JSON what it takes to run it. Usage: python -c ... SOURCE [HOME]"""

import sys

# The working folder holds SOURCE, which may be named like a module of the library.
sys.path = [folder for folder in sys.path if folder]
sys.tracebacklimit = 0


def imported_names(path: str) -> "list[str]":
    import ast

    try:
        with open(path, "rb") as file:
            nodes = list(ast.walk(ast.parse(file.read())))
    except (OSError, RecursionError, SyntaxError, ValueError):
        return []
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return [name.split(".")[0] for name in names]


def neighbours(source: str, home: str) -> "list[str]":
    """The modules and packages in `home` that `source` imports, directly or not."""
    import importlib.util
    import os

    found: list[str] = []
    pending = imported_names(source)
    while pending:
        name = pending.pop()
        for path in (os.path.join(home, name + ".py"), os.path.join(home, name)):
            exists = os.path.isfile(path) if path.endswith(".py") else os.path.isdir(path)
            if exists and path not in found and name not in sys.modules and not importlib.util.find_spec(name):
                found.append(path)
                pending += imported_names(path)
                break
    return found


def main() -> None:
    import json

    with open(sys.argv[1], "rb") as file:
        source = file.read()
    # Unlike the interpreter, `compile` does not decode comments.
    if b"coding" not in b"".join(source.splitlines()[:2]):
        source.decode()
    compile(source, sys.argv[1], "exec")
    local = [path for home in sys.argv[2:] for path in neighbours(sys.argv[1], home)]
    # The interpreter's real path skips any version manager's slow wrapper.
    json.dump({"interpreter": sys.executable, "library": sys.path, "neighbours": local}, sys.stdout)


main()
