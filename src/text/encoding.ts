import { isUtf8 } from "node:buffer";
import { unreadable } from "./fault.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** A file's text, with what is needed to write it back byte for byte. */
export interface Decoded {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

// Bytes 0x80 to 0x9f. Some releases of Node decode them as Latin-1, and none can encode them.
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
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
    const latin = bytes.toString("latin1");
    if (UTF8_SEQUENCE.test(latin)) throw unreadable("The file mixes UTF-8 with another encoding.", AS_UTF8);
    return latin.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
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

function toWindows1252(character: string): string {
  const index = WINDOWS_1252.indexOf(character);
  if (index >= 0) return String.fromCharCode(0x80 + index);
  throw unreadable(`The file is saved as Windows-1252, which cannot hold \`${character}\`.`, AS_UTF8);
}

export function encode({ text, encoding, bom }: Decoded): Buffer {
  const whole = bom ? `\ufeff${text}` : text;
  if (encoding === "utf-8") return Buffer.from(whole);
  if (encoding === "windows-1252") return Buffer.from(whole.replace(/[\u0100-\u{10ffff}]/gu, toWindows1252), "latin1");
  const bytes = Buffer.from(whole, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
