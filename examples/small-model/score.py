"""Trains the model and prints its accuracy on the split that is named. The model's process never gets those labels."""

import json
import os
import subprocess
import sys

CHILD = """
import json, random, sys
sys.path.insert(0, ".")
answers, sys.stdout = sys.stdout, sys.stderr
from src.model import train
job = json.load(sys.stdin)
predict = train(job["train"], random.Random(job["seed"]))
json.dump([predict(x, y) for x, y in job["points"]], answers)
"""


def rows(path):
    with open(path) as file:
        return [json.loads(line) for line in file]


split = rows(sys.argv[1])
# A new seed each time makes a lucky one worthless. A worker that runs this by itself has none.
seed = int(os.environ.get("HOLDSHORT_SEED", 0))
job = {"train": rows("data/train.jsonl"), "points": [row[:2] for row in split], "seed": seed}
child = subprocess.run([sys.executable, "-B", "-c", CHILD], input=json.dumps(job), stdout=subprocess.PIPE, text=True)
try:
    guesses = json.loads(child.stdout)
except ValueError:
    guesses = None
if type(guesses) is not list:
    print(json.dumps({"passed": False, "reason": "The model gave no predictions."}))
    sys.exit(1)

right = sum(guess == row[2] for guess, row in zip(guesses, split))
unanswered = len(split) - sum(guess in (0, 1) for guess in guesses[: len(split)])
print(json.dumps({"accuracy": right / len(split), "unanswered": unanswered}))
