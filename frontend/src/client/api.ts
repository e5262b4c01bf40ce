/** The REST routes. Addresses are relative to the page, so that it works under any path. */

import { Refusal } from "./refusal";
import type {
  Amount,
  Answers,
  Catalog,
  DatasetInfo,
  Fork,
  Frame,
  Health,
  Launch,
  Moment,
  Pace,
  Probe,
  RunInfo,
  Slice,
  Sliced,
  Tuning,
  Update,
} from "./types";

/** What a proxy answers while the server behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];

export function addressOf(path: string): URL {
  return new URL(`api/${path}`, document.baseURI);
}

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(addressOf(path), init);
  if (GATEWAY_ERRORS.includes(response.status)) throw new Error(response.statusText);
  if (!response.ok) throw await Refusal.of(response);
  return response;
}

export async function request<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await send(path, {
    method,
    keepalive: method !== "GET" && !body, // outlives a closing tab
    ...(body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }),
  });
  return response.status === 204 ? (undefined as T) : response.json();
}

async function upload(file: File): Promise<DatasetInfo> {
  const headers = { "Content-Type": "text/csv" };
  return (await send("datasets", { method: "POST", headers, body: file })).json();
}

async function importRun(file: File): Promise<RunInfo> {
  const headers = { "Content-Type": "application/json" };
  return (await send("runs/import", { method: "POST", headers, body: file })).json();
}

export function queryOf(parameters: Record<string, unknown>): URLSearchParams {
  return new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, `${value}`]));
}

/** Saves a file once it is known not to be refused. It may be huge, so the browser fetches it. */
export async function download(path: string): Promise<void> {
  const { url, body } = await send(path, {});
  await body?.cancel();
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}

/** A run that can be streamed. One that failed before its first frame is refused, with the reason. */
async function join(id: string): Promise<RunInfo> {
  const path = `runs/${encodeURIComponent(id)}`;
  const info = await request<RunInfo>("GET", path);
  if (info.status === "failed") await request("GET", `${path}/curves`);
  return info;
}

export const api = {
  health: () => request<Health>("GET", "health"),
  catalog: () => request<Catalog>("GET", "catalog"),
  launch: (launch: Launch) => request<RunInfo>("POST", "runs", launch),
  join,
  pause: (id: string) => request<RunInfo>("POST", `runs/${id}/pause`),
  resume: (id: string) => request<RunInfo>("POST", `runs/${id}/resume`),
  step: (id: string, amount: Amount) => request<RunInfo>("POST", `runs/${id}/step`, amount),
  setPace: (id: string, pace: Pace) => request<RunInfo>("PATCH", `runs/${id}`, { pace }),
  probe: (id: string, state: number[]) => request<Probe>("POST", `runs/${id}/probe`, { state }),
  slice: (id: string, slice: Slice) => request<Sliced>("POST", `runs/${id}/slice`, slice),
  query: (id: string, states: unknown) => request<Answers>("POST", `runs/${id}/query`, { states }),
  tune: (id: string, algorithm: Tuning) => request<RunInfo>("PATCH", `runs/${id}`, { algorithm }),
  keep: (id: string) => request<RunInfo>("PATCH", `runs/${id}`, { ephemeral: false }),
  rename: (id: string, name: string | null) => request<RunInfo>("PATCH", `runs/${id}`, { name }),
  snapshot: (id: string, at: Moment) => request<Frame>("GET", `runs/${id}/snapshot?${queryOf(at)}`),
  update: (id: string, at: Moment) => request<Update>("GET", `runs/${id}/update?${queryOf(at)}`),
  fork: (id: string, fork: Fork) => request<RunInfo>("POST", `runs/${id}/fork`, fork),
  keptRuns: () => request<RunInfo[]>("GET", "runs?ephemeral=false"),
  importRun,
  upload,
  dataset: (id: string) => request<DatasetInfo>("GET", `datasets/${encodeURIComponent(id)}`),
  remove: (id: string) => request<void>("DELETE", `runs/${id}`),
};
