import { Canvas } from "../drawing/canvas";
import type { Sheet } from "../drawing/sheet";
import { counted } from "../format";
import { at, type Point } from "../numbers";
import type { ViewProps } from "./view";

type Cell = [row: number, column: number];

interface Scene {
  player: Cell;
  ghosts: Cell[];
  food: Cell[];
}

/** A dome with a ragged hem, in cells from its middle. */
const GHOST: Point[] = [
  ...Array.from({ length: 13 }, (_, i): Point => {
    const angle = (Math.PI * i) / 12;
    return [-0.36 * Math.cos(angle), -0.04 - 0.36 * Math.sin(angle)];
  }),
  ...Array.from({ length: 7 }, (_, i): Point => [0.36 - 0.12 * i, i % 2 ? 0.24 : 0.4]),
];

/** The maze, with the player, the ghosts and the food that is left. */
export function Maze({ run: { snapshot } }: ViewProps) {
  const walls = snapshot.problem.scenery.walls as boolean[][];
  const scene = snapshot.agent?.scene as unknown as Scene;
  const [row, column] = scene.player;
  const others = `${counted(scene.ghosts.length, "ghost")} and ${counted(scene.food.length, "piece")} of food`;
  return (
    <Canvas
      summary={`The player is in row ${row}, column ${column}, with ${others}.`}
      draw={(sheet) => draw(sheet, walls, scene)}
    />
  );
}

function draw(sheet: Sheet, walls: boolean[][], { player, ghosts, food }: Scene): void {
  const { width, height, em, palette } = sheet;
  const [rows, columns] = [walls.length, at(walls, 0).length];
  const side = Math.floor(Math.min(width / columns, (height - 0.6 * em) / rows));
  const middleOf = ([row, column]: Cell, [dx, dy]: Point = [0, 0]): Point => [
    width / 2 + (column + dx - (columns - 1) / 2) * side,
    height / 2 + (row + dy - (rows - 1) / 2) * side,
  ];
  const disc = (point: Point, radius: number, color: string) =>
    sheet.dot(point, (radius * side) / em, { color });

  const cells = walls.flatMap((row, r) =>
    row.flatMap((isWall, c): Cell[] => (isWall ? [[r, c]] : [])),
  );
  const joins = cells.flatMap(([r, c]) => {
    const ends: Cell[] = [
      [r + 1, c],
      [r, c + 1],
    ];
    return ends.filter(([i, j]) => walls[i]?.[j]).map((end) => [middleOf([r, c]), middleOf(end)]);
  });
  sheet.lines(joins, { color: palette.truth, width: (0.55 * side) / em });
  for (const cell of cells) disc(middleOf(cell), 0.26, palette.truth);

  for (const cell of food) disc(middleOf(cell), 0.11, palette.muted);
  disc(middleOf(player), 0.36, palette.agent);
  for (const cell of ghosts) {
    sheet.polygon(
      GHOST.map((offset) => middleOf(cell, offset)),
      { color: palette.ink },
    );
    for (const eye of [-0.14, 0.14]) disc(middleOf(cell, [eye, -0.08]), 0.08, palette.paper);
  }
}
