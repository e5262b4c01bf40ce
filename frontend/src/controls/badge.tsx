/** The letter that names a run among those compared. */
export function letterOf(slot: number): string {
  return "ABCD".charAt(slot);
}

/** A run's letter, on its colour. */
export function Badge({ slot }: { slot: number }) {
  return (
    <span class="badge" style={{ background: `var(--run-${slot + 1})` }}>
      {letterOf(slot)}
    </span>
  );
}
