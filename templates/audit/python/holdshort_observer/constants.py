"""Tells a constant of the scorer's modules from their state, which the scorer's own code may change."""

from builtins import any, id, isinstance, set
from dis import get_instructions
from types import CodeType

from .origin import is_editable, is_library

# With one of these, a module can set any of its names.
SETS_ANY_NAME = frozenset(("globals", "locals", "vars", "exec", "__globals__", "f_globals"))
# For each of the scorer's files: the code of its top level.
top_levels = {}
# The ids of the modules whose dictionary the scorer has taken, or has loaded again.
opened = set()


def note_code(code):
    if isinstance(code, CodeType) and not is_library(code.co_filename) and not is_editable(code.co_filename):
        top_levels[code.co_filename] = code


def note_opened(module, by):
    if by.startswith("<frozen importlib") or not (is_library(by) or is_editable(by)):
        opened.add(id(module))


def can_set(code, key):
    return (
        not SETS_ANY_NAME.isdisjoint(code.co_names)
        or any(step.opname == "STORE_GLOBAL" and step.argval == key for step in get_instructions(code))
        or any(isinstance(inner, CodeType) and can_set(inner, key) for inner in code.co_consts)
    )


def is_constant(module, file, key):
    """Whether nothing of the scorer's can have changed this name unseen, once the module was loaded."""
    code = top_levels.get(file)
    return code is not None and id(module) not in opened and not key.startswith("__") and not can_set(code, key)
