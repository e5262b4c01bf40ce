/** Everything outside the data that changes how a canvas looks. */

import { createContext } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

/** One colour for each meaning. The style sheet holds their values. */
export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  grid: string;
  truth: string;
  agent: string;
  runs: string[];
  /** The first action, any in between, and the last. */
  actions: string[];
}

export interface Appearance {
  palette: Palette;
  pixelRatio: number;
}

export const FONT = '"Source Sans 3 Variable", system-ui, sans-serif';

const PIXEL_RATIO_POLL_MS = 200;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function paletteOf(theme: "light" | "dark"): Palette {
  document.documentElement.dataset.theme = theme;
  const style = getComputedStyle(document.documentElement);
  const color = (name: string) => style.getPropertyValue(`--${name}`);
  return {
    paper: color("paper"),
    ink: color("ink"),
    muted: color("muted"),
    grid: color("grid"),
    truth: color("truth"),
    agent: color("agent"),
    runs: ["run-1", "run-2", "run-3", "run-4"].map(color),
    actions: ["left", "neutral", "right"].map(color),
  };
}

function usePrefersDark(): boolean {
  const [isDark, setDark] = useState(darkScheme.matches);
  useLayoutEffect(() => {
    const update = () => setDark(darkScheme.matches);
    darkScheme.addEventListener("change", update);
    return () => darkScheme.removeEventListener("change", update);
  }, []);
  return isDark;
}

/** Polled, because a change that leaves the window's size alone may come without any event. */
function usePixelRatio(): number {
  const [ratio, setRatio] = useState(devicePixelRatio);
  useLayoutEffect(() => {
    const timer = setInterval(() => setRatio(devicePixelRatio), PIXEL_RATIO_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return ratio;
}

/** The current appearance, and a function that swaps light and dark. */
export function useAppearance(): [Appearance, () => void] {
  const [swapped, setSwapped] = useState(false);
  const theme = usePrefersDark() === swapped ? "light" : "dark";
  const pixelRatio = usePixelRatio();
  const appearance = useMemo(
    () => ({ palette: paletteOf(theme), pixelRatio }),
    [theme, pixelRatio],
  );
  return [appearance, () => setSwapped(!swapped)];
}

export const AppearanceContext = createContext<Appearance>({
  palette: paletteOf("light"),
  pixelRatio: 1,
});
