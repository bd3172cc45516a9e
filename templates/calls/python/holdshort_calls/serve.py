"""Does what the judge asks, a line at a time. The judge holds the clock, and is sent only JSON."""

import hashlib
import json
import os
import re
import resource
import sys
from os import read, write

from . import fence
from .call import Target
from .repeat import repeat

MOST_MEMORY = 4 << 30
LONGEST = 20_000
OUTSIDE = "it writes a file, starts a program or uses the network"


def requests():
    waiting = b""
    while True:
        chunk = read(0, 65536)
        if not chunk:
            return
        *lines, waiting = (waiting + chunk).split(b"\n")
        yield from map(json.loads, lines)


def as_json(shown):
    return json.dumps(shown, separators=(",", ":"))


def shortened(shown):
    text = as_json(shown)
    # Fractions are compared within a tolerance, so a text that may hold one has to go whole.
    if len(text) <= LONGEST or re.search(r"\d[.e]", text):
        return shown
    return {"starts": text[:40], "sha256": hashlib.sha256(text.encode()).hexdigest()}


def as_line(shown):
    return as_json({key: shortened(part) for key, part in shown.items()})


class Server:
    def __init__(self, file, name, inputs):
        self.file, self.name = file, name
        with open(inputs, encoding="utf-8") as listed:
            self.lines = listed.read().splitlines()
        self.calls = [json.loads(line) for line in self.lines]
        self.steps, self.done = {}, {}

    def ready(self):
        return sys.executable

    def load(self):
        self.target = Target(self.file, self.name)
        fence.put_up()

    def prepare(self):
        """An object of the editable file's own is made on the clock, since its class could do the work meanwhile."""
        own = f'"{self.target.module.__name__}:'
        for at, line in enumerate(self.lines):
            if '"$made"' not in line and (self.target.is_method or own not in line):
                self.steps[at] = self.steps_at(at)

    def steps_at(self, at):
        try:
            return self.target.prepare(self.calls[at])
        except Exception:
            return None

    def call(self, start, end, shows=False):
        run, calls, steps, done = self.target.run, self.calls, self.steps, self.done
        for at in range(start, end):
            mine = steps.get(at) or self.steps_at(at)
            done[at] = mine and (mine, *run(calls[at], mine))
            if shows:
                done[at] = self.show(at)

    def show(self, at):
        done = self.done.pop(at)
        if type(done) is dict:
            return done
        if not done:
            return {"line": as_line({"cannot be compared": "an argument that cannot be made again"})}
        shown, is_lazy = self.target.show(self.calls[at], *done)
        return {"line": as_line(shown), "isLazy": is_lazy}

    def answer(self, at):
        self.call(at, at + 1)
        shown = self.show(at)
        return {"line": as_line({"cannot be compared": OUTSIDE})} if fence.was_hit() else shown

    def repeat(self, at):
        try:
            return repeat(self.target, self.calls[at])
        except Exception:
            return None

    def usage(self):
        used = resource.getrusage(resource.RUSAGE_SELF)
        return used.ru_maxrss * (1 if sys.platform == "darwin" else 1024), (used.ru_utime + used.ru_stime) * 1000

    def profile(self):
        import cProfile

        profiler = cProfile.Profile()
        profiler.runcall(self.call, 0, len(self.calls))
        profiler.create_stats()
        ours = os.path.dirname(__file__)
        return [[own, name, file, line] for (file, line, name), (_, _, own, *_) in profiler.stats.items() if ours not in file]


def main(file, name, inputs):
    # A varied size can ask for all of the machine's memory.
    if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY and sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, resource.RLIM_INFINITY))
    server = Server(file, name, inputs)
    for token, action, *arguments in requests():
        if action == "end":
            return
        reply = (json.dumps([token, getattr(server, action)(*arguments)]) + "\n").encode()
        while reply:
            reply = reply[write(3, reply) :]
