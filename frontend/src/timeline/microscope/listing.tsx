import { Formula } from "../../pages/formula";

/** Pseudocode in TeX, with one line lit. */
export function Listing({ lines, lit }: { lines: string[]; lit: number }) {
  return (
    <ol class="listing" aria-label="Pseudocode">
      {lines.map((line, i) => (
        <li key={line} aria-current={i === lit ? "step" : undefined}>
          <Formula tex={line} />
        </li>
      ))}
    </ol>
  );
}
