/** Chooses among the pictures on offer, and lays them out on shared axes. */

import { decades, type Ranges } from "../../drawing/ranges";
import { at } from "../../numbers";
import type { Arrangement, Panel } from "../../scenes/scene";
import type { Run } from "../../views/view";
import { type CurveOffer, curveOffers } from "./curves";
import { layoutsFor } from "./layout";
import { type Offer, QUANTITIES, type RangeOf } from "./offer";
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
export function rangesFor(run: Run, runs: Run[], ranges: Ranges): RangeOf {
  const peers = hasDiverged(run) ? [run] : runs.filter((other) => !hasDiverged(other));
  return (quantity, options) => {
    const numbers = peers.flatMap(({ snapshot }) => QUANTITIES[quantity](snapshot));
    if (options?.mayBeLog && numbers.every((number) => number > 0)) return decades(numbers);
    return ranges.linear(`${quantity} of ${peers.map(({ slot }) => slot)}`, numbers);
  };
}

/** As many of the most telling pictures as fit a projector: at least one of each run. */
function usualPictures(offered: Offer[][]): string[] {
  const byRun = offered.map((offers) => offers.map(({ id }) => id));
  const [first = []] = byRun;
  const room = [first.includes("matrix") ? 4 : 3, 2][byRun.length - 1] ?? 1;
  const chosen = first.slice(0, room);
  for (const ids of byRun) {
    if (!ids.some((id) => chosen.includes(id))) chosen.push(at(ids, 0));
  }
  // Among more than two runs, a surface would be too small to read.
  return chosen.map((id) => (id === "surface" && byRun.length > 2 ? "heatmap" : id));
}

/** The most telling curve for each unit that the runs count in. */
function usualCurves(curves: CurveOffer[]): string[] {
  return curves
    .filter((curve) => curve === curves.find(({ unit }) => unit === curve.unit))
    .map(({ id }) => id);
}

/** `wanted` names the pictures to show. If none of them is on offer, the first that fit are. */
export function arrange(runs: Run[], wanted: string[], ranges: Ranges): Board {
  const offered = runs.map((run) => ({ run, offers: offersFor(run) }));
  const pictures = offered
    .flatMap(({ offers }) => offers)
    .filter((offer, i, all) => all.findIndex(({ id }) => id === offer.id) === i);
  const curves = curveOffers(runs);
  const all = [...pictures, ...curves];
  const shown = all.some(({ id }) => wanted.includes(id))
    ? wanted
    : [...usualPictures(offered.map(({ offers }) => offers)), ...usualCurves(curves)];

  const rows = pictures
    .filter(({ id }) => shown.includes(id))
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
    .filter(({ id }) => shown.includes(id))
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
    choices: all.map(({ id, name }) => ({ id, name, isShown: shown.includes(id) })),
  };
}
