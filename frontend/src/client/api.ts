/** The REST routes. Addresses are relative to the page, so that it works under any path. */

import type { Amount, Health, Launch, Pace, Probe, RunInfo } from "./types";

/** The server answered, and said no. Any other failure means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

type Detail = string | { loc: (string | number)[]; msg: string }[];

/** What a proxy answers while the server behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];

async function explain(response: Response): Promise<string> {
  const { detail }: { detail?: Detail } = await response.json().catch(() => ({}));
  if (!Array.isArray(detail)) return detail ?? `error ${response.status}`;
  return detail
    .map(({ loc, msg }) => `${loc.filter((part) => part !== "body").join(".")}: ${msg}`)
    .join("; ");
}

async function request<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`api/${path}`, {
    method,
    keepalive: method === "DELETE", // outlives a closing tab
    ...(body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }),
  });
  if (GATEWAY_ERRORS.includes(response.status)) throw new Error(response.statusText);
  if (!response.ok) throw new Refusal(response.status, await explain(response));
  return response.status === 204 ? (undefined as T) : response.json();
}

export const api = {
  health: () => request<Health>("GET", "health"),
  launch: (launch: Launch) => request<RunInfo>("POST", "runs", launch),
  info: (id: string) => request<RunInfo>("GET", `runs/${id}`),
  pause: (id: string) => request<RunInfo>("POST", `runs/${id}/pause`),
  resume: (id: string) => request<RunInfo>("POST", `runs/${id}/resume`),
  step: (id: string, amount: Amount) => request<RunInfo>("POST", `runs/${id}/step`, amount),
  setPace: (id: string, pace: Pace) => request<RunInfo>("PATCH", `runs/${id}`, { pace }),
  probe: (id: string, state: number[]) => request<Probe>("POST", `runs/${id}/probe`, { state }),
  remove: (id: string) => request<void>("DELETE", `runs/${id}`),
};
