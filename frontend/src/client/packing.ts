/** Reads the server's binary messages. */

import { decode } from "@msgpack/msgpack";

interface Packed {
  shape: number[];
  data: Uint8Array;
  /** With these, `data` holds differences of whole numbers. They repeat along the last axis. */
  low?: number[];
  step?: number[];
}

function numbersOf({ shape, data, low, step }: Packed): Float32Array {
  const aligned = data.slice().buffer;
  if (!low || !step) return new Float32Array(aligned);
  const count = shape.reduce((product, length) => product * length, 1);
  const levels = data.length === count ? new Uint8Array(aligned) : new Uint16Array(aligned);
  for (let i = low.length; i < count; i++) {
    levels[i] = (levels[i] ?? 0) + (levels[i - low.length] ?? 0);
  }
  return Float32Array.from(
    levels,
    (level, i) => (low[i % low.length] ?? 0) + level * (step[i % step.length] ?? 0),
  );
}

/** `Array.from` takes several times as long, and gives a list of boxed numbers that is slow to read. */
function listOf(numbers: Float32Array): number[] {
  const list: number[] = [];
  for (let i = 0; i < numbers.length; i++) list.push(numbers[i] ?? 0);
  return list;
}

function reshape(flat: Float32Array, [length = 0, ...inner]: number[]): unknown[] {
  if (inner.length === 0) return listOf(flat);
  const stride = flat.length / length;
  return Array.from({ length }, (_, i) =>
    reshape(flat.subarray(i * stride, (i + 1) * stride), inner),
  );
}

/** Replaces each packed array with nested lists, as the JSON form of a frame has. */
function unpack(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpack);
  if (typeof value !== "object" || value === null) return value;
  if ("shape" in value && "data" in value && value.data instanceof Uint8Array) {
    return reshape(numbersOf(value as Packed), value.shape as number[]);
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unpack(item)]));
}

export function unpacked(message: ArrayBuffer): unknown {
  return unpack(decode(message));
}

export async function inflated(message: ArrayBuffer): Promise<unknown> {
  const stream = new Blob([message]).stream().pipeThrough(new DecompressionStream("deflate"));
  return unpacked(await new Response(stream).arrayBuffer());
}
