import type { Speed } from "../scenes/scene";

/** The pace grows by the same factor each second, so a run of any length is seen to begin. */
export const BY_STEPS: Speed = {
  unit: "steps",
  range: [1, 10_000_000],
  ramp: [
    { seconds: 0, pace: 30 },
    { seconds: 2, pace: 80 },
    { seconds: 17, pace: 10_000_000 },
  ],
};

export const BY_ITERATIONS: Speed = {
  unit: "iterations",
  range: [0.2, 200],
  ramp: [
    { seconds: 0, pace: 1.5 },
    { seconds: 3, pace: 1.5 },
    { seconds: 14, pace: 100 },
  ],
};
