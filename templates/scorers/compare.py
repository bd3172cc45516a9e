"""A comparison to adapt. It reads one JSON value a line, and prints one line for each: what the code did with it.

In the plan:   compare: python3 compare.py
               samples: samples.jsonl      (10 to 40 real inputs, one JSON value a line)
"""

import json
import sys

from src.solve import solve

for line in sys.stdin:
    value = json.loads(line)
    try:
        # Sort a set, and make a list of a generator, since neither prints the same way twice.
        result = ascii(solve(value))
    except Exception as error:
        # An error's wording may change, so only its type counts.
        result = "raises " + type(error).__name__
    # A change to the caller's value is a difference too.
    if value != json.loads(line):
        result += ", and leaves its input as " + ascii(value)
    print(result.replace("\n", "\\n"), flush=True)
