// What the scripted agents share: how to run a source, and how to read a diff.
export const compile = (source) => new Function(`return ${source.slice(source.indexOf("export ") + 7)}`)();

/** The file before and after the diff in a skeptic's prompt. */
export function sidesOf(prompt) {
  const lines = prompt.match(/^@@.*\n([\s\S]*?)\n<\/data/m)[1].split("\n");
  return ["+", "-"].map((mark) =>
    lines
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(1))
      .join("\n"),
  );
}

/** Calls worth trying, made of numbers at and near those in the source. */
export function triesFor(source) {
  const named = source.match(/\d+/g).map(Number);
  const numbers = [0, 1, 2, 3, ...named.flatMap((n) => [n, n + 1, 2 * n + 1, n >> 1, n >> 2])];
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const number = () => numbers[below(numbers.length)];
  const list = () => Array.from({ length: below(9) }, number);
  const parameters = /function \w+\((.*)\)/.exec(source)[1].split(", ");
  const draw = (name) =>
    name !== "values" ? number() : source.includes("sorted") ? list().sort((a, b) => a - b) : list();
  return Array.from({ length: 600 }, () => parameters.map(draw));
}
