import { isUtf8 } from "node:buffer";
import * as windows1252 from "windows-1252";
import { unreadable } from "../core/fault.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** A file's text, with what is needed to write it back byte for byte. */
export interface Decoded {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

const UTF8_SEQUENCE = /[\xc2\xc3][\xa0-\xbf]|[\xe0-\xef][\x80-\xbf]{2}/;
const AS_UTF8 = "Save it as UTF-8.";

function detect(bytes: Buffer): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

function toText(bytes: Buffer, encoding: Encoding): string {
  if (encoding === "utf-8") return bytes.toString("utf8");
  if (encoding === "windows-1252") {
    if (UTF8_SEQUENCE.test(bytes.toString("latin1")))
      throw unreadable("The file mixes UTF-8 with another encoding.", AS_UTF8);
    // Some releases of Node decode it as Latin-1, and none can encode it.
    return windows1252.decode(bytes);
  }
  if (bytes.length % 2) throw unreadable("The file starts as UTF-16 but does not end as it.", AS_UTF8);
  return (encoding === "utf-16be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le");
}

/** Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
export function decode(bytes: Buffer): Decoded {
  const encoding = detect(bytes);
  const text = toText(bytes, encoding);
  if (text.includes("\0")) throw unreadable("The file holds NUL bytes, so it is not text.", AS_UTF8);
  const bom = text.startsWith("\ufeff");
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

function toWindows1252(text: string): Buffer {
  const bytes = Buffer.from(windows1252.encode(text, { mode: "replacement" }));
  const back = windows1252.decode(bytes);
  const lost = [...text].find((character, index) => character !== back[index]);
  if (lost) throw unreadable(`The file is saved as Windows-1252, which cannot hold \`${lost}\`.`, AS_UTF8);
  return bytes;
}

export function encode({ text, encoding, bom }: Decoded): Buffer {
  const whole = bom ? `\ufeff${text}` : text;
  if (encoding === "utf-8") return Buffer.from(whole);
  if (encoding === "windows-1252") return toWindows1252(whole);
  const bytes = Buffer.from(whole, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
