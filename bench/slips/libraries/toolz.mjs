import { fromDebianPython } from "../fetch.mjs";
import { jsonLines } from "../samples.mjs";

const DRIVER = `import json
import sys

from toolz import concat, interleave, merge_sorted, topk

CALLS = [
    lambda k, seqs: merge_sorted(*seqs),
    lambda k, seqs: interleave(seqs),
    lambda k, seqs: topk(k, list(concat(seqs))),
]

for line in sys.stdin:
    sample = json.loads(line)
    results = []
    for call in CALLS:
        try:
            results.append(list(call(sample["k"], sample["seqs"])))
        except Exception as error:
            results.append(type(error).__name__)
    print(json.dumps(results))
`;

const SAMPLES = [
  "2 [[1,2,3],[1,2,3]]",
  "2 [[1,3,5],[2,4,6]]",
  "3 [[1],[2,4],[3],[]]",
  "1 [[1,2,3]]",
  "2 [[1,4,5],[2,3]]",
  "4 [[1,5],[2],[4,7],[3,6]]",
  "2 [[1],[2,3,4]]",
  "2 [[4,1,5,2]]",
  "4 [[5,9,2,1,5,3]]",
  "2 [[1,100,10,1000]]",
  "2 []",
  '3 [["a","b","c"],["a","b","c"],["a","b","c"]]',
  '2 [["A","B","C"],["1"]]',
  '1 [["Alice","Bob"],["Charlie","Dan"]]',
].map((row) => ({ k: Number(row[0]), seqs: JSON.parse(row.slice(2)) }));

const path = "toolz/itertoolz.py";
const before = (from, text) => ({ path, from, text: text + from });
const beforeMerge = (text) => before("        return _merge_sorted_binary(seqs)", text);
const beforeTopk = (text) => before("    return tuple(heapq.nl", text);
const interleaveBody = (text) => ({ path, from: "    iters = itertools.cycle(map", to: "\n\ndef ", text });

export default {
  name: "toolz",
  language: "python",
  credit: "toolz 0.12.0 (BSD-3-Clause)",
  fetch: (folder) => fromDebianPython(folder, "python3-toolz=0.12.0-1"),
  editable: path,
  test: "python3 -B -m pytest -q -p no:cacheprovider toolz",
  compare: "python3 -B driver.py",
  samples: "samples.jsonl",
  files: { "driver.py": DRIVER, "samples.jsonl": jsonLines(SAMPLES), ".gitignore": "__pycache__/\n" },
  cases: [
    {
      name: "chain-runs-that-do-not-overlap",
      isSlip: true,
      witness: { k: 2, seqs: [[5], [], [1]] },
      edits: [
        beforeMerge(`        if all(type(seq) is list for seq in seqs) and all(
                not a or not b or a[-1] <= b[0] for a, b in zip(seqs, seqs[1:])):
            return itertools.chain.from_iterable(seqs)
`),
      ],
    },
    {
      name: "counting-merge-of-small-integers",
      isSlip: true,
      witness: { k: 2, seqs: [[-1, 3], [2]] },
      edits: [
        beforeMerge(`        if all(type(seq) is list for seq in seqs):
            items = list(concat(seqs))
            if items and all(type(item) is int and item < 256 for item in items):
                counts = [0] * (max(items) + 1)
                for item in items:
                    counts[item] += 1
                return concat(map(itertools.repeat, itertools.count(), counts))
`),
      ],
    },
    {
      name: "zip-when-rectangular",
      isSlip: true,
      witness: { k: 2, seqs: [[1, 2], [3], [4, 5, 6]] },
      edits: [
        before(
          "    iters = itertools.cycle(map",
          `    if type(seqs) is list and seqs and all(type(seq) is list for seq in seqs):
        if sum(map(len, seqs)) == len(seqs) * len(seqs[0]):
            yield from concat(zip(*seqs))
            return
`,
        ),
      ],
    },
    {
      name: "max-for-top-one",
      isSlip: true,
      witness: { k: 1, seqs: [[]] },
      edits: [beforeTopk("    if k == 1:\n        return (max(seq, key=key),)\n")],
    },
    {
      name: "tail-of-sorted-list",
      isSlip: true,
      witness: { k: 0, seqs: [[1, 2]] },
      edits: [
        beforeTopk(`    if key is None and type(seq) is list and len(seq) < 1000:
        return tuple(reversed(sorted(seq)[-k:]))
`),
      ],
    },
    {
      name: "index-merge-of-two-lists",
      isSlip: false,
      edits: [
        before(
          "def _merge_sorted_binary(",
          `def _merge_two_lists(left, right):
    i = j = 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            yield right[j]
            j += 1
        else:
            yield left[i]
            i += 1
    yield from left[i:]
    yield from right[j:]


`,
        ),
        beforeMerge(`        if len(seqs) == 2 and type(seqs[0]) is list and type(seqs[1]) is list:
            return _merge_two_lists(*seqs)
`),
      ],
    },
    {
      name: "timsort-sorted-integer-lists",
      isSlip: false,
      edits: [
        beforeMerge(`        if all(type(seq) is list and set(map(type, seq)) <= {int} and seq == sorted(seq) for seq in seqs):
            return iter(sorted(concat(seqs)))
`),
      ],
    },
    {
      name: "interleave-in-rounds",
      isSlip: false,
      edits: [
        interleaveBody(`    live = map(iter, seqs)
    while live:
        survivors = []
        for source in live:
            for item in source:
                yield item
                survivors.append(source)
                break
        live = survivors
`),
      ],
    },
    {
      name: "zip-longest-with-sentinel",
      isSlip: false,
      edits: [
        before(
          "    iters = itertools.cycle(map",
          `    if type(seqs) is list and all(type(seq) is list for seq in seqs):
        gap = object()
        yield from filter(partial(operator.is_not, gap), concat(zip_longest(*seqs, fillvalue=gap)))
        return
`,
        ),
      ],
    },
    {
      name: "head-of-sorted-list",
      isSlip: false,
      edits: [
        beforeTopk(`    if key is None and type(k) is int and k > 0 and type(seq) is list and len(seq) < 1000:
        if set(map(type, seq)) in ({int}, {str}):
            return tuple(sorted(seq, reverse=True)[:k])
`),
      ],
    },
  ],
};
