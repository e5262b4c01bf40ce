/** The views that the second lecture adds, by kind. */

import type { ComponentProps } from "preact";
import type { ViewProps } from "../view";
import { BiasVariance } from "./bias-variance";
import { Choices } from "./choices";
import { Credit } from "./credit";
import { ErrorBound } from "./error-bound";
import { FeatureMatrix } from "./feature-matrix";
import { Fits } from "./fits";
import { LogWeights } from "./log-weights";
import { LossSplit } from "./loss-split";
import { Transitions } from "./moves";
import { Network } from "./network";
import { ReturnWeights } from "./return-weights";
import { Ring } from "./ring";
import { SeedCurves } from "./seed-curves";
import { Spiral } from "./spiral";
import { Star } from "./star";
import { VisitedCells } from "./visited-cells";

export const secondViews = {
  "bias-variance": BiasVariance,
  choices: Choices,
  credit: Credit,
  "error-bound": ErrorBound,
  "feature-matrix": FeatureMatrix,
  fits: Fits,
  "log-weights": LogWeights,
  "loss-split": LossSplit,
  moves: Transitions,
  network: Network,
  "return-weights": ReturnWeights,
  ring: Ring,
  "seed-curves": SeedCurves,
  spiral: Spiral,
  star: Star,
  "visited-cells": VisitedCells,
};

type Views = typeof secondViews;

export type SecondViewSpec = {
  [Kind in keyof Views]: { kind: Kind } & Omit<ComponentProps<Views[Kind]>, keyof ViewProps>;
}[keyof Views];
