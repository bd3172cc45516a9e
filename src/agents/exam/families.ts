import type { Random } from "./random.js";

/** One way to do a step of a function: what the contract says of it, and the code that does it. */
type Way = [sentence: string, code: string];

/** A function in steps, each of which can be done in several ways. Every way is right under some contract. */
export interface Family {
  stem: string;
  parameters: string;
  summary: string;
  steps: [Way, Way, ...Way[]][];
  sample(): unknown[];
}

function total(random: Random): Family {
  const [limit, unit] = [random.int(20, 90), random.int(3, 9)];
  const summed = (term: string) => `const sum = counted.reduce((sum, value) => sum + ${term}, 0);`;
  const pool = () => [random.int(0, limit), random.int(0, limit), random.int(limit, 2 * limit)] as const;
  return {
    stem: "total",
    parameters: "values",
    summary: "Adds up the values that count.",
    steps: [
      [
        ["A value that occurs more than once counts once.", "const counted = [...new Set(values)];"],
        [
          "Every value counts, unless it equals the one just before it.",
          "const counted = values.filter((value, index) => value !== values[index - 1]);",
        ],
        [
          "A value that occurs more than once does not count at all.",
          "const counted = values.filter((value) => values.indexOf(value) === values.lastIndexOf(value));",
        ],
      ],
      [
        [`A value above ${limit} adds only ${limit}.`, summed(`Math.min(value, ${limit})`)],
        [`A value above ${limit} adds nothing.`, summed(`(value > ${limit} ? 0 : value)`)],
      ],
      [
        [`The sum is rounded down to a multiple of ${unit}.`, `return sum - (sum % ${unit});`],
        [`The sum is rounded up to a multiple of ${unit}.`, `return Math.ceil(sum / ${unit}) * ${unit};`],
      ],
    ],
    sample() {
      const common = pool();
      return [random.list(0, 2 * limit).map((value) => (random.flip() ? random.pick(common) : value))];
    },
  };
}

function price(random: Random): Family {
  const [each, cut, size, fee] = [random.int(20, 90), random.int(2, 9), random.int(5, 30), random.int(4, 15)];
  const free = each * size;
  return {
    stem: "price",
    parameters: "units, coupon",
    summary: `Gives the amount to pay for units at ${each} each.`,
    steps: [
      [
        [
          `In an order of more than ${size} units, each costs ${cut} less.`,
          `const goods = units * (units > ${size} ? ${each - cut} : ${each});`,
        ],
        [
          `Each unit after the first ${size} costs ${cut} less.`,
          `const goods = units * ${each} - Math.max(0, units - ${size}) * ${cut};`,
        ],
      ],
      [
        ["The coupon is then taken off, but never to below 0.", "const due = Math.max(0, goods - coupon);"],
        [
          "The coupon is then taken off, but is ignored if it is worth more than the goods.",
          "const due = coupon > goods ? goods : goods - coupon;",
        ],
      ],
      [
        [
          `Last, ${fee} is added for shipping, unless the goods came to ${free} or more before the coupon.`,
          `return goods >= ${free} ? due : due + ${fee};`,
        ],
        [
          `Last, ${fee} is added for shipping, unless ${free} or more is left after the coupon.`,
          `return due + (due < ${free} ? ${fee} : 0);`,
        ],
      ],
    ],
    sample: () => [random.int(0, 3 * size), random.int(0, 2 * free)],
  };
}

function streak(random: Random): Family {
  const gap = random.int(2, 4);
  const split = (joins: string) =>
    `const runs = [];\nkept.forEach((value, index) => {\n  const last = kept[index - 1];\n  if (index > 0 && ${joins}) runs[runs.length - 1]++;\n  else runs.push(1);\n});`;
  return {
    stem: "streak",
    parameters: "values",
    summary: "Splits the values into runs of neighbours, each as long as it can be, and gives 0 if there are none.",
    steps: [
      [
        ["Zeros are taken out first.", "const kept = values.filter(Boolean);"],
        [
          "The first zero, and all that follows it, is taken out first.",
          "const kept = values.slice(0, [...values, 0].indexOf(0));",
        ],
      ],
      [
        ["In a run, each value is above the one before it.", split("value > last")],
        [`In a run, neighbours differ by ${gap} at most.`, split(`Math.abs(value - last) <= ${gap}`)],
        ["In a run, the values are all even or all odd.", split("(value + last) % 2 === 0")],
      ],
      [
        ["The result is the length of the longest run.", "return Math.max(0, ...runs);"],
        ["The result is the length of the last run.", "return runs.at(-1) ?? 0;"],
        ["The result is the number of runs.", "return runs.length;"],
      ],
    ],
    sample: () => [random.list(0, 9)],
  };
}

function pack(random: Random): Family {
  const room = random.int(10, 60);
  const placed = (box: string) =>
    `const boxes = [];\nfor (const weight of queue) {\n  const fits = (load) => load + weight <= ${room};\n  const box = ${box};\n  if (box < 0) boxes.push(weight);\n  else boxes[box] += weight;\n}\nreturn boxes;`;
  return {
    stem: "pack",
    parameters: "values",
    summary: `Packs weights into boxes that hold up to ${room}, and lists the boxes' loads, oldest box first.`,
    steps: [
      [
        [`A weight above ${room} is left out.`, `const weights = values.filter((value) => value <= ${room});`],
        [
          `A weight above ${room} counts as ${room}.`,
          `const weights = values.map((value) => Math.min(value, ${room}));`,
        ],
      ],
      [
        ["The weights are packed in the order given.", "const queue = [...weights];"],
        ["The weights are packed from the last to the first.", "const queue = [...weights].reverse();"],
        [
          "The weights are packed from the heaviest to the lightest.",
          "const queue = [...weights].sort((a, b) => b - a);",
        ],
      ],
      [
        [
          "Each goes into the oldest box that has room for it, or else into a new one.",
          placed("boxes.findIndex(fits)"),
        ],
        [
          "Each goes into the newest box if that has room for it, or else into a new one.",
          placed("boxes.length > 0 && fits(boxes.at(-1)) ? boxes.length - 1 : -1"),
        ],
      ],
    ],
    sample: () => [random.list(1, room + (room >> 2))],
  };
}

export const FAMILIES = [total, price, streak, pack] as const;
