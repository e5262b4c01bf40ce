/** The pictures of one run that suit its problem, the most telling first. */

import { hasChoices, type Snapshot } from "../../client/snapshot";
import type { ViewSpec } from "../../views/registry";
import type { Run } from "../../views/view";
import { sampleOffers, systemOffers } from "./batch";
import { ends, type Offer } from "./offer";

/** The pictures of a problem's values: the main one, that of its policy, and any more. */
interface ValueOffers {
  main: Offer;
  policy: Offer[];
  more: Offer[];
}

function agentOffers({ snapshot: { agent, problem }, spec }: Run): Offer[] {
  const offer = (name: string, view: ViewSpec): Offer[] => [
    { id: "agent", name, title: `The ${name.toLowerCase()}`, view: () => view },
  ];
  if (!agent) return [];
  if (problem.scenery.hill) return offer("Car", { kind: "hill" });
  if (problem.scenery.track) return offer("Pole", { kind: "cart-pole" });
  if (problem.scenery.walls) return offer("Maze", { kind: "maze" });
  return spec.environment.kind === "pendulum" ? offer("Pendulum", { kind: "pendulum" }) : [];
}

function weightOffers({ weights, reference }: Snapshot): Offer[] {
  if (weights.length === 0) return [];
  const title = reference?.limit_weights ? "Weights, with their limits dashed" : "Weights";
  const view: Offer["view"] = (rangeOf) => ({ kind: "weights", range: rangeOf("weights") });
  return [{ id: "weights", name: "Weights", title, view }];
}

function overLine(snapshot: Snapshot): ValueOffers {
  const { problem, history, reference } = snapshot;
  const ordered = problem.ordered && problem.states !== 1;
  const values: Offer = {
    id: "values",
    name: "Values",
    title: hasChoices(snapshot) ? "Values of the greedy actions" : "Values",
    aspect: 1.2,
    view(rangeOf) {
      const range = rangeOf("values");
      return ordered ? { kind: "values", range, best: true } : { kind: "bars", range };
    },
  };
  if (!hasChoices(snapshot)) return { main: values, policy: [], more: [] };

  const iterations: Offer = {
    id: "iterations",
    name: "Iterations",
    title: "Iteration by iteration",
    view: (rangeOf) => ({ kind: "iterations", range: rangeOf("actionValues") }),
  };
  return {
    main: {
      id: "q",
      name: "Action values",
      title: "Action values",
      aspect: 1.2,
      view: (rangeOf) => ({
        kind: ordered ? "action-values" : "bars",
        range: rangeOf("actionValues"),
      }),
    },
    policy: [policyOffer("Greedy policy", { kind: "policy-strip", large: true }, 2)],
    more: ordered ? [values, ...(history && reference?.optimal ? [iterations] : [])] : [],
  };
}

function overPlane(snapshot: Snapshot): ValueOffers {
  const { problem, reference } = snapshot;
  const slice = problem.dimensions.length > 2 ? ", in a slice" : "";
  const [lowest = 0, highest = 0] = ends(reference?.values);
  const isCost = lowest < 0 && highest <= 0;
  const heatmap = (id: string, name: string, title: string, of: "estimate" | "truth"): Offer => ({
    ...{ id, name, title, aspect: 1.2 },
    view: (rangeOf) => ({ kind: "heatmap", of, range: rangeOf("colors"), large: true }),
  });
  const truth = hasChoices(snapshot)
    ? heatmap("truth", "Optimum", "Optimal values (numerical)", "truth")
    : heatmap("truth", "Truth", "True values", "truth");

  return {
    main: {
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
    policy: hasChoices(snapshot)
      ? [policyOffer(`Greedy policy${slice || " (blank if tied)"}`, { kind: "policy-map" }, 1.2)]
      : [],
    more: [
      heatmap("heatmap", "Heatmap", `Learned values${slice}`, "estimate"),
      ...(reference?.values ? [truth] : []),
    ],
  };
}

function policyOffer(title: string, view: ViewSpec, aspect: number): Offer {
  return { id: "policy", name: "Policy", title, aspect, view: () => view };
}

export function offersFor(run: Run): Offer[] {
  const { snapshot } = run;
  const { plane, scenery } = snapshot.problem;
  const { main, policy, more } = plane.length > 1 ? overPlane(snapshot) : overLine(snapshot);
  const [agent, weights] = [agentOffers(run), weightOffers(snapshot)];
  const [samples, system] = [sampleOffers(run), systemOffers(run)];
  // A maze's state is a few flags, so a surface over them says less than its weights do.
  if (scenery.walls) return [agent, weights, samples, system, main, policy, more].flat();
  return [main, agent, samples, policy, system, more, weights].flat();
}
