"""Loads the function, and makes one stored call of it."""

import importlib
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from functools import reduce
from types import FunctionType

from .show import MOST_YIELDED, Drained, Incomparable, Showing
from .values import decode, decode_arguments

PLAIN = frozenset([type(None), bool, int, float, str, bytes, list, tuple, dict, set])
loops = []


def load(file):
    """Imports the file under the name that its package gives it."""
    root, name = os.path.split(os.path.abspath(file)[:-3])
    parts = [] if name == "__init__" else [name]
    while os.path.exists(f"{root}/__init__.py"):
        root, package = os.path.split(root)
        parts.insert(0, package)
    sys.path[:0] = [root, os.getcwd()]
    # The project may have a module with the name of one that is loaded already.
    for known in [known for known in sys.modules if known.split(".")[0] == parts[0]]:
        del sys.modules[known]
    try:
        return importlib.import_module(".".join(parts))
    except ImportError as error:
        if "relative import" not in str(error):
            raise
        return importlib.import_module(os.path.relpath(file)[:-3].replace("/", "."))


def wait_for(awaitable):
    if not loops:
        import asyncio

        loops.append(asyncio.new_event_loop())
    return loops[0].run_until_complete(awaitable)


def in_turn(iterator):
    for _ in range(MOST_YIELDED):
        try:
            yield wait_for(iterator.__anext__())
        except StopAsyncIteration:
            return


def finished(work, arguments, named):
    """How the call ended, and with what. All that is lazy in its result is done by then."""
    try:
        result = work(*arguments, **named)
        if type(result) in PLAIN:
            return "returns", result
        if isinstance(result, Awaitable):
            return "awaits", wait_for(result)
        if not isinstance(result, (Iterator, AsyncIterator)):
            return "returns", result
        how = "returns" if isinstance(result, Iterator) else "awaits"
        drained = Drained(result if how == "returns" else in_turn(result))
        # A generator raises only when it is first asked, and an honest rewrite may do so at once.
        return ("raises", drained.error.__name__) if drained.error and not drained.items else (how, drained)
    except Exception as error:
        return "raises", type(error).__name__


def start(story):
    if "object" in story:
        return decode(story["object"], follow)
    arguments, named = decode_arguments(story["new"], follow)
    return decode(story["class"], follow)(*arguments, **named)


def steps_of(story):
    return [(name, *decode_arguments(data, follow)) for step in story["calls"] for name, data in step.items()]


def follow(story):
    subject = start(story)
    for name, arguments, named in steps_of(story):
        finished(getattr(subject, name), arguments, named)
    return subject


class Target:
    def __init__(self, file, name):
        self.module = load(file)
        *owners, self.name = name.split(".")
        owner = reduce(getattr, owners, self.module)
        self.work = getattr(owner, self.name)
        declared = next((vars(base)[self.name] for base in getattr(owner, "__mro__", ()) if self.name in vars(base)), None)
        self.is_method = isinstance(declared, FunctionType)

    def prepare(self, data):
        """The steps of a stored call, with their arguments as values."""
        return steps_of(data) if self.is_method else [(self.name, *decode_arguments(data, follow))]

    def run(self, data, steps):
        """The object, if there is one, and how each step ended."""
        if not self.is_method:
            return None, [finished(self.work, steps[0][1], steps[0][2])]
        try:
            subject = start(data)
        except Exception as error:
            return None, [("raises", type(error).__name__)]
        return subject, [finished(lambda *a, **k: getattr(subject, name)(*a, **k), *rest) for name, *rest in steps]

    def show(self, data, steps, subject, endings):
        """All that a caller could notice. The second value says whether showing it did lazy work."""
        showing = Showing()
        try:
            shown = []
            for (_, arguments, named), (how, result) in zip(steps, endings):
                shown.append({how: showing.of(result)})
                if type(result) in (list, dict, set) and any(result is given for given in arguments):
                    shown[-1]["as"] = "its own argument"
            saw_lazy = showing.saw_lazy
            for step, now, before in zip(shown, steps, self.prepare(data)):
                after = showing.of([*now[1], *now[2].values()])
                if after != showing.of([*before[1], *before[2].values()]):
                    step["leaves"] = after
            return ({"steps": shown, "object": showing.of(subject)} if self.is_method else shown[0]), saw_lazy
        except Incomparable as why:
            return {"cannot be compared": str(why)}, False
        except Exception:
            return {"cannot be compared": "a value that cannot be read"}, False
