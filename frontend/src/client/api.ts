/** The REST routes. Addresses are relative to the page, so that it works under any path. */

import { me } from "./identity";
import { isRefusal, Refusal, UNKNOWN_KEY } from "./refusal";
import type {
  Amount,
  Answers,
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
  Visit,
} from "./types";

/** What a proxy answers while the server behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];

export function addressOf(path: string): URL {
  return new URL(`api/${path}`, document.baseURI);
}

async function send(path: string, init: RequestInit, key = me.key): Promise<Response> {
  const headers = { ...init.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(addressOf(path), { ...init, headers });
  if (response.status === UNKNOWN_KEY && me.key) location.reload(); // the server has a new secret
  if (GATEWAY_ERRORS.includes(response.status)) throw new Error(response.statusText);
  if (!response.ok) throw await Refusal.of(response);
  return response;
}

export async function request<T>(
  method: string,
  path: string,
  body?: object,
  signal: AbortSignal | null = null,
): Promise<T> {
  const response = await send(path, {
    method,
    signal,
    keepalive: method !== "GET" && !body, // outlives a closing tab
    ...(body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }),
  });
  return response.status === 204 ? (undefined as T) : response.json();
}

const enquiries = new Map<string, AbortController>();

function enquiriesAbout(id: string): AbortController {
  const controller = enquiries.get(id) ?? new AbortController();
  enquiries.set(id, controller);
  return controller;
}

/** A question about a run. It is called off if the page discards that run, before or after. */
export function askAbout<T>(id: string, route: string, body?: object): Promise<T> {
  return request(body ? "POST" : "GET", `runs/${id}/${route}`, body, enquiriesAbout(id).signal);
}

/** Deletes a run whose pictures may stay on show a little longer. */
function discard(id: string): Promise<void> {
  enquiriesAbout(id).abort();
  return api.remove(id);
}

/** Finds out who the page is on a shared server, which from then on knows it by a cookie. */
async function visit(token: string | undefined): Promise<void> {
  const reply = await send("visit", { method: "POST" }, token).catch((error) => {
    if (!isRefusal(error, UNKNOWN_KEY)) throw error;
    me.wasTurnedAway = true;
    return send("visit", { method: "POST" });
  });
  const { presenter, key }: Visit = await reply.json();
  Object.assign(me, { role: presenter ? "presenter" : "visitor", key });
}

async function postFile<T>(path: string, type: string, body: File): Promise<T> {
  return (await send(path, { method: "POST", headers: { "Content-Type": type }, body })).json();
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
  visit,
  launch: (launch: Launch) => request<RunInfo>("POST", "runs", launch),
  join,
  pause: (id: string) => request<RunInfo>("POST", `runs/${id}/pause`),
  resume: (id: string) => request<RunInfo>("POST", `runs/${id}/resume`),
  step: (id: string, amount: Amount) => request<RunInfo>("POST", `runs/${id}/step`, amount),
  setPace: (id: string, pace: Pace) => request<RunInfo>("PATCH", `runs/${id}`, { pace }),
  probe: (id: string, state: number[], at?: Moment) =>
    askAbout<Probe>(id, `probe?${queryOf({ ...at })}`, { state }),
  slice: (id: string, slice: Slice, at?: Moment) =>
    askAbout<Sliced>(id, `slice?${queryOf({ ...at })}`, slice),
  query: (id: string, states: unknown, at?: Moment) =>
    askAbout<Answers>(id, `query?${queryOf({ ...at })}`, { states }),
  /** Tells the server that a run which has ended is still on show. */
  revisit: (id: string) => request<RunInfo>("GET", `runs/${id}?wait=0.001`),
  tune: (id: string, algorithm: Tuning) => request<RunInfo>("PATCH", `runs/${id}`, { algorithm }),
  keep: (id: string) => request<RunInfo>("PATCH", `runs/${id}`, { ephemeral: false }),
  rename: (id: string, name: string | null) => request<RunInfo>("PATCH", `runs/${id}`, { name }),
  snapshot: (id: string, at: Moment) => askAbout<Frame>(id, `snapshot?${queryOf(at)}`),
  update: (id: string, at: Moment) => askAbout<Update>(id, `update?${queryOf(at)}`),
  fork: (id: string, fork: Fork) => request<RunInfo>("POST", `runs/${id}/fork`, fork),
  keptRuns: () => request<RunInfo[]>("GET", "runs?ephemeral=false&mine=true"),
  importRun: (file: File) => postFile<RunInfo>("runs/import", "application/json", file),
  upload: (file: File) => postFile<DatasetInfo>("datasets", "text/csv", file),
  dataset: (id: string) => request<DatasetInfo>("GET", `datasets/${encodeURIComponent(id)}`),
  remove: (id: string) => request<void>("DELETE", `runs/${id}`),
  discard,
};
