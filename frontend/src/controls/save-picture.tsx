import { useContext } from "preact/hooks";
import { AppearanceContext } from "../drawing/appearance";
import type { Sheet } from "../drawing/sheet";
import { drawSlide } from "../drawing/slide";
import { keepFocus } from "./keep-focus";

/** What a slide says under its title: the page's name, its runs, and how far they have got. */
const CONTEXT = "main h1, main .legend li, main > header .progress, main [data-on-slides]";

function textOf(element: Element | null | undefined): string {
  const pieces = [...(element?.childNodes ?? [])].map((node) => node.textContent);
  return pieces.join(" ").replace(/\s+/g, " ").trim();
}

/** Saves the picture beside it as a PNG, under the caption of the figure that they are in. */
export function SavePicture({ draw }: { draw(sheet: Sheet): void }) {
  const { palette } = useContext(AppearanceContext);

  function save(button: HTMLElement) {
    const caption = textOf(button.closest("figure")?.querySelector("figcaption"));
    const context = [...document.querySelectorAll(CONTEXT)].map(textOf);
    const [title = "Valuescope", ...rest] = new Set([caption, ...context].filter(Boolean));
    const href = drawSlide(title, rest.join("  ·  "), palette, draw).toDataURL();
    const name =
      title
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join("-") ?? "picture";
    Object.assign(document.createElement("a"), { href, download: `${name}.png` }).click();
  }

  return (
    <button
      type="button"
      class="save-picture"
      title="Save as a slide"
      aria-label="Save as a slide"
      onClick={(event) => save(event.currentTarget)}
      onMouseDown={keepFocus}
    >
      PNG
    </button>
  );
}
