import type { Session } from "../client/session";
import { at } from "../numbers";
import type { Panel, Scene } from "../scenes/scene";
import { View } from "../views/registry";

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
  const cursor = state && { state, move: (to: number[]) => session.moveCursor(to) };
  return <View spec={panel.view} runs={runs} cursor={cursor} />;
}

/** All of a scene's panels, laid out on its grid. */
export function Stage({ scene, session }: Omit<Props, "panel">) {
  const { columns, rows, areas } = scene.layout;
  const grid = {
    "--columns": columns,
    "--rows": rows,
    "--areas": areas.map((row) => `"${row}"`).join(" "),
  };
  return (
    <div class="stage" style={grid}>
      {scene.panels.map((panel) => (
        <figure key={panel.area} style={{ "--area": panel.area, "--aspect": panel.aspect ?? 1.5 }}>
          <figcaption>{panel.title}</figcaption>
          <div class="frame">
            <PanelView scene={scene} panel={panel} session={session} />
          </div>
        </figure>
      ))}
    </div>
  );
}
