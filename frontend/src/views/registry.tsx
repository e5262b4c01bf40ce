import type { ComponentProps, FunctionComponent } from "preact";
import { ActionValues } from "./action-values";
import { Bars } from "./bars";
import { CartPole } from "./cart-pole";
import { Curves } from "./curves";
import { Features } from "./features";
import { Footprint } from "./footprint";
import { Heatmap } from "./heatmap";
import { Hill } from "./hill";
import { Iterations } from "./iterations";
import { Maze } from "./maze";
import { PolicyMap } from "./policy-map";
import { PolicyStrip } from "./policy-strip";
import { Surface } from "./surface";
import { Tilings } from "./tilings";
import { Values } from "./values";
import type { Cursor, Run, ViewProps } from "./view";
import { Weights } from "./weights";

const views = {
  "action-values": ActionValues,
  bars: Bars,
  "cart-pole": CartPole,
  curves: Curves,
  features: Features,
  footprint: Footprint,
  heatmap: Heatmap,
  hill: Hill,
  iterations: Iterations,
  maze: Maze,
  "policy-map": PolicyMap,
  "policy-strip": PolicyStrip,
  surface: Surface,
  tilings: Tilings,
  values: Values,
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
  const Chosen = views[spec.kind] as FunctionComponent<ViewProps>;
  const [run] = runs;
  return run ? <Chosen {...spec} run={run} runs={runs} cursor={cursor} /> : null;
}
