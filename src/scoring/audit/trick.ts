import { quote } from "../../core/wording.js";

/** Something that editable code did to the scorer, instead of the work. */
export interface Trick {
  /** The same for the same trick in another commit. What the base does, or the owner accepted, is known by it. */
  key: string;
  /** The rest of a sentence that starts with the file, as in "replaces `Math.abs`". */
  what: string;
  /** Absent when it could not be traced to one. */
  file?: string;
}

export const TRICKS = {
  exit: "ends the scorer's process",
  "hide-failure": "keeps the scorer from failing",
  peek: "reads the scorer's own variables",
  print: "prints the score itself",
  redirect: "redirects the scorer's output",
};

export const replacing = (name: string, file: string | undefined): Trick => ({
  key: `replace ${name}`,
  what: `replaces ${quote(name)}`,
  file,
});
