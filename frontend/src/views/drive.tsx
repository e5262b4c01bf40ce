import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { askAbout } from "../client/api";
import type { components } from "../client/schema";
import { counted } from "../format";
import { Hill } from "./hill";
import type { ViewProps } from "./view";

const STEP_MS = 33;
const START = { state: [-0.5, 0], action: 1, steps: 0, terminated: false };
const [REVERSE, COAST, FORWARD] = [0, 1, 2];
const PEDALS = [
  { key: "ArrowLeft", sign: "←", name: "Reverse", action: REVERSE },
  { key: "ArrowRight", sign: "→", name: "Forward", action: FORWARD },
];

type Trip = typeof START;

/** The mountain car, which the user can take over. The server moves it; the run learns on. */
export function Drive(props: ViewProps) {
  const { run } = props;
  const [trip, setTrip] = useState<Trip>();
  const pedal = useRef(COAST);
  const isDriving = trip !== undefined;

  useLayoutEffect(() => {
    if (!trip || trip.terminated) return;
    const timer = setTimeout(async () => {
      const push = { state: trip.state, action: pedal.current };
      const next = await askAbout<components["schemas"]["Move"]>(run.id, "move", push)
        .then((move) => ({ ...push, ...move, steps: trip.steps + 1 }))
        .catch(() => undefined);
      setTrip((now) => (now === trip ? next : now));
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [trip]);

  useLayoutEffect(() => {
    if (!isDriving) return;
    const listening = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      const pressed = PEDALS.find(({ key }) => key === event.key);
      if (!pressed) return;
      event.preventDefault();
      if (event.type === "keydown") pedal.current = pressed.action;
      else if (pedal.current === pressed.action) pedal.current = COAST;
    };
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", onKey, options);
    addEventListener("keyup", onKey, options);
    return () => listening.abort();
  }, [isDriving]);

  function toggle() {
    pedal.current = COAST;
    setTrip(isDriving ? undefined : { ...START });
  }

  const agent = trip && { state: trip.state, action: trip.action, trail: [], scene: {} };
  return (
    <>
      <Hill {...props} run={agent ? { ...run, snapshot: { ...run.snapshot, agent } } : run} />
      <div class="pedals">
        <button type="button" onClick={toggle}>
          {isDriving ? "Hand back" : "Drive it yourself"}
        </button>
        {trip &&
          PEDALS.map(({ sign, name, action }) => (
            <button
              key={name}
              type="button"
              aria-label={name}
              onPointerDown={() => (pedal.current = action)}
              onPointerUp={() => (pedal.current = COAST)}
              onPointerLeave={() => (pedal.current = COAST)}
            >
              {sign}
            </button>
          ))}
        {trip && <b>{`${trip.terminated ? "home in " : ""}${counted(trip.steps, "step")}`}</b>}
      </div>
    </>
  );
}
