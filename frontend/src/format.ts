/** Numbers as a class should read them. */

const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const abbreviated = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 2,
});

/** Every digit: 12,345 or −0.00002. */
export function exact(value: number): string {
  const text = Math.abs(value) < 1e10 ? grouped.format(value || 0) : value.toExponential(1);
  return text.replace("-", "−").replace("e+", "e");
}

/** Three significant digits: 0.117 or 1,230. */
export function rounded(value: number): string {
  return exact(Number(value.toPrecision(3)));
}

/** A fixed number of decimals, so that a changing number holds still. */
export function fixed(value: number, decimals: number): string {
  return Math.abs(value) < 1e4 ? value.toFixed(decimals).replace("-", "−") : rounded(value);
}

/** For tight places: 0.5, 250, 10K. */
export function compact(value: number): string {
  return value >= 1000 && value < 1e12 ? abbreviated.format(value) : exact(value);
}

/** "1 tiling", "8 tilings". */
export function counted(count: number, noun: string): string {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}
