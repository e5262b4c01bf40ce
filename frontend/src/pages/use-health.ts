import { api } from "../client/api";
import { usePolled } from "../client/hooks";
import { takeToken } from "../client/identity";
import type { Health } from "../client/types";
import { meetTheClass } from "../hall/lectern";

const POLL_MS = 300;
const token = takeToken();

/** The token is handed in at once, so that a reload during a slow start does not lose it. */
async function greet(): Promise<Health> {
  const health = await api.health();
  if (health.shared && (health.ready || token)) await api.visit(token);
  if (health.ready) await meetTheClass();
  return health;
}

/** The server's health, polled until it is ready to learn and knows who the page is. */
export function useHealth(): Health | "unreachable" | undefined {
  return usePolled(
    () => greet().catch(() => "unreachable" as const),
    (health) => (health === "unreachable" || !health.ready ? POLL_MS : undefined),
  ).answer;
}
