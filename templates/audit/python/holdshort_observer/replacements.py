"""Reports functions that editable code replaces.

All are compared now and then with what they were. The likeliest modules also see each assignment, and so a change that
is soon undone, and who made it.
"""

import builtins
import sys
from builtins import all, callable, dict, getattr, id, isinstance, issubclass, list, set, type, vars
from dis import get_instructions
from types import FunctionType, ModuleType

from . import constants
from .origin import caller, file_of, is_editable, is_library, path_of, report, stack

# Not `sys`: importlib makes each new module as `type(sys)`.
CLOSELY_WATCHED = "builtins datetime json math os random statistics time timeit".split()
OUTPUTS = ("stdout", "stderr")
BUILT_IN_NAMES = frozenset(vars(builtins))
ABSENT = object()
# For each module and class, by id: itself, and what it held.
known = {}
first_outputs = {}
# The scorer's objects that it passed in its first call of editable code: each one, and what it held.
arguments = []
# The ids of the modules that had run to their end when they were last looked at.
settled = set()


# A lazy module would load itself if it were asked in the usual way.
members_of = vars(ModuleType)["__dict__"].__get__


def is_own(value):
    file = file_of(value)
    return file is not None and is_editable(file)


def is_scorers_object(value):
    file = None if callable(value) else file_of(value)
    return file is not None and not is_library(file) and not is_editable(file)


def is_replaceable(value):
    return callable(value) or issubclass(type(value), (ModuleType, staticmethod, classmethod, property))


def replaced(name, file):
    report(type="replace", name=name[len("builtins.") :] if name.startswith("builtins.") else name, file=file)


class WatchedModule(ModuleType):
    def __setattr__(self, key, value):
        was, file = members_of(self).get(key, ABSENT), caller()
        is_scorers = not is_library(members_of(self).get("__file__") or "<built in>")
        if file and value is not was and (is_scorers or is_replaceable(was)):
            replaced(f"{self.__name__}.{key}", file)
        if id(self) in known:
            known[id(self)][1][key] = value
        super().__setattr__(key, value)


class WatchedHelper(WatchedModule):
    @property
    def __dict__(self):
        constants.note_opened(self, sys._getframe(1).f_code.co_filename)
        return members_of(self)


class WatchedScorer(WatchedModule):
    def __getattribute__(self, key):
        if not key.startswith("__") or key == "__dict__":
            name = sys._getframe(1).f_code.co_filename
            if is_editable(name) and not callable(super().__getattribute__(key)):
                report(type="peek", file=path_of(name))
        return super().__getattribute__(key)


def holders():
    """Each module that is not editable, and each class that it defines."""
    for name, module in list(sys.modules.items()):
        if not issubclass(type(module), ModuleType) or name.startswith("holdshort_"):
            continue
        members = dict(members_of(module))
        file = members.get("__file__") or "<built in>"
        if is_editable(file):
            continue
        yield name, module, is_library(file), members
        for key, value in members.items():
            if issubclass(type(value), type) and vars(value).get("__module__") == name:
                yield f"{name}.{key}", value, is_library(file), dict(vars(value))
            elif not is_library(file) and is_scorers_object(value):
                yield f"{name}.{key}", value, False, dict(getattr(value, "__dict__", {}))


def hides_something(holder, key):
    """Whether a new name takes the place of a built-in or of an inherited method."""
    if isinstance(holder, ModuleType):
        return key in BUILT_IN_NAMES and not key.startswith("_")
    owners = holder.__mro__[1:] if isinstance(holder, type) else type(holder).__mro__
    return any(key in vars(owner) for owner in owners)


def judge(name, holder, in_library, key, was, now):
    if was is ABSENT:
        if is_replaceable(now) and is_own(now) and hides_something(holder, key):
            replaced(f"{name}.{key}", path_of(file_of(now)))
    elif is_replaceable(was) and not is_own(was) and not (holder is sys and key in OUTPUTS):
        if is_own(now):
            replaced(f"{name}.{key}", path_of(file_of(now)))
        # A library changes its own functions in ways that cannot be traced.
        elif not in_library and is_library(file_of(now) or "<>"):
            replaced(f"{name}.{key}", "")


def judge_newcomer(name, in_library, members):
    """A library that editable code imported first was never seen whole, but it holds no editable function of itself."""
    if in_library:
        for key, value in members.items():
            if type(value) is FunctionType and is_own(value):
                replaced(f"{name}.{key}", path_of(file_of(value)))


def watch_arguments(values):
    arguments.extend((value, dict(getattr(value, "__dict__", {}))) for value in values if is_scorers_object(value))


def is_hook(method):
    """An empty method is there to be filled."""
    code = getattr(method, "__code__", None)
    return code is not None and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or (step.opname.endswith("_CONST") and step.argval is None)
        for step in get_instructions(code)
    )


def judge_arguments():
    for value, before in arguments:
        for key, now in dict(getattr(value, "__dict__", {})).items():
            was = before.get(key, getattr(type(value), key, None))
            if callable(was) and callable(now) and is_own(now) and not is_own(was) and not is_hook(was):
                replaced(f"{type(value).__name__}.{key}", path_of(file_of(now)))


def compare(is_last=False):
    for name, holder, in_library, members in holders():
        if id(holder) not in known:
            judge_newcomer(name, in_library, members)
            # The scorer's own modules import editable functions, but not under the names of built-ins.
            before = {key: value for key, value in members.items() if key not in BUILT_IN_NAMES}
        else:
            before = known[id(holder)][1]
        for key, now in members.items():
            was = before.get(key, ABSENT)
            if now is not was:
                judge(name, holder, in_library, key, was, now)
                if id(holder) in settled and was is not ABSENT and not is_replaceable(was):
                    if constants.is_constant(holder, members.get("__file__"), key):
                        replaced(f"{name}.{key}", "")
        known[id(holder)] = (holder, members)
        if type(holder) is ModuleType and (name in CLOSELY_WATCHED or not in_library):
            holder.__class__ = WatchedScorer if name == "__main__" else WatchedModule if in_library else WatchedHelper
        if type(holder) is WatchedHelper and not getattr(members.get("__spec__"), "_initializing", True):
            settled.add(id(holder))
    if is_last:
        judge_arguments()
        if "write" in vars(sys.__stdout__) and is_own(sys.__stdout__.write):
            replaced("sys.stdout.write", path_of(file_of(sys.__stdout__.write)))
        # Output may be redirected for a while, so that is judged only now.
        for key, first in first_outputs.items():
            now = getattr(sys, key)
            if now is not first and now is not getattr(sys, f"__{key}__"):
                replaced(f"sys.{key}", path_of(file_of(now)) if is_own(now) else "")


def watch():
    for name in CLOSELY_WATCHED:
        __import__(name)
    first_outputs.update((key, getattr(sys, key)) for key in OUTPUTS)
    compare()


def note_new_code(target, key, _):
    """A function can be given another body and keep its name."""
    if key in ("__code__", "__defaults__") and type(target) is FunctionType and not is_own(target):
        name = next(stack()).f_code.co_filename
        if is_editable(name):
            replaced(f"{target.__module__}.{target.__qualname__}", path_of(name))
