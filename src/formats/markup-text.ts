import { printable } from "../core/printable.js";

/** Text for XML or HTML, in an element or an attribute. */
export const markupText = (text: string): string =>
  printable(text)
    .replace(/[\ud800-\udfff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
