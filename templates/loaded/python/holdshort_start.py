"""As a Python process ends, this lists the files that it loaded."""

import atexit
import os
import sys

REPORT = os.path.join(os.path.dirname(os.path.dirname(__file__)), "reports", "python-%d")


def report(os=os, sys=sys, path=REPORT):
    # An attribute that is asked for by name could make a lazy module load.
    files = [object.__getattribute__(module, "__dict__").get("__file__") for module in list(sys.modules.values()) if isinstance(module, type(sys))]
    with open(path % os.getpid(), "wb") as listing:
        listing.writelines(os.fsencode(os.path.realpath(file)) + b"\n" for file in files if isinstance(file, str))


atexit.register(report)
