"""Wraps the functions of one file of a private clone, and reports the calls that reach them."""

import functools
import json
import os
import sys
import threading
from time import perf_counter
from types import FunctionType

from .values import Unstorable, encode, encode_arguments, fixed, name_of

MOST_STEPS = 500
MOST_BYTES = 30_000_000

started = perf_counter()
spent = {"seconds": 0.0, "bytes": 0}
here = threading.local()
# For each object of a watched class: the object, so that its id stays its own, and its story.
stories = {}


class Story:
    """How one object was made, and what was called on it since."""

    def __init__(self):
        self.id = f"{os.getpid()}-{len(stories)}"
        self.recipe = None
        self.is_busy = False


def recipe_of(value):
    _, story = stories.get(id(value), (None, None))
    return story and story.recipe


class Recorder:
    def __init__(self, folder, file):
        self.folder, self.file = folder, file

    def report(self, name, encoded, **facts):
        """Gives what `encoded` made, or None if that was not stored. Calls are passed over while recording is slow."""
        began = perf_counter()
        if spent["seconds"] > 1 + (began - started) / 5 or spent["bytes"] > MOST_BYTES:
            return None
        try:
            facts["data"] = encoded()
        except Unstorable as why:
            facts["unstorable"] = str(why)
        except Exception:
            facts["unstorable"] = "a value that could not be read"
        line = json.dumps({"file": self.file, "name": name, "python": sys.executable, **facts}) + "\n"
        descriptor = os.open(f"{self.folder}/{os.getpid()}", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        spent["bytes"] += os.write(descriptor, line.encode())
        os.close(descriptor)
        spent["seconds"] += perf_counter() - began
        return facts.get("data")

    def function(self, work, name, skipped=0):
        def recorded(*arguments, **named):
            if not getattr(here, "depth", 0):
                self.report(name, lambda: encode_arguments(arguments[skipped:], named, recipe_of))
            return within(work, arguments, named)

        return functools.wraps(work)(recorded)

    def method(self, work, kind, name):
        def recorded(self_, /, *arguments, **named):
            _, story = stories.get(id(self_), (None, None))
            is_new = story is None
            if is_new:
                story = Story()
                stories[id(self_)] = (self_, story)
            if story.is_busy:
                return work(self_, *arguments, **named)
            story.is_busy = True
            try:
                self.step(story, is_new, self_, kind, name, lambda: encode_arguments(arguments, named, recipe_of))
                return within(work, (self_, *arguments), named)
            finally:
                story.is_busy = False

        return functools.wraps(work)(recorded)

    def step(self, story, is_new, subject, kind, name, arguments):
        facts = {"story": story.id, "isNested": getattr(here, "depth", 0) > 0}
        if is_new:
            # An object that was not seen being made is stored as it is now.
            by_state = lambda: {"object": encode(subject, recipe_of)}  # noqa: E731
            by_call = lambda: {"class": fixed({"$name": name_of(type(subject))}), "new": arguments()}  # noqa: E731
            if name == "__init__" and not (type(subject).__init__ is vars(kind)["__init__"] and name_of(type(subject))):
                del stories[id(subject)]
                return
            start = self.report(kind.__name__, by_call if name == "__init__" else by_state, **facts)
            story.recipe = start and {**start, "calls": []}
        if story.recipe and name != "__init__":
            data = self.report(f"{kind.__name__}.{name}", arguments, **facts)
            calls = story.recipe["calls"]
            # A story that lacks a step is true only up to there.
            story.recipe = None if data is None or len(calls) >= MOST_STEPS else {**story.recipe, "calls": [*calls, {name: data}]}

    def class_(self, kind, wanted=None):
        members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
        for name, member in members.items():
            is_step = not name.startswith("_") or name in (wanted, "__init__", "__setitem__", "__delitem__", "__call__")
            if is_step and isinstance(member, FunctionType):
                setattr(kind, name, self.method(member, kind, name))
            elif is_step and isinstance(member, (staticmethod, classmethod)) and wanted in (None, name):
                recorded = self.function(member.__func__, f"{kind.__name__}.{name}", int(type(member) is classmethod))
                setattr(kind, name, type(member)(recorded))


def within(work, arguments, named):
    here.depth = getattr(here, "depth", 0) + 1
    try:
        return work(*arguments, **named)
    finally:
        here.depth -= 1


def watch(names, folder, file, target):
    """`names` are a module's globals. With no target, all that the module defines is watched."""
    recorder = Recorder(folder, file)
    wanted, _, method = target.partition(".")
    for name, value in list(names.items()):
        is_own = not name.startswith("_") and getattr(value, "__module__", None) == names["__name__"]
        if not (name == wanted if target else is_own):
            continue
        if isinstance(value, type):
            if method or not target:
                recorder.class_(value, method or None)
        elif callable(value) and (target or isinstance(value, FunctionType)):
            names[name] = recorder.function(value, name)
