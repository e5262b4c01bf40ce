import { Canvas } from "../drawing/canvas";
import { inkOn, tilingColor } from "../drawing/colors";
import { boxOf } from "../drawing/plot";
import type { Sheet } from "../drawing/sheet";
import { exact, fixed } from "../format";
import { at } from "../numbers";
import { sumOfActive } from "./parts/features";
import type { Run, ViewProps } from "./view";

/** The feature vector at the cursor, a row for each tiling, and the weights that it picks out. */
export function Features({ run }: ViewProps) {
  const { index = [], count = 0 } = run.probe ?? {};
  const summary = `${index.length} of ${exact(count)} features ${index.length === 1 ? "is" : "are"} 1, the rest 0`;
  return <Canvas summary={`${summary}.`} draw={(sheet) => draw(sheet, run, summary)} />;
}

function draw(sheet: Sheet, { snapshot, probe }: Run, summary: string): void {
  if (!probe) return;
  const { em, palette } = sheet;
  const tilings = snapshot.problem.tilings ?? [];
  const box = boxOf(sheet, { left: 3.5, top: 1.3, right: 3.6, bottom: 1.7 });
  const height = Math.min((box.bottom - box.top) / tilings.length, 2.2 * em);
  const size = Math.min(height / em, 1);
  const isRoomy = size > 0.7;

  tilings.forEach(({ first }, k) => {
    const count = (tilings[k + 1]?.first ?? probe.count) - first;
    const width = (box.right - box.left) / count;
    const y = box.top + (k + 0.5) * height;
    const color = tilingColor(k, tilings.length);
    for (let i = 0; i < count; i++) {
      const isOn = first + i === probe.index[k];
      const x = box.left + (i + 0.5) * width;
      const reach = isOn ? Math.max(0.5 * width, 2) : 0.43 * width;
      const cell = {
        left: x - reach,
        right: x + reach,
        top: y - 0.4 * height,
        bottom: y + 0.4 * height,
      };
      sheet.rectangle(cell, { color, opacity: isOn ? 1 : 0.16 });
      if (isRoomy && width > 0.5 * em) {
        const digit = isOn ? { color: inkOn(color), bold: true } : { size: 0.75 };
        sheet.text(isOn ? "1" : "0", [x, y], digit);
      }
    }
    if (isRoomy || k === 0 || k === tilings.length - 1) {
      sheet.text(`tiling ${k + 1}`, [0, y], { align: "left", size: Math.max(size, 0.8) });
    }
    if (isRoomy) {
      const weight = fixed(at(snapshot.weights, at(probe.index, k)), 2);
      sheet.text(weight, [sheet.width - 0.4 * em, y], { align: "right", color: palette.ink, size });
    }
  });

  const right = sheet.width - 0.4 * em;
  const total = box.top + tilings.length * height + 0.9 * em;
  if (isRoomy) sheet.text("weight", [right, 0.7 * em], { align: "right" });
  sheet.text(summary, [box.left, 0.7 * em], { align: "left" });
  sheet.text(
    `value = sum of their weights = ${fixed(sumOfActive({ snapshot, probe }), 2)}`,
    [right, total],
    {
      align: "right",
      color: palette.ink,
      bold: true,
    },
  );
}
