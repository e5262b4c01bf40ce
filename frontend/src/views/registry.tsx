import type { ComponentProps, FunctionComponent } from "preact";
import { ActionValues } from "./action-values";
import { Bars } from "./bars";
import { Bound } from "./bound";
import { CartPole } from "./cart-pole";
import { CellCounts } from "./cell-counts";
import { Circles } from "./circles";
import { Contours } from "./contours";
import { Coverage } from "./coverage";
import { Curves } from "./curves";
import { Drive } from "./drive";
import { Eigenvalues } from "./eigenvalues";
import { Features } from "./features";
import { Fit } from "./fit";
import { Footprint } from "./footprint";
import { Games } from "./games";
import { Heatmap } from "./heatmap";
import { Hill } from "./hill";
import { Iterations } from "./iterations";
import { Links } from "./links";
import { Matrix } from "./matrix";
import { Maze } from "./maze";
import { Pendulum } from "./pendulum";
import { PolicyMap } from "./policy-map";
import { PolicyStrip } from "./policy-strip";
import { Pseudocode } from "./pseudocode";
import { Returns } from "./returns";
import { Samples } from "./samples";
import { type SecondViewSpec, secondViews } from "./second";
import { Spectrum } from "./spectrum";
import { Spread } from "./spread";
import { Surface } from "./surface";
import { Targets } from "./targets";
import { Tilings } from "./tilings";
import { Values } from "./values";
import type { Cursor, Run, ViewProps } from "./view";
import { Weights } from "./weights";

const views = {
  "action-values": ActionValues,
  bars: Bars,
  bound: Bound,
  "cart-pole": CartPole,
  "cell-counts": CellCounts,
  circles: Circles,
  contours: Contours,
  coverage: Coverage,
  curves: Curves,
  drive: Drive,
  eigenvalues: Eigenvalues,
  features: Features,
  fit: Fit,
  footprint: Footprint,
  games: Games,
  heatmap: Heatmap,
  hill: Hill,
  iterations: Iterations,
  links: Links,
  matrix: Matrix,
  maze: Maze,
  pendulum: Pendulum,
  "policy-map": PolicyMap,
  "policy-strip": PolicyStrip,
  pseudocode: Pseudocode,
  returns: Returns,
  samples: Samples,
  spectrum: Spectrum,
  spread: Spread,
  surface: Surface,
  targets: Targets,
  tilings: Tilings,
  values: Values,
  weights: Weights,
};

type Views = typeof views;

/** A view as a scene names it: its kind, and that kind's options. */
export type ViewSpec =
  | {
      [Kind in keyof Views]: { kind: Kind } & Omit<ComponentProps<Views[Kind]>, keyof ViewProps>;
    }[keyof Views]
  | SecondViewSpec;

const everyView = { ...views, ...secondViews };

interface Props {
  spec: ViewSpec;
  runs: Run[];
  cursor: Cursor | undefined;
}

export function View({ spec, runs, cursor }: Props) {
  if (spec.kind === "links") return <Links {...spec} />;
  const Chosen = everyView[spec.kind] as unknown as FunctionComponent<ViewProps>;
  const [run] = runs;
  return run ? <Chosen {...spec} run={run} runs={runs} cursor={cursor} /> : null;
}
