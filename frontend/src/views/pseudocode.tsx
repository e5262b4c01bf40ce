import type { ViewProps } from "./view";

interface Options {
  /** A line is lit during an episode's steps, or at its end. Leading spaces indent it. */
  lines: { text: string; lit?: "step" | "end" }[];
}

/** An algorithm in words, with the lines that its latest step went through lit. */
export function Pseudocode({ run: { snapshot }, lines }: ViewProps & Options) {
  const { agent, problem } = snapshot;
  const hasLeft = problem.dimensions.some(({ low, high }, d) => {
    const x = agent?.state[d] ?? low;
    return x < low || x > high;
  });
  const phase = hasLeft ? "end" : "step";
  return (
    <ol class="pseudocode">
      {lines.map(({ text, lit }) => (
        <li key={text} aria-current={lit === phase && "step"}>
          {text}
        </li>
      ))}
    </ol>
  );
}
