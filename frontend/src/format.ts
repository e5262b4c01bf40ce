/** Numbers as a class should read them. */

const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const abbreviated = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 2,
});

/** Every digit: 12,345 or −0.00002. */
export function exact(value: number): string {
  const text =
    Math.abs(value) < 1e10
      ? grouped.format(value || 0)
      : value.toExponential(1).replace(".0e", "e");
  return text.replace("-", "−").replace("e+", "e");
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

/** For tight places: 0.5, 250, 10K. */
export function compact(value: number): string {
  const isLong = Math.abs(value) >= 1000 && Math.abs(value) < 1e12;
  return isLong ? abbreviated.format(value).replace("-", "−") : exact(value);
}

/** "1 tiling", "8 tilings". */
export function counted(count: number, noun: string): string {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}
