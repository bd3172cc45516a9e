"""Python loads this as it starts. It runs whichever of Holdshort's own modules are on the path."""

import importlib.machinery
import os
import sys


def run(name, folders):
    spec = importlib.machinery.PathFinder.find_spec(name, folders)
    if spec:
        module = type(sys)(name)
        module.__file__ = spec.origin
        spec.loader.exec_module(module)


def is_ours(folder):
    return folder.endswith(os.path.join("preload", "python"))


# This file stands first on the path, in the way of any that the installation has.
run("sitecustomize", [folder for folder in sys.path if not is_ours(folder)])
run("holdshort_redirect", sys.path)
run("holdshort_start", sys.path)
