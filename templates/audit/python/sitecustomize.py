"""Loaded into each Python process of one untimed scoring. It reports what editable code does to the scorer."""

import importlib.machinery
import importlib.util
import os
import sys


def run_hidden_sitecustomize():
    """This file stands first on the path, in the way of any that the installation has."""
    rest = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", rest)
    if spec:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


run_hidden_sitecustomize()
if sys.version_info >= (3, 8):
    import holdshort_observer

    holdshort_observer.start()
