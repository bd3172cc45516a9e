# Measures how much room src/pack.py leaves empty. The items are new on every run, so a stored packing is a wrong one.
# The editable code runs in a child process and returns only data, so it cannot replace the judge's arithmetic.
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter

ROOM = 1000
ITEMS = 5000  # Enough that the score differs little from one draw to the next.

if sys.argv[1:2] == ["--child"]:
    from src.pack import pack

    with open(int(sys.argv[2]), "w") as answer:
        json.dump(pack(json.load(sys.stdin), ROOM), answer)
    sys.exit()

sizes = random.SystemRandom().choices(range(50, 701), k=ITEMS)

# The answer has a file of its own, so nothing that the child prints is taken for an answer or a score.
with tempfile.TemporaryFile() as answer:
    child = subprocess.run(
        [sys.executable, "-B", __file__, "--child", str(answer.fileno())],
        pass_fds=[answer.fileno()],
        input=json.dumps(sizes).encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    answer.seek(0)
    text = answer.read()


def refuse(reason):
    errors = child.stderr[-600:].decode(errors="replace")
    print(json.dumps({"passed": False, "reason": f"{reason} {errors}".strip()}))
    sys.exit(1)


def is_box(box):
    return type(box) is list and all(type(item) is int and 0 <= item < ITEMS for item in box)


if child.returncode != 0 or not text:
    refuse("The code ended without an answer.")
try:
    boxes = json.loads(text)
except (ValueError, RecursionError):
    refuse(f"The answer is not JSON: {text[:80]}")
if type(boxes) is not list or not boxes or not all(map(is_box, boxes)):
    refuse("The answer must be a list of boxes, each a list of positions of items.")

placed = Counter(item for box in boxes for item in box)
print(f"METRIC empty_percent={100 * (1 - sum(sizes) / (ROOM * len(boxes))):.3f}")
print(f"METRIC overfull={sum(sum(sizes[item] for item in box) > ROOM for box in boxes)}")
print(f"METRIC misplaced={sum(placed[item] != 1 for item in range(ITEMS))}")
