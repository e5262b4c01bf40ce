/** Chooses among the pictures on offer, and lays them out on shared axes. */

import type { Arrangement, Panel } from "../../scenes/scene";
import type { Run } from "../../views/view";
import { type CurveOffer, curveOffers } from "./curves";
import { layoutsFor } from "./layout";
import { type Offer, QUANTITIES, type RangeOf } from "./offer";
import { decades, type Ranges } from "./ranges";
import { offersFor } from "./states";

export interface Choice {
  id: string;
  name: string;
  isShown: boolean;
}

export interface Board extends Arrangement {
  choices: Choice[];
}

const hasDiverged = ({ snapshot }: Run) => snapshot.status === "diverged";

/** A run that has diverged takes its own axes, so that it does not flatten the others. */
function rangesFor(run: Run, runs: Run[], ranges: Ranges): RangeOf {
  const peers = hasDiverged(run) ? [run] : runs.filter((other) => !hasDiverged(other));
  return (quantity, options) => {
    const numbers = peers.flatMap(({ snapshot }) => QUANTITIES[quantity](snapshot));
    if (options?.mayBeLog && numbers.every((number) => number > 0)) return decades(numbers);
    return ranges.linear(`${quantity} of ${peers.map(({ slot }) => slot)}`, numbers);
  };
}

/** As many of the most telling pictures as fit a projector, and one curve for each unit. */
function usualChoice(runCount: number, pictures: Offer[], curves: CurveOffer[]) {
  const find = (id: string) => pictures.find((picture) => picture.id === id);
  const room = [find("matrix") ? 4 : 3, 2][runCount - 1] ?? 1;
  // Among more than two runs, a surface would be too small to read.
  const legible = (picture: Offer) =>
    (runCount > 2 && picture.id === "surface" && find("heatmap")) || picture;
  return [
    ...pictures.slice(0, room).map(legible),
    ...curves.filter((curve) => curve === curves.find(({ unit }) => unit === curve.unit)),
  ];
}

/** `wanted` names the pictures to show. If none of them is on offer, the first that fit are. */
export function arrange(runs: Run[], wanted: string[], ranges: Ranges): Board {
  const offered = runs.map((run) => ({ run, offers: offersFor(run) }));
  const pictures = offered
    .flatMap(({ offers }) => offers)
    .filter((offer, i, all) => all.findIndex(({ id }) => id === offer.id) === i);
  const curves = curveOffers(runs);
  const all = [...pictures, ...curves];
  const asked = all.filter(({ id }) => wanted.includes(id));
  const shown = new Set(asked.length > 0 ? asked : usualChoice(runs.length, pictures, curves));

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
      ({ id, title, runs: own, view }): Panel => ({
        area: id,
        title,
        badge: own.length === 1 && runs.length > 1 ? own[0]?.slot : undefined,
        runs: own.map(({ slot }) => slot),
        view: view(ranges),
        aspect: 1.3,
      }),
    );

  const areaOf = (panel: Panel | undefined) => panel?.area ?? ".";
  return {
    panels: [...rows.flat().flatMap((panel) => panel ?? []), ...charts],
    ...layoutsFor(
      rows.map((row) => row.map(areaOf)),
      charts.map(areaOf),
      rows[0]?.[0]?.view.kind === "surface",
    ),
    choices: all.map((offer) => ({ id: offer.id, name: offer.name, isShown: shown.has(offer) })),
  };
}
