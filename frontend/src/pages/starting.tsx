import type { Health } from "../client/types";

/** Stands in for the page until the server can learn. */
export function Starting({ health }: { health: Health | "unreachable" }) {
  return (
    <main class="starting">
      <h1>Valuescope</h1>
      {health === "unreachable" ? (
        <p role="status">The server is not answering. Trying again…</p>
      ) : (
        <>
          <progress aria-label="Compiling" value={health.compiled} max={health.kernels} />
          <p role="status">
            Preparing the learners: {health.compiled} of {health.kernels}. Only the first start has
            to compile them.
          </p>
        </>
      )}
    </main>
  );
}
