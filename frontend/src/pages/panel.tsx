import type { Session } from "../client/session";
import { at } from "../numbers";
import type { Layout, Panel, Scene } from "../scenes/scene";
import { View } from "../views/registry";
import type { Cursor } from "../views/view";

interface Props {
  scene: Scene;
  panel: Panel;
  session: Session;
}

/** Hands a panel's view the runs that it shows. */
export function PanelView({ scene, panel, session }: Props) {
  const runs = session.pictures
    .map((picture, slot) => ({ ...picture, slot, label: at(scene.runs, slot).label }))
    .filter(({ slot }) => panel.runs?.includes(slot) ?? true);
  const state = session.wishes.cursor;
  const cursor: Cursor | undefined = state && { state, move: (to) => session.moveCursor(to) };
  return <View spec={panel.view} runs={runs} cursor={cursor} />;
}

function templateOf({ columns, rows, areas }: Layout): string {
  const heights = rows.split(" ");
  return `${areas.map((row, i) => `"${row}" ${heights[i]}`).join(" ")} / ${columns}`;
}

/** All of a scene's panels, laid out on its grid. */
export function Stage({ scene, session }: Omit<Props, "panel">) {
  const { layout, squarishLayout = layout } = scene;
  const grid = { "--wide": templateOf(layout), "--squarish": templateOf(squarishLayout) };
  return (
    <div class="stage" style={grid}>
      {scene.panels.map((panel) => (
        <figure
          key={panel.area}
          class={panel.half ? "half" : undefined}
          style={{ "--area": panel.area, "--aspect": panel.aspect ?? 1.5 }}
        >
          <figcaption>{panel.title}</figcaption>
          <div class="frame">
            <PanelView scene={scene} panel={panel} session={session} />
          </div>
        </figure>
      ))}
    </div>
  );
}
