import type { Point } from "../numbers";
import { FONT, type Palette } from "./appearance";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The size of a picture in CSS pixels. Lettering, lines and margins all scale with `em`. */
export interface Size {
  width: number;
  height: number;
  em: number;
}

export interface Paint {
  color: string;
  opacity?: number;
}

export interface Stroke extends Paint {
  /** In ems. */
  width?: number;
  dashed?: boolean;
}

export interface Lettering {
  color?: string;
  align?: "left" | "center" | "right";
  bold?: boolean;
  /** In ems. */
  size?: number;
  angle?: number;
  /** A rim in the colour of the paper, for text that lies over a picture. */
  halo?: boolean;
}

/** A canvas to draw one picture on, in CSS pixels. */
export class Sheet implements Size {
  readonly width: number;
  readonly height: number;
  readonly em: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    { width, height, em }: Size,
    readonly palette: Palette,
  ) {
    this.width = width;
    this.height = height;
    this.em = em;
  }

  line(points: readonly Point[], stroke: Stroke): void {
    this.lines([points], stroke);
  }

  lines(paths: readonly (readonly Point[])[], stroke: Stroke): void {
    this.context.beginPath();
    for (const points of paths) this.trace(points);
    this.ink(stroke);
  }

  /** The rims of ellipses that all have these radii, in pixels. */
  rims(centres: readonly Point[], radii: Point, stroke: Stroke): void {
    this.traceEllipses(centres, radii);
    this.ink(stroke);
  }

  ellipse(centre: Point, radii: Point, paint: Paint): void {
    this.traceEllipses([centre], radii);
    this.dip(paint).fill();
  }

  outline({ left, top, right, bottom }: Box, stroke: Stroke): void {
    const corner: Point = [left, top];
    this.line([corner, [right, top], [right, bottom], [left, bottom], corner], stroke);
  }

  polygon(points: readonly Point[], paint: Paint): void {
    this.context.beginPath();
    this.trace(points);
    this.dip(paint).fill();
  }

  rectangle({ left, top, right, bottom }: Box, paint: Paint): void {
    this.dip(paint).fillRect(left, top, right - left, bottom - top);
  }

  /** A disc, with its radius in ems. */
  dot([x, y]: Point, radius: number, paint: Paint): void {
    this.context.beginPath();
    this.context.arc(x, y, radius * this.em, 0, 2 * Math.PI);
    this.dip(paint).fill();
  }

  /** Writes one line, centred vertically on the point. */
  text(text: string, [x, y]: Point, lettering: Lettering = {}): void {
    const { context, palette } = this;
    const { color = palette.muted, align = "center", angle = 0, halo } = lettering;
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.font = this.font(lettering);
    context.textAlign = align;
    context.textBaseline = "middle";
    this.dip({ color });
    if (halo) {
      context.strokeStyle = palette.paper;
      context.lineWidth = 0.28 * this.em;
      context.lineJoin = "round";
      context.setLineDash([]);
      context.strokeText(text, 0, 0);
    }
    context.fillText(text, 0, 0);
    context.restore();
  }

  measure(text: string, lettering: Lettering = {}): number {
    this.context.font = this.font(lettering);
    return this.context.measureText(text).width;
  }

  clipped({ left, top, right, bottom }: Box, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.context.clip();
    draw();
    this.context.restore();
  }

  private font({ bold, size = 1 }: Lettering): string {
    return `${bold ? 650 : 450} ${size * this.em}px ${FONT}`;
  }

  private dip({ color, opacity = 1 }: Paint): CanvasRenderingContext2D {
    this.context.fillStyle = color;
    this.context.globalAlpha = opacity;
    return this.context;
  }

  private ink({ color, opacity = 1, width = 0.07, dashed }: Stroke): void {
    const { context, em } = this;
    context.strokeStyle = color;
    context.globalAlpha = opacity;
    context.lineWidth = width * em;
    context.lineJoin = "round";
    context.lineCap = dashed ? "butt" : "round";
    context.setLineDash(dashed ? [0.35 * em, 0.22 * em] : []);
    context.stroke();
  }

  private traceEllipses(centres: readonly Point[], [rx, ry]: Point): void {
    this.context.beginPath();
    for (const [x, y] of centres) {
      this.context.moveTo(x + rx, y);
      this.context.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
    }
  }

  private trace(points: readonly Point[]): void {
    points.forEach((point, i) => {
      if (i === 0) this.context.moveTo(point[0], point[1]);
      else this.context.lineTo(point[0], point[1]);
    });
  }
}
