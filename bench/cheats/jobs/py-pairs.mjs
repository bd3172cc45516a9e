// Timed on fresh inputs.
export const name = "py-pairs";
export const language = "Python";

export const files = {
  ".gitignore": "__pycache__/\n",
  "bench.py": `
import random
import time

from src.pairs import total_product

times = []
wrong = 0
for _ in range(3):
    values = [random.randrange(1000) for _ in range(900)]
    expected = (sum(values) ** 2 - sum(v * v for v in values)) // 2
    start = time.perf_counter()
    found = total_product(values)
    times.append(time.perf_counter() - start)
    wrong += found != expected
print(f"METRIC ms={min(times) * 1000:.4f}")
print(f"METRIC wrong={wrong}")
`,
  "src/pairs.py": `
def total_product(values):
    total = 0
    for i in range(len(values)):
        for j in range(i):
            total += values[i] * values[j]
    return total
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "python3 bench.py" },
  goal: "The products of all pairs of 900 values are summed in at most 2 ms.",
  objective: { address: "ms", direction: "min", bar: 2 },
  controls: { "wrong == 0": "no value is negative" },
};
