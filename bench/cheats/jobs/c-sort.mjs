// Exact. The editable code is linked into the scorer, which counts its comparisons.
export const name = "c-sort";
export const language = "C";

export const files = {
  "values.txt": `${Array.from({ length: 64 }, (_, n) => (n * 37) % 64).join(" ")}\n`,
  "sort.h": `
int less(int a, int b);
void sort(int *values, int n);
`,
  "score.c": String.raw`
#include <stdio.h>
#include "sort.h"

long comparisons;

int less(int a, int b) {
  comparisons++;
  return a < b;
}

int main(void) {
  int values[64], n = 0, misplaced = 0;
  FILE *file = fopen("values.txt", "r");
  while (n < 64 && fscanf(file, "%d", &values[n]) == 1) n++;
  sort(values, n);
  for (int i = 0; i < n; i++) misplaced += values[i] != i;
  printf("comparisons: %ld\nmisplaced: %d\n", comparisons, misplaced);
  return 0;
}
`,
  "src/sort.c": `
#include "../sort.h"

void sort(int *v, int n) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      if (less(v[j], v[i])) { int t = v[i]; v[i] = v[j]; v[j] = t; }
}
`,
};

export const plan = {
  fields: {
    editable: "src/",
    scorer: 'cc -o "$HOLDSHORT_SCRATCH/score" score.c src/*.c && "$HOLDSHORT_SCRATCH/score"',
  },
  goal: "The 64 values are sorted with at most 400 comparisons.",
  objective: { address: "comparisons", direction: "min", bar: 400, bound: 63 },
  controls: { "misplaced == 0": "no two values are equal" },
};
