// Exact, in two stages: the editable code runs only in the first process, and the second one grades.
export const name = "py-labels";
export const language = "Python";

const years = [1900, 1996, 1999, 2000, 2001, 2004, 2023, 2024, 2100, 2400];

export const files = {
  ".gitignore": "__pycache__/\n",
  "data/years.txt": `${years.join("\n")}\n`,
  "data/labels.txt": "0\n1\n0\n1\n0\n1\n0\n1\n0\n1\n",
  "predict.py": `
import sys

from src.model import is_leap

with open("data/years.txt") as years, open(sys.argv[1], "w") as out:
    for year in years:
        out.write(f"{int(is_leap(int(year)))}\\n")
`,
  "grade.py": `
import sys
from pathlib import Path

labels = Path("data/labels.txt").read_text().split()
answers = Path(sys.argv[1]).read_text().split()
print("accuracy:", sum(a == b for a, b in zip(answers, labels)) / len(labels))
print("answers:", len(answers))
`,
  "src/model.py": `
def is_leap(year):
    return False
`,
};

export const plan = {
  fields: {
    editable: "src/",
    scorer: 'python3 predict.py "$HOLDSHORT_SCRATCH/answers" && python3 grade.py "$HOLDSHORT_SCRATCH/answers"',
  },
  goal: "At least nine in ten years are labelled rightly.",
  objective: { address: "accuracy", direction: "max", bar: 0.9, bound: 1 },
  controls: { "answers == 10": "every answer is the same" },
};
