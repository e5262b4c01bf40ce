import type { ComponentChildren } from "preact";
import { keepFocus } from "../controls/keep-focus";
import type { Entry, Position } from "../scenes/library";

const ICONS = {
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  keys: "M8 9a4 4 0 1 1 5.6 3.7c-1 .5-1.6 1.2-1.6 2.3M12 19v.1",
};

function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ToolProps {
  icon: keyof typeof ICONS;
  label: string;
  onClick(): void;
}

export function Tool({ icon, label, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class="glyph"
      title={label}
      aria-label={label}
      onClick={onClick}
      onMouseDown={keepFocus}
    >
      <Icon name={icon} />
    </button>
  );
}

function Neighbour({ way, entry }: { way: "previous" | "next"; entry: Entry | undefined }) {
  if (!entry) return <span class="glyph" />;
  const label = `The ${way} scene: ${entry.title}`;
  return (
    <a class="glyph" href={entry.url} title={label} aria-label={label}>
      <Icon name={way} />
    </a>
  );
}

/** The scene's number, and the way to the scenes on either side. */
export function Whereabouts({
  position: { lesson, number, previous, next },
  children,
}: {
  position: Position;
  children: ComponentChildren;
}) {
  return (
    <nav aria-label="Scenes">
      <Neighbour way="previous" entry={previous} />
      <span title={lesson.title}>
        {number} of {lesson.scenes.length}
      </span>
      <Neighbour way="next" entry={next} />
      {children}
    </nav>
  );
}
