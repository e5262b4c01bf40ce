import { linkTo } from "../pages/route";
import type { Settings } from "../scenes/settings";

const MARKS = { yes: "✓", no: "✗", partly: "(✓)" };

interface Cell {
  text: string;
  scene?: string;
  knobs: Settings;
  verdict?: keyof typeof MARKS;
}

interface Options {
  columns: string[];
  rows: { label: string; cells: Cell[] }[];
}

/** A table whose cells open other scenes. */
export function Links({ columns, rows }: Options) {
  return (
    <table class="links">
      <thead>
        <tr>
          <td />
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, cells }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {cells.map(({ text, scene, knobs, verdict }, i) => {
              const Tag = scene ? "a" : "span";
              return (
                <td key={columns[i]}>
                  <Tag class={verdict} {...(scene && { href: linkTo(scene, knobs) })}>
                    {verdict && <b>{MARKS[verdict]}</b>} {text}
                  </Tag>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
