import "../styles/inputs.css";
import "../styles/tool-page.css";
import type { ComponentChildren } from "preact";
import { Prose } from "../controls/prose";
import { linkTo } from "./route";

interface Props {
  title: string;
  /** The page above this one, if that is not the home page. */
  up?: { name: string; page: string };
  /** Stands at the end of the title's row. */
  aside?: ComponentChildren;
  warnings: (string | false | null | undefined)[];
  /** Fills the window exactly, on a projector. */
  fills?: boolean;
  children?: ComponentChildren;
}

/** The frame of the history, a study and the figures. */
export function ToolFrame({ title, up, aside, warnings, fills, children }: Props) {
  const warning = warnings.filter(Boolean).join(" ");
  return (
    <main class={fills ? "tool-page fills" : "tool-page"}>
      <header>
        <a class="back" href={linkTo(up?.page ?? "")}>
          {up?.name ?? "Valuescope"}
        </a>
        <h1>{title}</h1>
        {aside}
      </header>
      {warning && (
        <p class="notice warning" role="alert">
          <Prose text={warning} />
        </p>
      )}
      {children}
    </main>
  );
}
