/** The sample task for score.mjs: the numbers in rising order. */
export const solve = (numbers) => numbers.toSorted((a, b) => a - b);
