import type { Palette } from "../../drawing/appearance";
import { runColor } from "../../drawing/colors";

/** The two parts of a squared error have the same colours wherever it is split. */
export const biasColor = (palette: Palette) => runColor(palette, 3);
export const varianceColor = (palette: Palette) => runColor(palette, 2);
