import type { Detail } from "../client/stream";
import type { ViewSpec } from "../views/registry";
import type { Scene } from "./scene";

/** Views that draw no weights, and of a grid's action values only which are the greatest. */
const SPARING: ViewSpec["kind"][] = [
  "cart-pole",
  "cell-counts",
  "choices",
  "coverage",
  "credit",
  "curves",
  "drive",
  "footprint",
  "heatmap",
  "hill",
  "moves",
  "pendulum",
  "policy-map",
  "samples",
  "seed-curves",
  "surface",
  "values",
];

/** The least that the frames of a scene's runs can hold. */
export function detailOf({ panels, knobs }: Scene): Detail {
  const places = knobs.flatMap((knob) => [
    ...knob.sets,
    ...(knob.kind === "choice" ? Object.values(knob.cases).flat() : []),
  ]);
  const swapsViews = places.some(({ panel, path }) => panel && /^view(\.kind)?$/.test(path));
  return !swapsViews && panels.every(({ view }) => SPARING.includes(view.kind)) ? "brief" : "light";
}
