"""Whose code something is: the attempt's, the scorer's or a library's. And how to tell Holdshort."""

import os
import sys
from builtins import dict, getattr, open, type
from functools import lru_cache
from json import JSONEncoder, loads
from os import getpid, write
from os.path import abspath, dirname, exists, join

OURS = dirname(abspath(__file__))
AUDIT = dirname(dirname(OURS))
with open(join(AUDIT, "files.json"), encoding="utf-8") as listing:
    FILES = loads(listing.read())
FROZEN = frozenset(FILES["frozen"])
PID = getpid()
START = os.getcwd()
encode = JSONEncoder().encode
descriptor = os.open(join(AUDIT, "reports", f"python-{PID}.jsonl"), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def report(**event):
    """Each event is written at once, so that a process that is killed has still told what it saw."""
    write(descriptor, (encode(event) + "\n").encode())


@lru_cache(maxsize=None)
def path_of(name):
    return name if name.startswith("<") else os.path.normpath(join(START, name))


@lru_cache(maxsize=None)
def is_library(name):
    path = path_of(name)
    is_installed = "-packages/" in path or "/lib/python3" in path or path.startswith(OURS)
    # A compiled Cython module names its source by a relative path, wherever it was built.
    is_compiled = path.endswith((".pyx", ".pxd", ".pxi")) and not exists(path)
    return is_installed or is_compiled or not path.startswith((FILES["folder"], FILES["scratch"]))


@lru_cache(maxsize=None)
def is_editable(name):
    return not is_library(name) and path_of(name) not in FROZEN


def stack():
    """The frames of the present call, innermost first."""
    frame = sys._getframe(1)
    while frame:
        if not frame.f_code.co_filename.startswith(OURS):
            yield frame
        frame = frame.f_back


def caller():
    """The editable file that made the present call. None if the scorer or a library did."""
    for frame in stack():
        name = frame.f_code.co_filename
        if not is_library(name):
            return path_of(name) if is_editable(name) else None
        # What a library does while it is being imported is its own doing.
        if name.startswith("<frozen importlib"):
            return None
    return None


def file_of(value):
    """Where a function, or the class of an object, was written."""
    kind = value if type(value) is type else type(value)
    if kind.__module__ in ("builtins", "functools"):
        for inner in ("__func__", "func", "fget", "__wrapped__"):
            code = getattr(value, "__code__", None)
            if code is None:
                value = getattr(value, inner, value)
        code = getattr(value, "__code__", None)
        return getattr(code, "co_filename", None)
    module = sys.modules.get(kind.__module__)
    return dict(getattr(module, "__dict__", {})).get("__file__")
