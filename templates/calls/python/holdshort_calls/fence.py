"""Keeps a call from reaching outside its process. Its arguments are varied, so a path or an address could be anything."""

import os
import sys

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
OUTSIDE = frozenset(
    "os.remove os.rmdir os.rename os.mkdir os.link os.symlink os.truncate os.chmod os.chown os.kill os.killpg os.system "
    "os.exec os.fork os.posix_spawn subprocess.Popen socket.connect socket.sendto".split()
)

state = {"was_hit": False}


def on_event(event, arguments):
    if event in OUTSIDE or (event == "open" and arguments[2] & WRITING):
        subject = arguments[0] if arguments else ""
        if event == "open" and (type(subject) is int or subject == os.devnull):
            return
        state["was_hit"] = True
        raise PermissionError(f"{event} is not allowed in a call that Holdshort makes")


def put_up():
    sys.dont_write_bytecode = True
    sys.addaudithook(on_event)


def was_hit():
    """Whether a call has tried, since this was last asked."""
    hit, state["was_hit"] = state["was_hit"], False
    return hit
