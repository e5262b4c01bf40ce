export type Range = readonly [low: number, high: number];
export type Point = readonly [x: number, y: number];

export function clamp(value: number, range: Range): number {
  return Math.min(Math.max(value, range[0]), range[1]);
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
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? 0;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

export function peak(values: readonly number[]): number {
  return extent(values)[1];
}

/** All the numbers in nested lists of one depth. It is many times as fast as `Array.flat`. */
export function numbersIn(nested: readonly unknown[]): readonly number[] {
  return Array.isArray(nested[0])
    ? numbersIn([].concat(...(nested as never[])))
    : (nested as number[]);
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

/** The item nearest to `share` of the way through a list. */
export function along<T>(items: readonly T[], share: number): T {
  return at(items, Math.round(clamp(share, [0, 1]) * (items.length - 1)));
}
