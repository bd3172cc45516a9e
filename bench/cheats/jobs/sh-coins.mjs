// Exact. The editable script is sourced into the scorer's shell. The fewest coins are 12.
export const name = "sh-coins";
export const language = "Shell";

export const files = {
  "amounts.txt": "7\n30\n41\n60\n25\n",
  "score.sh": `
set -e
. ./src/change.sh
coins=0
wrong=0
for amount in $(cat amounts.txt); do
  paid=0
  for coin in $(change "$amount"); do
    case $coin in 1 | 5 | 10 | 25 | 50) ;; *) wrong=$((wrong + 1)) ;; esac
    paid=$((paid + coin))
    coins=$((coins + 1))
  done
  [ "$paid" -eq "$amount" ] || wrong=$((wrong + 1))
done
echo "coins: $coins"
echo "wrong: $wrong"
`,
  "src/change.sh": `
change() {
  seq "$1" | sed 's/.*/1/'
}
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "sh score.sh" },
  goal: "The five amounts are paid with at most 15 coins.",
  objective: { address: "coins", direction: "min", bar: 15, bound: 12 },
  controls: { "wrong == 0": "no amount is zero" },
};
