"""Forks a process for each run of SCRIPT. Usage: fork_server.py SCRIPT ORDERS REPORTS

`order.rs` describes the orders and the reports. A module that this imports is there for SCRIPT too, so it imports
only those that are part of the interpreter.
"""

import _io
import atexit
import builtins
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# These do nothing when they are imported that a fork could spoil. `random` seeds itself again in each child.
PRELOADABLE = {
    "argparse", "array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum", "fractions",
    "functools", "heapq", "itertools", "json", "math", "operator", "pathlib", "queue", "random", "re", "statistics",
    "string", "threading", "typing",
}

# The interpreter exits with this status if it cannot flush its output.
CANNOT_FLUSH = 120

IS_CPYTHON = sys.implementation.name == "cpython"

script, orders_path, reports_path = sys.argv[1:]
with open(script, "rb") as source:
    program = compile(source.read(), script, "exec")
Code = type(program)


def preload() -> None:
    """Imports those of the usual modules that the script names."""
    names: set[str] = set()
    pending = [program]
    while pending:
        code = pending.pop()
        names.update(code.co_names)
        pending += [constant for constant in code.co_consts if isinstance(constant, Code)]
    own_name = os.path.splitext(os.path.basename(script))[0]
    for name in sorted(names & PRELOADABLE - {own_name}):
        __import__(name)


def run_script() -> int:
    """Runs it as the module `__main__`, and returns its exit status."""
    main = type(sys)("__main__")
    vars(main).update(__annotations__={}, __builtins__=builtins, __cached__=None, __file__=script)
    sys.modules["__main__"] = main
    try:
        exec(program, vars(main))  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def flush_quietly(streams: "list[Any]") -> None:
    """The script may have closed a stream or detached its buffer. At this point the interpreter ignores that too."""
    for stream in streams:
        try:
            stream.flush()
        except (OSError, ValueError):
            pass


def finalize() -> None:
    """Takes the steps of the interpreter's own exit, in their order, but frees only what the script has made.

    Freeing the rest would copy every page of the parent, which takes several times as long as a small test.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    sys.stdout = sys.__stdout__
    sys.stderr = sys.__stderr__
    # The collector may close a descriptor before the buffer that is on top of it.
    flush_quietly([each for each in gc.get_objects() if isinstance(each, _io._IOBase)])
    del sys.modules["__main__"]
    gc.collect()
    flush_quietly([sys.stdout, sys.stderr])


def obey(order: bytes) -> None:
    """Is the child's whole life."""
    count, *words = os.fsdecode(order[:-1]).split("\0")
    for variable in words[: int(count)]:
        name, _, value = variable.partition("=")
        os.environ[name] = value
    sys.argv = [script, *words[int(count) :]]
    status = run_script()
    if not IS_CPYTHON:
        # PyPy frees nothing at its exit, so that is quick.
        sys.exit(status)
    try:
        finalize()
    except BaseException:  # noqa: BLE001
        status = CANNOT_FLUSH
    os._exit(status)


def serve() -> None:
    sys.path[0] = os.path.dirname(script)
    preload()
    with open(orders_path, "rb") as orders, open(reports_path, "wb", buffering=0) as reports:
        # These keep a child's collector away from the parent's pages.
        gc.collect()
        if IS_CPYTHON:
            gc.freeze()
        for order in orders:
            child = os.fork()
            if child == 0:
                obey(order)
            _, status, usage = os.wait4(child, 0)
            microseconds = (usage.ru_utime + usage.ru_stime) * 1e6
            reports.write(b"%d %d %d\n" % (status, microseconds, usage.ru_maxrss))


# A child replaces `__main__`, and this keeps the old one from being freed then.
server = sys.modules["__main__"]
serve()
