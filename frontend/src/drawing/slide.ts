/** A picture, drawn afresh at the size of a slide. */

import type { Palette } from "./appearance";
import { Sheet } from "./sheet";

const SLIDE = { width: 1920, height: 1080, em: 36 };
const MARGIN = { side: 70, top: 190, bottom: 45 };

function blankSheet(width: number, height: number, palette: Palette): Sheet {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  return new Sheet(context, { width, height, em: SLIDE.em }, palette);
}

export function drawSlide(
  title: string,
  subtitle: string,
  palette: Palette,
  draw: (sheet: Sheet) => void,
): HTMLCanvasElement {
  const { width, height } = SLIDE;
  const slide = blankSheet(width, height, palette);
  const picture = blankSheet(width - 2 * MARGIN.side, height - MARGIN.top - MARGIN.bottom, palette);
  draw(picture);
  slide.rectangle({ left: 0, top: 0, right: width, bottom: height }, { color: palette.paper });
  slide.context.drawImage(picture.context.canvas, MARGIN.side, MARGIN.top);

  const write = (text: string, y: number, largest: number, color: string, bold: boolean) => {
    const size = Math.min(largest, picture.width / slide.measure(text, { bold }));
    slide.text(text, [MARGIN.side, y], { align: "left", size, color, bold });
  };
  write(title, 80, 1.6, palette.ink, true);
  write(subtitle, 140, 0.9, palette.muted, false);
  return slide.context.canvas;
}
