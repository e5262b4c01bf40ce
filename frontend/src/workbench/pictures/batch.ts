/**
 * What a batch method adds. It is offered from the start, although it comes with the first
 * iteration, so that the pictures keep their places.
 */

import { hasChoices, isIterative } from "../../client/snapshot";
import type { Run } from "../../views/view";
import type { Offer } from "./offer";

const MATRIX: Offer = {
  id: "matrix",
  name: "Matrix",
  title: "The matrix A + εI",
  aspect: 1.1,
  view: () => ({ kind: "matrix" }),
};

const EIGENVALUES: Offer = {
  id: "eigenvalues",
  name: "Eigenvalues",
  title: "Eigenvalues of A + εI",
  view: (rangeOf) => ({
    kind: "eigenvalues",
    real: rangeOf("real", { mayBeLog: true }),
    imaginary: rangeOf("imaginary"),
  }),
};

/** What the first iteration will bring, if it is still to come. */
function awaited({ snapshot, spec }: Run): "system" | "samples" | undefined {
  if (!isIterative(snapshot) || snapshot.iterations > 0) return undefined;
  return spec.algorithm.kind.startsWith("ls") ? "system" : "samples";
}

export function systemOffers(run: Run): Offer[] {
  return run.snapshot.system || awaited(run) === "system" ? [MATRIX, EIGENVALUES] : [];
}

export function sampleOffers(run: Run): Offer[] {
  const { samples, problem } = run.snapshot;
  if (!samples && awaited(run) !== "samples") return [];
  const title =
    problem.plane.length > 1
      ? "The frozen targets, and the fit"
      : "The frozen targets (dots), and the fit";
  return [
    {
      id: "targets",
      name: "Targets",
      title,
      aspect: 1.3,
      view: (rangeOf) => ({ kind: "samples", range: rangeOf("samples") }),
    },
  ];
}

export function awaitedCurves(run: Run): string[] {
  const what = awaited(run);
  if (!what) return [];
  const { environment, algorithm } = run.spec;
  const isScored = hasChoices(run.snapshot) && environment.kind !== "dataset";
  return [
    what === "system" ? "condition" : "fit_error",
    ...(isScored ? ["greedy_return", "greedy_steps"] : []),
    ...(algorithm.kind === "bellman_residual" ? ["loss"] : []),
  ];
}
