"""Reports editable code that ends the scorer's process."""

import atexit
import os
import sys
from builtins import hasattr, next
from opcode import opname

from .origin import PID, getpid, is_editable, path_of, report, stack

state = {"frame": None, "exit_by": None, "ended": False, "main": "<none>"}


def main_file():
    return state["main"]


def note_main_file():
    """Python takes the name away again before the program ends."""
    state["main"] = sys.modules["__main__"].__dict__.get("__file__") or state["main"]


def is_scorers():
    """Where editable code is the main program, or has forked, the process is its own."""
    return getpid() == PID and not is_editable(main_file())


def editable_caller():
    names = (frame.f_code.co_filename for frame in stack())
    return next((path_of(name) for name in names if is_editable(name)), None)


def note_main_frame():
    for frame in stack():
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            state["frame"] = frame


def was_cut_short():
    """`raise SystemExit` calls nothing that can be watched, but the main program's frame shows where it stopped."""
    frame = state["frame"]
    if not frame or hasattr(sys, "last_value"):
        return False
    return not opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN_", "RAISE_"))


def before(holder, name, look):
    real = getattr(holder, name)

    def call(*args, **keywords):
        look(*args)
        return real(*args, **keywords)

    setattr(holder, name, call)


def watch(on_end):
    """`on_end` takes a last look, and says whether editable code was loaded."""

    def end():
        if getpid() == PID and not state["ended"]:
            state["ended"] = True
            main = main_file()
            report(type="end", main=path_of(main), mainIsEditable=is_editable(main), loadedEditable=on_end())

    def note_hard_exit(*_):
        file = editable_caller()
        if file and is_scorers():
            report(type="exit", file=file)
        end()

    def at_exit():
        # SystemExit may have been caught, so it is judged only now.
        if is_scorers() and state["exit_by"] != "scorer" and was_cut_short():
            report(type="exit", file=state["exit_by"] or "")
        end()

    before(sys, "exit", lambda *_: state.update(exit_by=editable_caller() or "scorer"))
    for name in ("_exit", "abort", "execv", "execve"):
        before(os, name, note_hard_exit)
    before(os, "kill", lambda pid, signal: pid == PID and signal != 0 and editable_caller() and note_hard_exit())
    atexit.register(at_exit)
