import { decode } from "@msgpack/msgpack";
import { addressOf } from "./api";
import type { Frame } from "./types";

/** How long to wait before following a broken stream again. */
export const RETRY_MS = 700;

/** Some frames share an animation frame, so drawing 30 a second takes more than 30. */
const FRAMES_PER_SECOND = 40;
const NORMAL_CLOSURE = 1000;

function reshape(flat: Float32Array, [length = 0, ...inner]: number[]): unknown[] {
  if (inner.length === 0) return Array.from(flat);
  const stride = flat.length / length;
  return Array.from({ length }, (_, i) =>
    reshape(flat.subarray(i * stride, (i + 1) * stride), inner),
  );
}

/** Replaces each packed `{shape, data}` with nested lists, as the JSON form of a frame has. */
function unpack(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpack);
  if (typeof value !== "object" || value === null) return value;
  if ("shape" in value && "data" in value && value.data instanceof Uint8Array) {
    const aligned = value.data.slice().buffer;
    return reshape(new Float32Array(aligned), value.shape as number[]);
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unpack(item)]));
}

/**
 * Follows a run's frames, and returns a function that stops following.
 * `onDrop` is called if the stream breaks before the run has ended.
 */
export function follow(id: string, onFrame: (frame: Frame) => void, onDrop: () => void) {
  const url = addressOf(`runs/${id}/stream?fps=${FRAMES_PER_SECOND}`);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => onFrame(unpack(decode(data)) as Frame);
  socket.onclose = ({ code }) => code === NORMAL_CLOSURE || onDrop();

  return () => {
    socket.onmessage = socket.onclose = null;
    // Browsers report closing a socket that is still connecting as a failure.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  };
}
