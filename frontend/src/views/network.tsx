import { useMemo } from "preact/hooks";
import { Canvas } from "../drawing/canvas";
import { runColor, valueColor } from "../drawing/colors";
import { drawLineKey } from "../drawing/labels";
import { boxOf } from "../drawing/plot";
import { paint } from "../drawing/raster";
import type { Box, Sheet } from "../drawing/sheet";
import { at, mix, type Point, peak, type Range, shareOf } from "../numbers";
import { type Layer, useLayers } from "./parts/insight";
import { Placeholder } from "./parts/placeholder";
import { gridOf } from "./parts/plane";
import type { ViewProps } from "./view";

/** Of the inputs, and of tanh units. */
const UNIT_RANGE: Range = [-1, 1];

/** A small network over a plane. Each unit is a map of its output, and `range` is the last one's. */
export function Network({ run, range }: ViewProps & { range: Range }) {
  const { answer: layers, trouble } = useLayers(run);
  if (run.snapshot.problem.dimensions.length !== 2)
    return <Placeholder text="this needs a plane" />;
  if (!layers) return <Placeholder text={trouble ?? "the network is on its way"} />;
  const isFrozen = "frozen" in run.spec.approximator && run.spec.approximator.frozen === true;
  return <Units {...{ layers, isFrozen, range }} slot={run.slot} />;
}

interface Drawing {
  layers: Layer[];
  isFrozen: boolean;
  range: Range;
  slot: number;
}

/** Frames come far more often than the units do, and only new units are worth painting. */
function Units(drawing: Drawing) {
  const { layers, isFrozen, range, slot } = drawing;
  const shape = layers.map(({ responses }) => responses.length).join("-");
  const learns = isFrozen ? "Only its last layer learns" : "All of its layers learn";
  const summary = `A ${shape} network, with each unit’s response. ${learns}.`;
  return useMemo(
    () => <Canvas summary={summary} draw={(sheet) => draw(sheet, drawing)} />,
    [layers, isFrozen, slot, ...range],
  );
}

/** Each unit's square, by layer. The output's is the largest. */
function squaresOf(sheet: Sheet, layers: Layer[]): Box[][] {
  const box = boxOf(sheet, { left: 0.2, top: 1.7, right: 0.2, bottom: 1.7 });
  const row = (box.bottom - box.top) / peak(layers.map(({ responses }) => responses.length));
  const side = Math.min(0.9 * row, (box.right - box.left) / (1.55 * layers.length));
  const sides = layers.map((_, k) => side * (k === 0 ? 0.7 : k < layers.length - 1 ? 1 : 1.5));
  const gap = (box.right - box.left - sides.reduce((a, b) => a + b)) / (layers.length - 1);
  return layers.map(({ responses }, k) => {
    const left = sides.slice(0, k).reduce((x, width) => x + width + gap, box.left);
    const size = at(sides, k);
    return responses.map((_, j) => {
      const top = (box.top + box.bottom - size) / 2 + (j - (responses.length - 1) / 2) * row;
      return { left, right: left + size, top, bottom: top + size };
    });
  });
}

function wire(from: Box, to: Box): Point[] {
  const heights: Range = [(from.top + from.bottom) / 2, (to.top + to.bottom) / 2];
  return Array.from({ length: 17 }, (_, i) => [
    mix([from.right, to.left], i / 16),
    mix(heights, (1 - Math.cos((Math.PI * i) / 16)) / 2),
  ]);
}

function draw(sheet: Sheet, { layers, isFrozen, range, slot }: Drawing): void {
  const { em, palette } = sheet;
  const squares = squaresOf(sheet, layers);
  const learning = runColor(palette, slot);

  layers.forEach(({ weights }, k) => {
    const color = isFrozen && k < layers.length - 1 ? palette.truth : learning;
    weights.forEach((row, i) => {
      row.forEach((weight, j) => {
        const width = Math.min(0.04 + 0.12 * Math.sqrt(Math.abs(weight)), 0.42);
        const line = wire(at(at(squares, k - 1), i), at(at(squares, k), j));
        sheet.line(line, { color, width, dashed: weight < 0 });
      });
    });
  });
  layers.forEach(({ responses }, k) => {
    const isOutput = k === layers.length - 1;
    const own = at(squares, k);
    const name = k === 0 ? "inputs" : isOutput ? "output" : `layer ${k}`;
    const { left, right, top } = at(own, 0);
    sheet.text(name, [(left + right) / 2, top - 0.7 * em], { color: palette.ink });
    const span = isOutput ? range : UNIT_RANGE;
    responses.forEach((response, j) => {
      paint(sheet, at(own, j), gridOf(response), (value) => valueColor(shareOf(span, value)), true);
    });
  });

  const stroke = { color: learning, width: 0.2 };
  drawLineKey(
    sheet,
    [sheet.width - 0.2 * em, sheet.height - 0.7 * em],
    [
      { text: "positive", stroke },
      { text: "negative", stroke: { ...stroke, dashed: true } },
      ...(isFrozen ? [{ text: "frozen", stroke: { ...stroke, color: palette.truth } }] : []),
    ],
  );
}
