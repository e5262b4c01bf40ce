import type { ComponentProps, FunctionComponent } from "preact";
import { ActionValues } from "./action-values";
import { Bars } from "./bars";
import { BiasVariance } from "./bias-variance";
import { Bound } from "./bound";
import { CartPole } from "./cart-pole";
import { CellCounts } from "./cell-counts";
import { Choices } from "./choices";
import { Circles } from "./circles";
import { Contours } from "./contours";
import { Coverage } from "./coverage";
import { Credit } from "./credit";
import { Curves } from "./curves";
import { Drive } from "./drive";
import { Eigenvalues } from "./eigenvalues";
import { ErrorBound } from "./error-bound";
import { FeatureMatrix } from "./feature-matrix";
import { Features } from "./features";
import { Fit } from "./fit";
import { Fits } from "./fits";
import { Footprint } from "./footprint";
import { Games } from "./games";
import { Heatmap } from "./heatmap";
import { Hill } from "./hill";
import { Iterations } from "./iterations";
import { Links } from "./links";
import { LogWeights } from "./log-weights";
import { LossSplit } from "./loss-split";
import { Matrix } from "./matrix";
import { Maze } from "./maze";
import { Transitions } from "./moves";
import { Network } from "./network";
import { Pendulum } from "./pendulum";
import { PolicyMap } from "./policy-map";
import { PolicyStrip } from "./policy-strip";
import { Pseudocode } from "./pseudocode";
import { ReturnWeights } from "./return-weights";
import { Returns } from "./returns";
import { Ring } from "./ring";
import { Samples } from "./samples";
import { SeedCurves } from "./seed-curves";
import { Spectrum } from "./spectrum";
import { Spiral } from "./spiral";
import { Spread } from "./spread";
import { Star } from "./star";
import { Surface } from "./surface";
import { Targets } from "./targets";
import { Tilings } from "./tilings";
import { Values } from "./values";
import type { Cursor, Run, ViewProps } from "./view";
import { VisitedCells } from "./visited-cells";
import { Weights } from "./weights";

const views = {
  "action-values": ActionValues,
  bars: Bars,
  "bias-variance": BiasVariance,
  bound: Bound,
  "cart-pole": CartPole,
  "cell-counts": CellCounts,
  choices: Choices,
  circles: Circles,
  contours: Contours,
  coverage: Coverage,
  credit: Credit,
  curves: Curves,
  drive: Drive,
  eigenvalues: Eigenvalues,
  "error-bound": ErrorBound,
  "feature-matrix": FeatureMatrix,
  features: Features,
  fit: Fit,
  fits: Fits,
  footprint: Footprint,
  games: Games,
  heatmap: Heatmap,
  hill: Hill,
  iterations: Iterations,
  links: Links,
  "log-weights": LogWeights,
  "loss-split": LossSplit,
  matrix: Matrix,
  maze: Maze,
  moves: Transitions,
  network: Network,
  pendulum: Pendulum,
  "policy-map": PolicyMap,
  "policy-strip": PolicyStrip,
  pseudocode: Pseudocode,
  "return-weights": ReturnWeights,
  returns: Returns,
  ring: Ring,
  samples: Samples,
  "seed-curves": SeedCurves,
  spectrum: Spectrum,
  spiral: Spiral,
  spread: Spread,
  star: Star,
  surface: Surface,
  targets: Targets,
  tilings: Tilings,
  values: Values,
  "visited-cells": VisitedCells,
  weights: Weights,
};

type Views = typeof views;

/** A view as a scene names it: its kind, and that kind's options. */
export type ViewSpec = {
  [Kind in keyof Views]: { kind: Kind } & Omit<ComponentProps<Views[Kind]>, keyof ViewProps>;
}[keyof Views];

interface Props {
  spec: ViewSpec;
  runs: Run[];
  cursor: Cursor | undefined;
}

export function View({ spec, runs, cursor }: Props) {
  if (spec.kind === "links") return <Links {...spec} />;
  const Chosen = views[spec.kind] as unknown as FunctionComponent<ViewProps>;
  const [run] = runs;
  return run ? <Chosen {...spec} run={run} runs={runs} cursor={cursor} /> : null;
}
