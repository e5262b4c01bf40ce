/** The presenter's keys, and the list of them. */

import { useLayoutEffect } from "preact/hooks";
import { me } from "../client/identity";
import { Overlay } from "../controls/overlay";

const KEYS = [
  ["→ or Page Down", "Next scene"],
  ["← or Page Up", "Previous scene"],
  ["Space", "Play or pause"],
  ["S", "Step"],
  ["R", "Reset"],
  ["Q", "Show or hide the question"],
  ["A", "Reveal its answer"],
  ["F", "Full screen"],
  ["G", "Gallery"],
  ["?", "This list"],
];

const CLASS_KEYS = [
  ["C", "The QR code for the class"],
  ["V", "Close the vote, and show it"],
];

export type Bindings = Record<string, (() => void) | undefined>;

/** A focused knob or picture keeps the arrows. A clicker's Page Up and Down always get through. */
function isTaken({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && target.closest(selector);
  if (key.startsWith("Page")) return false;
  if (key.startsWith("Arrow")) return defaultPrevented || !!within("input, select, dialog");
  return !!within("[type=text], textarea, select, dialog");
}

/** Letters are bound in lower case. */
export function useKeys(bindings: Bindings): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const { key, altKey, ctrlKey, metaKey, repeat } = event;
      const action = bindings[key.length === 1 ? key.toLowerCase() : key];
      if (!action || altKey || ctrlKey || metaKey || isTaken(event)) return;
      event.preventDefault();
      if (!repeat) action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

export function KeyList({ embed, onClose }: { embed: string; onClose(): void }) {
  const keys = me.role === "presenter" ? [...KEYS, ...CLASS_KEYS] : KEYS;
  return (
    <Overlay title="Keys" onClose={onClose}>
      <dl class="keys">
        {keys.map(([key, action]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
      <p>The address holds the knobs as they are set. To put this scene in a page or in slides:</p>
      <code class="embed">{`<iframe src="${embed}" width="1024" height="640"></iframe>`}</code>
    </Overlay>
  );
}
