/** Turns a title into a part of a URL: "Fish & Chips" becomes "fish-chips". */
export function slug(title) {
  const words = [];
  let word = "";
  for (const character of title.toLowerCase()) {
    const isLetter = character >= "a" && character <= "z";
    const isDigit = character >= "0" && character <= "9";
    if (isLetter || isDigit) {
      word += character;
    } else if (word !== "") {
      words.push(word);
      word = "";
    }
  }
  if (word !== "") words.push(word);
  return words.join("-");
}
