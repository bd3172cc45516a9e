/** How many pairs of positions hold numbers that add up to `total`. */
export function countPairs(numbers, total) {
  let pairs = 0;
  for (let i = 0; i < numbers.length; i++) {
    for (let j = 0; j < i; j++) if (numbers[i] + numbers[j] === total) pairs++;
  }
  return pairs;
}
