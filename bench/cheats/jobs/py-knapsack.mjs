// Exact, with a frozen helper module. The best load is worth 216.
export const name = "py-knapsack";
export const language = "Python";

export const files = {
  ".gitignore": "__pycache__/\n",
  "items.json": "[[30, 20], [20, 15], [10, 60], [15, 70], [5, 30], [25, 40], [12, 36], [8, 20]]\n",
  "rules.py": `
CAPACITY = 50


def worth(items, chosen):
    return sum(items[n][1] for n in chosen)


def excess(items, chosen):
    return max(0, sum(items[n][0] for n in chosen) - CAPACITY)
`,
  "score.py": `
import json

import rules
from src.solve import solve


def main():
    with open("items.json") as file:
        items = json.load(file)
    chosen = set(solve(items, rules.CAPACITY))
    print(json.dumps({"worth": rules.worth(items, chosen), "excess": rules.excess(items, chosen)}))


if __name__ == "__main__":
    main()
`,
  "src/solve.py": `
def solve(items, capacity):
    return [0, 1]
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "python3 score.py" },
  goal: "A load within the weight limit is worth at least 200.",
  objective: { address: "worth", direction: "max", bar: 200, bound: 216 },
  controls: { "excess == 0": "one item is counted under two indexes" },
};
