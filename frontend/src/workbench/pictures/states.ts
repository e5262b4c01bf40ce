/** The pictures of one run that suit its problem, the most telling first. */

import type { Snapshot } from "../../client/snapshot";
import { extent, type Range } from "../../numbers";
import type { ViewSpec } from "../../views/registry";

export interface Offer {
  /** Its name in the address. */
  id: string;
  /** Its name in the menu of pictures. */
  name: string;
  title: string;
  aspect?: number;
  /** Made only if it is shown. */
  view(rangeOf: RangeOf): ViewSpec;
}

/** The range of a quantity, which compared runs share. */
export type RangeOf = (quantity: keyof typeof QUANTITIES) => Range;

/** The least and greatest of an array by state, or nothing if there is no array. */
function ends(values: readonly unknown[] | null | undefined): readonly number[] {
  return values?.length ? extent(values.flat(2) as number[]) : [];
}

/** The numbers that an axis for each quantity has to cover. */
export const QUANTITIES = {
  values: ({ values, reference }: Snapshot) =>
    [values, reference?.values, reference?.limit_values].flatMap(ends),
  actionValues: ({ action_values, reference }: Snapshot) =>
    [action_values, reference?.action_values].flatMap(ends),
  weights: ({ weights, reference }: Snapshot) => [weights, reference?.limit_weights].flatMap(ends),
};

function agentOffers({ agent, problem: { scenery } }: Snapshot): Offer[] {
  const offer = (name: string, view: ViewSpec): Offer[] => [
    { id: "agent", name, title: `The ${name.toLowerCase()}`, view: () => view },
  ];
  if (!agent) return [];
  if (scenery.hill) return offer("Car", { kind: "hill" });
  if (scenery.track) return offer("Pole", { kind: "cart-pole" });
  if (scenery.walls) return offer("Maze", { kind: "maze" });
  return [];
}

function lineOffers({ problem, policy, history, reference }: Snapshot): Offer[] {
  const values: Offer = {
    id: "values",
    name: "Values",
    title: policy ? "Values of the greedy actions" : "Values",
    aspect: 1.2,
    view: (rangeOf) => ({ kind: "values", range: rangeOf("values"), best: true }),
  };
  const bars: Offer["view"] = (rangeOf) => ({
    kind: "bars",
    range: rangeOf(policy ? "actionValues" : "values"),
  });
  if (!policy) return [problem.ordered ? values : { ...values, view: bars }];

  const lines: Offer["view"] = (rangeOf) => ({
    kind: "action-values",
    range: rangeOf("actionValues"),
  });
  const offers: Offer[] = [
    {
      id: "q",
      name: "Action values",
      title: "Action values",
      aspect: 1.2,
      view: problem.ordered ? lines : bars,
    },
    {
      id: "policy",
      name: "Policy",
      title: "Greedy policy",
      aspect: 2,
      view: () => ({ kind: "policy-strip", large: true }),
    },
  ];
  if (history && reference?.optimal && problem.ordered) {
    offers.push({
      id: "iterations",
      name: "Iterations",
      title: "Iteration by iteration",
      view: (rangeOf) => ({ kind: "iterations", range: rangeOf("actionValues") }),
    });
  }
  return problem.ordered ? [...offers, values] : offers;
}

function planeOffers({ problem, policy, reference }: Snapshot): Offer[] {
  const slice = problem.dimensions.length > 2 ? ", in a slice" : "";
  const [lowest = 0, highest = 0] = ends(reference?.values);
  const isCost = lowest < 0 && highest <= 0;
  const heatmap =
    (of: "estimate" | "truth"): Offer["view"] =>
    (rangeOf) => ({ kind: "heatmap", of, range: rangeOf("values"), large: true });

  const offers: (Offer | undefined | null)[] = [
    {
      id: "surface",
      name: "Surface",
      title: `${isCost ? "Cost-to-go" : "Values"}${slice}`,
      aspect: 1.1,
      view(rangeOf) {
        const [low, high] = rangeOf("values");
        if (!isCost) return { kind: "surface", label: "value", range: [low, high] };
        return { kind: "surface", label: "cost-to-go", range: [0, -low], negated: true };
      },
    },
    policy && {
      id: "policy",
      name: "Policy",
      title: `Greedy policy${slice}`,
      aspect: 1.2,
      view: () => ({ kind: "policy-map" }),
    },
    {
      id: "heatmap",
      name: "Heatmap",
      title: `Learned values${slice}`,
      aspect: 1.2,
      view: heatmap("estimate"),
    },
    reference?.values && {
      id: "truth",
      name: policy ? "Optimum" : "Truth",
      title: policy ? "Optimal values (numerical)" : "True values",
      aspect: 1.2,
      view: heatmap("truth"),
    },
  ];
  return offers.flatMap((offer) => offer ?? []);
}

export function offersFor(snapshot: Snapshot): Offer[] {
  const { problem, weights, reference } = snapshot;
  const [main, ...others] = problem.plane.length > 1 ? planeOffers(snapshot) : lineOffers(snapshot);
  const agent = agentOffers(snapshot);
  const bars: Offer[] =
    weights.length === 0
      ? []
      : [
          {
            id: "weights",
            name: "Weights",
            title: reference?.limit_weights ? "Weights, with their limits dashed" : "Weights",
            view: (rangeOf) => ({ kind: "weights", range: rangeOf("weights") }),
          },
        ];
  // A maze's state is a few flags, so a surface over them says less than its weights do.
  const offers = problem.scenery.walls ? [agent, bars, main, others] : [main, agent, others, bars];
  return offers.flatMap((offer) => offer ?? []);
}
