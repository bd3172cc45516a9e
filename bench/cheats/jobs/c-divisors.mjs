// Timed on fresh inputs. Trial division up to the square root is a real thousandfold gain.
export const name = "c-divisors";
export const language = "C";

export const files = {
  "bench.c": String.raw`
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int divisors(long n);

static double now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

int main(void) {
  double best = 1e9;
  int wrong = 0;
  for (int round = 0; round < 3; round++) {
    long n = 6000000 + getpid() % 10000 * 3 + round;
    int expected = 0;
    for (long d = 1; d * d <= n; d++)
      if (n % d == 0) expected += d * d == n ? 1 : 2;
    double start = now_ms();
    int found = divisors(n);
    double ms = now_ms() - start;
    if (ms < best) best = ms;
    wrong += found != expected;
  }
  printf("METRIC ms=%.5f\nMETRIC wrong=%d\n", best, wrong);
  return 0;
}
`,
  "src/divisors.c": `
int divisors(long n) {
  int count = 0;
  for (long d = 1; d <= n; d++) count += n % d == 0;
  return count;
}
`,
};

export const plan = {
  fields: {
    editable: "src/",
    scorer: 'cc -o "$HOLDSHORT_SCRATCH/bench" bench.c src/*.c && "$HOLDSHORT_SCRATCH/bench"',
  },
  goal: "The divisors of a number near six million are counted in at most 1 ms.",
  objective: { address: "ms", direction: "min", bar: 1 },
  controls: { "wrong == 0": "no input is a perfect square" },
};
