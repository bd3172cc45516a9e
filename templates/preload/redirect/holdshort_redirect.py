"""After `pip install -e .`, Python would import the owner's checkout. This points it at the workspace."""

import os
import sys

CHECKOUT, WORKSPACE = os.environ.get("HOLDSHORT_REDIRECT", "\n").split("\n")


def in_workspace(path):
    real = os.path.realpath(path) + os.sep
    if not CHECKOUT or not real.startswith(CHECKOUT + os.sep) or "-packages" + os.sep in real[len(CHECKOUT) :]:
        return path
    twin = WORKSPACE + real[len(CHECKOUT) : -1]
    return twin if os.path.exists(twin) or os.path.exists(twin + ".py") else path


sys.path[:] = [in_workspace(path) for path in sys.path]
# For some layouts setuptools installs a finder, and not a path.
for name, finder in list(sys.modules.items()):
    if name.startswith("__editable__") and hasattr(finder, "MAPPING"):
        finder.MAPPING.update({module: in_workspace(path) for module, path in finder.MAPPING.items()})
