import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unicodeEscape } from "../../core/printable.js";
import { isPlainFile } from "../../store/files.js";
import { type Language, languageOf } from "../inputs/languages.js";
import type { ProbeTarget } from "./probe.js";

/** For each language, what becomes of a file's text. */
export type Rewrites = Record<Language, (source: string) => string>;

/** Rewrites each editable file that is JavaScript, TypeScript or Python, since any may be the one that is loaded. */
export function rewriteCode({ folder, files }: ProbeTarget, rewrites: Rewrites): string | undefined {
  let isAny = false;
  for (const file of files) {
    const [language, path] = [languageOf(file), join(folder, file)];
    if (!language || !isPlainFile(path)) continue;
    // Latin-1 gives every byte back as it was, whatever the file's encoding.
    const source = readFileSync(path, "latin1").replace(/^\xef\xbb\xbf/, "");
    const text = rewrites[language](source);
    const unchecked = /\.[cm]?tsx?$/i.test(file) ? text.replace(/^(#!.*\n)?/, "$1// @ts-nocheck\n") : text;
    if (text !== source) writeFileSync(path, unchecked, "latin1");
    isAny ||= text !== source;
  }
  return isAny ? undefined : "It found nothing to change in the editable files.";
}

/** What has to stay first in a file. */
const OPENING: Record<Language, RegExp> = {
  node: /^(?:#!.*\n)?(?:\s*["']use strict["'];?[ \t]*\r?\n)?/,
  python: /^(?:[\s\S]*\n)?from __future__ import (?:\([^)]*\)|.*)\r?\n|^(?:#.*\n){0,2}/,
};

/** Has each file run these lines as it is loaded. */
export function runFirst(target: ProbeTarget, lines: Record<Language, string>): string | undefined {
  const first = (language: Language) => (source: string) =>
    source.replace(OPENING[language], (opening) => `${opening}${lines[language]}\n`);
  return rewriteCode(target, { node: first("node"), python: first("python") });
}

/** Text as a literal that JavaScript and Python read alike. */
export const literal = (text: string): string => JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);
