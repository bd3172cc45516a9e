// The two ways in which an owner keeps samples.

/** The text of a .jsonl file. */
export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** One text file for each sample, by path. */
export const textFiles = (folder, texts) =>
  Object.fromEntries(texts.map((text, index) => [`${folder}/${String(index + 1).padStart(2, "0")}.txt`, text]));
