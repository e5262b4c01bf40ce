import { along, at, clamp, extent, mix, numbersIn, type Point, shareOf } from "../numbers";
import { type Camera, STATURE } from "./camera";
import { blend, css, type Rgb, valueColor } from "./colors";
import { drawAgent } from "./marks";
import type { Paint, Sheet } from "./sheet";

/** More facets than this along a side would not be drawn within a frame. */
const MAX_FACETS = 36;

/** A small picture has fewer: one for so many pixels of its shorter side. */
const PIXELS_PER_FACET = 5;

/** Each facet is this much larger than its cell, which closes the seams between them. */
const OVERLAP = 0.1;

/** How many facets the trail is brought forward, so that those under it do not hide it. */
const TRAIL_LEAD = 2;

const SHADOW: Rgb = [12, 14, 40];
const LIGHT = { u: -0.55, v: -0.3, up: 0.78 };

const DARKEST = 0.6;

/** By height, then by shade. A canvas takes a colour that it has seen much faster than a new one. */
const PAINTS = Array.from({ length: 65 }, (_, height) =>
  Array.from({ length: 33 }, (_, shade): Paint => {
    const hue = valueColor(mix([0.15, 1], height / 64));
    return { color: css(blend(hue, SHADOW, (DARKEST * shade) / 32)) };
  }),
);

interface Piece {
  depth: number;
  draw(): void;
}

/** A landscape in the unit cube: `heights[i][j]` stands over the evenly spaced `us[i], vs[j]`. */
export class Terrain {
  constructor(
    private readonly us: number[],
    private readonly vs: number[],
    private readonly heights: number[][],
  ) {}

  private project(camera: Camera, [u, v]: Point): Point {
    return camera.project(u, v, this.heightAt(u, v));
  }

  /**
   * Paints from back to front, so that a ridge hides what lies behind it.
   * The agent, at the end of the trail, shows through faintly.
   */
  draw(sheet: Sheet, camera: Camera, trail: Point[]): void {
    const room = Math.ceil(Math.min(sheet.width, sheet.height) / PIXELS_PER_FACET);
    const count = Math.min(MAX_FACETS, room, this.us.length - 1);
    const lead = TRAIL_LEAD / count;
    const stroke = { color: sheet.palette.agent, width: 0.17 };
    const steps = trail.slice(1).map((to, i): Piece => {
      const ends = [at(trail, i), to].map((end) => this.project(camera, end));
      const depth = Math.min(camera.depth(...to), camera.depth(...at(trail, i)));
      return { depth: depth - lead, draw: () => sheet.line(ends, stroke) };
    });
    const head = trail.at(-1);
    const agent = head && this.project(camera, head);
    const pieces = [...this.facets(sheet, camera, count), ...steps];
    if (agent) {
      pieces.push({
        depth: camera.depth(...head) - 2 * lead,
        draw: () => drawAgent(sheet, agent),
      });
    }
    for (const piece of pieces.sort((a, b) => b.depth - a.depth)) piece.draw();
    if (agent) sheet.dot(agent, 0.32, { color: sheet.palette.agent, opacity: 0.45 });
  }

  private facets(sheet: Sheet, camera: Camera, count: number): Piece[] {
    const relief = extent(numbersIn(this.heights));
    const nodes = Array.from({ length: count + 1 }, (_, i) =>
      Array.from({ length: count + 1 }, (_, j) => this.heightAt(i / count, j / count)),
    );
    const pieces: Piece[] = [];
    for (let i = 0; i < count; i++) {
      const [near, far] = [at(nodes, i), at(nodes, i + 1)];
      for (let j = 0; j < count; j++) {
        const [a, b, c, d] = [at(near, j), at(far, j), at(far, j + 1), at(near, j + 1)];
        const [u0, u1] = [(i - OVERLAP) / count, (i + 1 + OVERLAP) / count];
        const [v0, v1] = [(j - OVERLAP) / count, (j + 1 + OVERLAP) / count];
        const middle = (a + b + c + d) / 4;
        const extended = (height: number) => height + 2 * OVERLAP * (height - middle);
        const corners = [
          camera.project(u0, v0, extended(a)),
          camera.project(u1, v0, extended(b)),
          camera.project(u1, v1, extended(c)),
          camera.project(u0, v1, extended(d)),
        ];
        const shade = shadeOf(((b + c - a - d) * count) / 2, ((c + d - a - b) * count) / 2);
        const paint = along(along(PAINTS, shareOf(relief, middle)), shade);
        pieces.push({ depth: camera.depth(u0, v0), draw: () => sheet.polygon(corners, paint) });
      }
    }
    return pieces;
  }

  private heightAt(u: number, v: number): number {
    const [i, alongU] = locate(this.us, u);
    const [j, alongV] = locate(this.vs, v);
    const edge = (column: number[]) => mix([at(column, j), at(column, j + 1)], alongV);
    return mix([edge(at(this.heights, i)), edge(at(this.heights, i + 1))], alongU);
  }
}

/** The cell that holds a coordinate, and how far through that cell it lies. */
function locate(coordinates: number[], value: number): [cell: number, share: number] {
  const cells = coordinates.length - 1;
  const position = cells * clamp(shareOf([at(coordinates, 0), at(coordinates, -1)], value), [0, 1]);
  const cell = Math.min(Math.floor(position), cells - 1);
  return [cell, position - cell];
}

/** How dark a facet with these slopes is, from 0 to 1, by Lambert's law. */
function shadeOf(slopeU: number, slopeV: number): number {
  const [du, dv] = [STATURE * slopeU, STATURE * slopeV];
  const lit = (LIGHT.up - du * LIGHT.u - dv * LIGHT.v) / Math.sqrt(du * du + dv * dv + 1);
  return (1 - lit) / 2;
}
