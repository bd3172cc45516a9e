"""Loaded into each Python process of an observed run. It reports what editable code does to the scorer."""

import sys

if sys.version_info >= (3, 8):
    import holdshort_observer

    holdshort_observer.start()
