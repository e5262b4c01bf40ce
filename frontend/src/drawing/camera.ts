import type { Point } from "../numbers";
import type { Size } from "./sheet";

/** In radians: the turn about the vertical, and the elevation above the floor. */
export interface Angles {
  turn: number;
  tilt: number;
}

/** The height of the cube on screen, relative to the side of its floor. */
export const STATURE = 0.7;

/** A parallel projection of the unit cube that fits a sheet however far it is turned. */
export class Camera {
  private readonly cos: number;
  private readonly sin: number;
  private readonly scale: number;
  private readonly floorRise: number;
  private readonly wallRise: number;
  private readonly centre: Point;

  constructor({ width, height, em }: Size, { turn, tilt }: Angles) {
    this.cos = Math.cos(turn);
    this.sin = Math.sin(turn);
    const span = Math.SQRT2 * Math.sin(tilt) + STATURE * Math.cos(tilt);
    this.scale = Math.min((width - 5 * em) / Math.SQRT2, (height - 3 * em) / span);
    this.floorRise = this.scale * Math.sin(tilt);
    this.wallRise = this.scale * STATURE * Math.cos(tilt);
    this.centre = [width / 2 + 0.9 * em, (height + this.wallRise) / 2 - 1.3 * em];
  }

  /** How far behind the middle of the floor a place lies. */
  depth(u: number, v: number): number {
    return (u - 0.5) * this.sin + (v - 0.5) * this.cos;
  }

  project(u: number, v: number, height = 0): Point {
    const across = (u - 0.5) * this.cos - (v - 0.5) * this.sin;
    return [
      this.centre[0] + across * this.scale,
      this.centre[1] - this.depth(u, v) * this.floorRise - height * this.wallRise,
    ];
  }
}
