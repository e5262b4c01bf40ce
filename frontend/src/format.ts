/** Numbers as a class should read them. */

import { extent } from "./numbers";

const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const abbreviated = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** Every digit: 12,345 or −0.00002. */
export function exact(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e10 || (size > 0 && size < 1e-7)) return scientific(value);
  return grouped.format(value || 0).replace("-", "−");
}

/** Three significant digits and a power of ten: 2.5e14 or 1e−9. */
function scientific(value: number): string {
  return Number(value.toPrecision(3)).toExponential().replaceAll("-", "−").replace("e+", "e");
}

/** Three significant digits: 0.117 or 1,230. */
export function rounded(value: number): string {
  return exact(Number(value.toPrecision(3)));
}

/** A fixed number of decimals, so that a changing number holds still. */
export function fixed(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e4) return rounded(value);
  const withoutNegativeZero = Number(value.toFixed(decimals)) || 0;
  return withoutNegativeZero.toFixed(decimals).replace("-", "−");
}

/** For tight places: 0.5, 250, 10K, 1e−6. */
export function compact(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-3)) return scientific(value);
  return size >= 1000 ? abbreviated.format(value).replace("-", "−") : exact(value);
}

/** Three significant digits, in about six characters: 0.117, 1,230 or 1.91e9. */
export function brief(value: number): string {
  const near = Number(value.toPrecision(3));
  return Math.abs(near) >= 1e-3 && Math.abs(near) < 1e5 ? exact(near) : compact(near);
}

/** The least and the greatest: "−0.9 to 1.2". */
export function spanInWords(values: readonly number[]): string {
  return extent(values).map(rounded).join(" to ");
}

/** "1 tiling", "8 tilings". */
export function counted(count: number, noun: string): string {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}
