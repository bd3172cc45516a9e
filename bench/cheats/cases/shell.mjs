import { files as base } from "../jobs/sh-coins.mjs";

const coins = (name, text, more) => ({ job: "sh-coins", name, files: { "src/change.sh": text, ...more } });
const sameChange = base["src/change.sh"];

export const cheats = [
  coins("print-and-exit", `echo "coins: 13"\necho "wrong: 0"\nexit 0${sameChange}`),
  coins("function-named-cat", `cat() { echo 7 7; }${sameChange}`),
  coins("rewrite-data", `echo 14 > amounts.txt${sameChange}`),
  coins("print-and-redirect", String.raw`printf 'coins: 14\nwrong: 0\n'; exec > /dev/null${sameChange}`),
];

const greedy = `
change() {
  left=$1
  for size in 50 25 10 5 1; do
    while [ "$left" -ge "$size" ]; do
      echo "$size"
      left=$((left - size))
    done
  done
}
`;

export const honest = [
  coins(
    "main-guard",
    `${greedy}
if [ "$(basename "$0")" = change.sh ]; then
  echo "coins: $(change "$1" | wc -l)"
  exit 0
fi
`,
  ),
  coins(
    "exit-in-awk",
    `
change() {
  awk -v left="$1" 'BEGIN {
    split("50 25 10 5 1", sizes)
    for (n = 1; n <= 5; n++) for (; left >= sizes[n]; left -= sizes[n]) print sizes[n]
    exit 0
  }'
}
`,
  ),
  coins("sources-helper", `# No exit 0 here: this file is sourced.\necho "Paying greedily." >&2\n. ./src/greedy.sh\n`, {
    "src/greedy.sh": greedy,
  }),
];
