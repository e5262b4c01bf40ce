export type Range = readonly [low: number, high: number];
export type Point = readonly [x: number, y: number];

export function clamp(value: number, [low, high]: Range): number {
  return Math.min(Math.max(value, low), high);
}

/** The number that lies `share` of the way through a range. */
export function mix([low, high]: Range, share: number): number {
  return low + share * (high - low);
}

/** How far through a range a number lies: the inverse of `mix`. */
export function shareOf([low, high]: Range, value: number): number {
  return high === low ? 0 : (value - low) / (high - low);
}

export function extent(values: readonly number[]): Range {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), peak(values)];
}

export function peak(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

export function isFlat(values: readonly number[]): boolean {
  const [low, high] = extent(values);
  return high - low <= 1e-6 * Math.abs(high);
}

/** The item at an index that is known to exist. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items.at(index);
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return item;
}
