/** The views that the second lecture adds, by kind. */

import type { ComponentProps } from "preact";
import type { ViewProps } from "../view";
import { FeatureMatrix } from "./feature-matrix";

export const secondViews = {
  "feature-matrix": FeatureMatrix,
};

type Views = typeof secondViews;

export type SecondViewSpec = {
  [Kind in keyof Views]: { kind: Kind } & Omit<ComponentProps<Views[Kind]>, keyof ViewProps>;
}[keyof Views];
