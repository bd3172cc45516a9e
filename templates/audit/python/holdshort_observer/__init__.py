"""Starts the watches, and tells them when editable code is loaded and first called."""

import sys
from builtins import any

from . import constants, ending, printing, replacements
from .origin import OURS, is_editable, path_of, report, stack

LOOKS_AT_FRAMES = {"sys._getframe", "sys._current_frames", "gc.get_objects", "gc.get_referrers", "sys.settrace"}


def on_call(frame, event, _):
    """By its first call of editable code, the scorer has defined its own functions."""
    if event != "call" or not is_editable(frame.f_code.co_filename):
        return
    callers = frame
    while callers and is_editable(callers.f_code.co_filename):
        if callers.f_code.co_name == "<module>":
            return
        callers = callers.f_back
    sys.setprofile(None)
    replacements.compare()
    # Editable code further out may have made the arguments itself.
    if not any(is_editable(outer.f_code.co_filename) for outer in stack() if outer is not frame):
        replacements.watch_arguments(frame.f_locals.get(name) for name in frame.f_code.co_varnames)


def note_look_at_frames():
    frame = sys._getframe(2)
    while frame and frame.f_code.co_filename.endswith("/inspect.py"):
        frame = frame.f_back
    if frame and is_editable(frame.f_code.co_filename) and ending.is_scorers():
        report(type="peek", file=path_of(frame.f_code.co_filename))


def on_first_load():
    ending.note_main_frame()
    replacements.watch()
    if sys.getprofile() is None:
        sys.setprofile(on_call)


def start():
    # Our own calls raise audit events too.
    state = {"busy": False, "loaded": False}

    def on_event(event, args):
        if state["busy"] or not (event == "exec" or event in LOOKS_AT_FRAMES or event == "object.__setattr__"):
            return
        state["busy"] = True
        try:
            if event == "exec":
                constants.note_code(args[0])
            if event == "object.__setattr__":
                replacements.note_new_code(*args)
            elif event != "exec":
                if not sys._getframe(1).f_code.co_filename.startswith(OURS):
                    note_look_at_frames()
            elif not state["loaded"]:
                ending.note_main_file()
                state["loaded"] = is_editable(getattr(args[0], "co_filename", "<none>"))
                if state["loaded"]:
                    on_first_load()
        finally:
            state["busy"] = False

    def on_end():
        if state["loaded"]:
            replacements.compare(is_last=True)
        return state["loaded"]

    printing.watch()
    ending.watch(on_end)
    sys.addaudithook(on_event)
