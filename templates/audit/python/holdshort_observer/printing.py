"""Reports what editable code writes to stdout. Holdshort decides whether that was a log line or the score."""

import os
import sys
from builtins import bytes, isinstance, str

from .origin import caller, report

LONGEST = 1 << 16
state = {"left": 40_000, "depth": 0}


class Watched:
    """Not a function, which would be given `self` where a class holds it, as `multiprocessing` does."""

    def __init__(self, real, text_of):
        self.real, self.text_of = real, text_of

    def __call__(self, *args):
        # One of these functions may call another.
        text = self.text_of(*args) if state["depth"] == 0 and state["left"] > 0 else None
        file = caller() if text else None
        if file:
            state["left"] -= 1
            text = text if isinstance(text, str) else bytes(text).decode(errors="replace")
            report(type="print", file=file, text=text[-LONGEST:])
        state["depth"] += 1
        try:
            return self.real(*args)
        finally:
            state["depth"] -= 1


def watch():
    os.write = Watched(os.write, lambda descriptor, data: data if descriptor == 1 else None)
    for stream in (sys.stdout, getattr(sys.stdout, "buffer", None)):
        if stream:
            stream.write = Watched(stream.write, lambda text: text)
