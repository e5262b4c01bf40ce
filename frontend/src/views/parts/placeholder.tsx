import { Canvas } from "../../drawing/canvas";

/** Holds the place of a picture that an iteration has yet to produce. */
export function Placeholder({ text = "after the first iteration" }: { text?: string }) {
  return (
    <Canvas
      summary={`Nothing yet: ${text}.`}
      draw={(sheet) => {
        const { width, height, em, palette } = sheet;
        const box = { left: 0, top: 0.5 * em, right: width, bottom: height - 0.5 * em };
        sheet.rectangle(box, { color: palette.grid, opacity: 0.3 });
        sheet.text(text, [width / 2, height / 2]);
      }}
    />
  );
}
