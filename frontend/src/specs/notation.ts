/**
 * Numbers, lists and tables as text: commas or spaces within a row, a line for each row, and a
 * blank line between tables. JSON is read too. Text that is none of these is kept as it is.
 */

import type { Depths } from "./schema";

const SEPARATORS = [", ", "\n", "\n\n"];
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;

function depthOf(value: unknown): number {
  return Array.isArray(value) ? 1 + depthOf(value[0]) : 0;
}

/** A long decimal is written as a simple fraction, if it is exactly one. */
function writeNumber(value: number): string {
  const decimal = String(value);
  for (let bottom = 3; decimal.length > 15 && bottom <= 100; bottom++) {
    const top = Math.round(value * bottom);
    if (top / bottom === value && !Number.isInteger(value)) return `${top}/${bottom}`;
  }
  return decimal;
}

export function write(value: unknown): string {
  if (value == null) return "";
  if (typeof value === "number") return writeNumber(value);
  if (typeof value !== "object") return String(value);
  const separator = SEPARATORS[depthOf(value) - 1];
  const isPlain = Array.isArray(value) && value.length > 0 && separator;
  return isPlain ? value.map(write).join(separator) : JSON.stringify(value);
}

/** A number, a fraction such as 0.5/8, true or false. */
function readWord(word: string): unknown {
  if (/^(true|false)$/i.test(word)) return word.toLowerCase() === "true";
  const terms = word.replaceAll("−", "-").split("/");
  const [top = 0, bottom = 1] = terms.map(Number);
  const isNumber = terms.length <= 2 && terms.every((term) => DECIMAL.test(term));
  return isNumber && Number.isFinite(top / bottom) ? top / bottom : word;
}

function readAt(depth: number, text: string): unknown {
  if (depth === 0) return readWord(text);
  const pieces = text.split([/[\s,;]+/, /\n/][depth - 1] ?? /\n\s*\n/);
  return pieces.flatMap((piece) => (piece.trim() ? [readAt(depth - 1, piece.trim())] : []));
}

/** The shallowest reading of a text that the setting allows. Undefined if the text is blank. */
export function read(typed: string, depths: Depths): unknown {
  const text = typed.trim().replace(/ *\/ */g, "/");
  if (!text) return undefined;
  if (/^[[{]/.test(text)) {
    try {
      return JSON.parse(typed);
    } catch {
      return typed;
    }
  }
  const deepest = Math.max(...depths);
  if (deepest === 0 && GROUPED.test(text)) return Number(text.replaceAll(",", ""));
  const written = [/[\s,;]/, /\n/, /\n\s*\n/].findLastIndex((mark) => mark.test(text)) + 1;
  return readAt(Math.min(...depths.filter((depth) => depth >= written), deepest), text);
}
