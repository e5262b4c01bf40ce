import type { Session } from "../client/session";
import { hasEnded } from "../client/snapshot";
import { Badge } from "../controls/badge";
import { AreaContext } from "../hall/relay";
import { at } from "../numbers";
import type { Arrangement, Layout, Panel, Scene } from "../scenes/scene";
import { View } from "../views/registry";
import type { Cursor, Run } from "../views/view";

/** What there is to draw. */
interface Cast {
  runs: Run[];
  cursor?: Cursor | undefined;
}

export function castOf(
  scene: Scene,
  session: Pick<Session, "pictures" | "cursor" | "moveCursor">,
): Cast {
  const state = session.cursor;
  const isSceneLearning = session.pictures.some(({ snapshot }) => !hasEnded(snapshot));
  return {
    runs: session.pictures.map((picture, slot) => ({
      ...picture,
      slot,
      isSceneLearning,
      label: at(scene.runs, slot).label,
    })),
    cursor: state && { state, move: (to) => session.moveCursor(to) },
  };
}

/** Hands a panel's view the runs that it shows. */
export function PanelView({ panel, runs, cursor }: Cast & { panel: Panel }) {
  const shown = runs.filter(({ slot }) => panel.runs?.includes(slot) ?? true);
  return (
    <AreaContext.Provider value={panel.area}>
      <View spec={panel.view} runs={shown} cursor={cursor} />
    </AreaContext.Provider>
  );
}

function templateOf({ columns, rows, areas }: Layout): string {
  const heights = rows.split(" ");
  return `${areas.map((row, i) => `"${row}" ${heights[i]}`).join(" ")} / ${columns}`;
}

/** Panels, laid out on their grid. */
export function Stage({ arrangement, ...cast }: Cast & { arrangement: Arrangement }) {
  const { panels, layout, squarishLayout = layout } = arrangement;
  const grid = { "--wide": templateOf(layout), "--squarish": templateOf(squarishLayout) };
  return (
    <div class="stage" style={grid}>
      {panels.map((panel) => (
        <figure
          key={panel.area}
          class={panel.half ? "half" : undefined}
          style={{ "--area": panel.area, "--aspect": panel.aspect ?? 1.5 }}
        >
          <figcaption>
            {panel.badge !== undefined && <Badge slot={panel.badge} />} {panel.title}
          </figcaption>
          <div class="frame" data-view={panel.view.kind}>
            <PanelView panel={panel} {...cast} />
          </div>
        </figure>
      ))}
    </div>
  );
}
