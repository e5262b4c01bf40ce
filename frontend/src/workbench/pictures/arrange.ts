/** Chooses among the pictures on offer, and lays them out on shared axes. */

import type { Arrangement, Panel } from "../../scenes/scene";
import type { Run } from "../../views/view";
import { curveOffers } from "./curves";
import { type Grid, gridFor } from "./layout";
import type { Ranges } from "./ranges";
import { offersFor, QUANTITIES, type RangeOf } from "./states";

/** How many pictures of each run, and how many curves, fit a projector: by the number of runs. */
const ROOM = [
  [3, 1],
  [2, 1],
  [1, 1],
  [1, 1],
];

export interface Choice {
  id: string;
  name: string;
  isShown: boolean;
}

export interface Board extends Arrangement {
  layout: Grid;
  choices: Choice[];
}

const hasDiverged = ({ snapshot }: Run) => snapshot.status === "diverged";

/** A run that has diverged takes its own axes, so that it does not flatten the others. */
function rangesFor(run: Run, runs: Run[], ranges: Ranges): RangeOf {
  const peers = hasDiverged(run) ? [run] : runs.filter((other) => !hasDiverged(other));
  return (quantity) =>
    ranges.linear(
      `${quantity} of ${peers.map(({ slot }) => slot)}`,
      peers.flatMap(({ snapshot }) => QUANTITIES[quantity](snapshot)),
    );
}

/** `wanted` names the pictures to show. If none of them is on offer, the first that fit are. */
export function arrange(runs: Run[], wanted: string[], ranges: Ranges): Board {
  const offered = runs.map((run) => ({ run, offers: offersFor(run.snapshot) }));
  const pictures = offered
    .flatMap(({ offers }) => offers)
    .filter((offer, i, all) => all.findIndex(({ id }) => id === offer.id) === i);
  const curves = curveOffers(runs);
  const all = [...pictures, ...curves];
  const [mostPictures, mostCurves] = ROOM[runs.length - 1] ?? [];
  // Among more than two runs, a surface would be too small to read.
  const likely = pictures.map(
    (picture) =>
      (runs.length > 2 &&
        picture.id === "surface" &&
        pictures.find(({ id }) => id === "heatmap")) ||
      picture,
  );
  const asked = all.filter(({ id }) => wanted.includes(id));
  const shown = new Set(
    asked.length > 0 ? asked : [...likely.slice(0, mostPictures), ...curves.slice(0, mostCurves)],
  );

  const rows = pictures
    .filter((picture) => shown.has(picture))
    .map(({ id }) =>
      offered.map(({ run, offers }): Panel | undefined => {
        const offer = offers.find((offer) => offer.id === id);
        return (
          offer && {
            area: `${id}-${run.slot}`,
            title: offer.title,
            badge: runs.length > 1 ? run.slot : undefined,
            runs: [run.slot],
            view: offer.view(rangesFor(run, runs, ranges)),
            aspect: offer.aspect ?? 1.5,
          }
        );
      }),
    );
  const charts = curves
    .filter((curve) => shown.has(curve))
    .map(
      ({ id, title, runs, view }): Panel => ({
        area: id,
        title,
        runs: runs.map(({ slot }) => slot),
        view: view(ranges),
        aspect: 1.3,
      }),
    );

  const areaOf = (panel: Panel | undefined) => panel?.area ?? ".";
  return {
    panels: [...rows.flat().flatMap((panel) => panel ?? []), ...charts],
    layout: gridFor(
      rows.map((row) => row.map(areaOf)),
      charts.map(areaOf),
      rows[0]?.[0]?.view.kind === "surface",
    ),
    choices: all.map((offer) => ({ id: offer.id, name: offer.name, isShown: shown.has(offer) })),
  };
}
