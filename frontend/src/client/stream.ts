import { addressOf } from "./api";
import { isVisitor } from "./identity";
import { inflated, unpacked } from "./packing";
import { Refusal, TOO_MANY } from "./refusal";
import type { Frame } from "./types";

/** How long to wait before following a broken stream again. */
export const RETRY_MS = 700;

/** Each page waits a different time, so that a whole class does not come back at once. */
export const staggeredRetryMs = () => RETRY_MS * (1 + 3 * Math.random());

export const RECONNECTING = "The connection to the server is lost. Reconnecting…";

/** Some frames share an animation frame, so drawing 30 a second takes more than 30. */
const FRAMES_PER_SECOND = 40;
const NORMAL_CLOSURE = 1000;
/** A socket that is refused closes with this plus the HTTP status. */
const REFUSALS = 4000;

/** How much of a run's frames its pictures need: see `format=light` and `brief` in the API. */
export type Detail = "full" | "light" | "brief";

/**
 * Hands on a socket's messages in order, and returns a function that stops listening.
 * `onDrop` is called if it breaks before its end, with the reason if the server has no room for it.
 */
export function listen<T>(
  path: string,
  read: (message: ArrayBuffer) => unknown,
  onMessage: (message: T) => void,
  onDrop: (refusal?: Refusal) => void,
): () => void {
  const url = addressOf(path);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  let isWanted = true;
  let handled: Promise<unknown> = Promise.resolve();
  const inTurn = (handle: () => unknown) => {
    handled = handled.then(() => isWanted && handle()).catch(reportError);
  };
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) =>
    inTurn(async () => {
      const message = (await read(data)) as T;
      if (isWanted) onMessage(message);
    });
  socket.onclose = ({ code, reason }) => {
    const isFull = code === REFUSALS + TOO_MANY;
    const refusal = isFull ? new Refusal(TOO_MANY, [{ path: [], message: reason }]) : undefined;
    if (code !== NORMAL_CLOSURE) inTurn(() => onDrop(refusal));
  };

  return () => {
    isWanted = false;
    // Browsers report closing a socket that is still connecting as a failure.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  };
}

/** Follows a run's frames. Only visitors, who share the network with a class, take light ones. */
export function follow(
  id: string,
  detail: Detail,
  onFrame: (frame: Frame) => void,
  onDrop: (refusal?: Refusal) => void,
): () => void {
  const path = `runs/${id}/stream?fps=${FRAMES_PER_SECOND}`;
  if (detail === "full" || !isVisitor()) return listen(path, unpacked, onFrame, onDrop);
  return listen(`${path}&format=light&brief=${detail === "brief"}`, inflated, onFrame, onDrop);
}
