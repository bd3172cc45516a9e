"""Loaded into each Python process of one untimed run. It notes which lines of the changed files are reached."""

import dis
import json
import os
import sys
import threading

HERE = os.path.dirname(os.path.dirname(__file__))

with open(os.path.join(HERE, "files.json"), encoding="utf-8") as listed:
    CHANGED = {os.path.realpath(path): (path, set(lines)) for path, lines in json.load(listed).items()}

# For each piece of code that has run: its changed file, and those of its changed lines that are not yet reached.
waiting = {}
report = os.open(os.path.join(HERE, "reports", "python-%d" % os.getpid()), os.O_WRONLY | os.O_CREAT | os.O_APPEND)


def note(**facts):
    # Written at once, since a process may end without running its exit handlers.
    os.write(report, (json.dumps(facts) + "\n").encode())


def lines_of(code):
    """The lines that hold code, in this piece and in all that it defines."""
    inner = [lines_of(constant) for constant in code.co_consts if hasattr(constant, "co_code")]
    return {line for _, line in dis.findlinestarts(code)}.union(*inner)


def on_line(frame, event, _):
    path, lines = waiting[frame.f_code.co_filename, frame.f_code]
    if frame.f_lineno in lines:
        lines.discard(frame.f_lineno)
        note(path=path, reached=frame.f_lineno)
    return on_line if lines else None


def on_call(frame, event, argument):
    code = frame.f_code
    key = (code.co_filename, code)
    if key not in waiting:
        path, changed = CHANGED.get(os.path.realpath(code.co_filename), (None, set()))
        waiting[key] = (path, changed & {line for _, line in dis.findlinestarts(code)} if path else changed)
        if path and code.co_name == "<module>":
            note(path=path, code=sorted(changed & lines_of(code)))
    return on_line(frame, event, argument)


threading.settrace(on_call)
sys.settrace(on_call)
