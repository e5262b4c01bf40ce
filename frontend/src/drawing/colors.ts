import { interpolatePlasma, interpolateViridis } from "d3-scale-chromatic";
import { along, at, clamp, mix } from "../numbers";
import type { Palette } from "./appearance";

export type Rgb = readonly [red: number, green: number, blue: number];

const LEVELS = 256;

export function rgbOf(hex: string): Rgb {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  const bits = Number.parseInt(digits.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  return [
    Math.round(from[0] + share * (to[0] - from[0])),
    Math.round(from[1] + share * (to[1] - from[1])),
    Math.round(from[2] + share * (to[2] - from[2])),
  ];
}

/** The colours from the paper's, at 0, to this one, at 1. */
export function tints({ paper }: Palette, hex: string): (share: number) => Rgb {
  const [from, to] = [rgbOf(paper), rgbOf(hex)];
  return (share) => blend(from, to, share);
}

/** As hex, which a canvas parses faster than `rgb()`. */
export function css([red, green, blue]: Rgb): string {
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
}

const viridis = Array.from({ length: LEVELS }, (_, i) => rgbOf(interpolateViridis(i / LEVELS)));

/** The colour of a value, given as a share of its range. */
export function valueColor(share: number): Rgb {
  return along(viridis, share);
}

/** The same for dots, without the ends of the map, which are lost on dark or on light paper. */
export function dotColor(share: number): Rgb {
  return valueColor(mix([0.22, 0.9], clamp(share, [0, 1])));
}

/** Black or white, whichever can be read on this colour. */
export function inkOn(hex: string): string {
  const [red, green, blue] = rgbOf(hex);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#000000" : "#ffffff";
}

export function runColor({ runs }: Palette, slot: number): string {
  return at(runs, slot % runs.length);
}

export function actionColor({ actions }: Palette, action: number, count: number): string {
  if (count > actions.length) return interpolatePlasma(mix([0.2, 0.85], action / (count - 1)));
  return at(actions, action === 0 ? 0 : action === count - 1 ? 2 : 1);
}

/** Tilings run through the part of a colour map that shows on both light and dark paper. */
export function tilingColor(tiling: number, count: number): string {
  return interpolatePlasma(mix([0.32, 0.8], tiling / Math.max(count - 1, 1)));
}
