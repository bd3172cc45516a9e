"""Writes labelled points: inside a ring is 1, and one label in twenty is wrong. Usage: make_data.py FILE COUNT"""

import json
import random
import sys
from pathlib import Path

# Unseeded, so that nobody can make the hidden split again from this script.
draw = random.SystemRandom()


def point():
    x, y = (round(draw.uniform(-1, 1), 2) for _ in range(2))
    return [x, y, int((x * x + y * y < 0.64) != (draw.random() < 0.05))]


path = Path(sys.argv[1])
path.parent.mkdir(exist_ok=True)
path.write_text("".join(f"{json.dumps(point())}\n" for _ in range(int(sys.argv[2]))))
