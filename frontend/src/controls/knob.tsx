import { useLayoutEffect, useRef } from "preact/hooks";
import { exact } from "../format";
import { at } from "../numbers";
import type { ChoiceKnob, IntegerKnob, Knob, SliderKnob } from "../scenes/scene";
import { divisorOf, parseSetting, type Setting, type Settings } from "../scenes/settings";
import { Slider } from "./slider";

interface Props<K extends Knob> {
  knob: K;
  settings: Settings;
  onChange(setting: Setting): void;
}

export function KnobControl({ knob, ...props }: Props<Knob>) {
  switch (knob.kind) {
    case "slider":
      return <Stops knob={knob} {...props} />;
    case "choice":
      return <Choice knob={knob} {...props} />;
    case "integer":
      return <Integer knob={knob} {...props} />;
  }
}

function Stops({ knob, settings, onChange }: Props<SliderKnob>) {
  const value = Number(settings[knob.id]);
  const divisor = divisorOf(knob, settings);
  return (
    <Slider
      label={knob.label}
      reading={divisor === 1 ? exact(value) : `${exact(value)}/${divisor}`}
      position={knob.stops.findLastIndex((stop) => stop <= value)}
      last={knob.stops.length - 1}
      onMove={(position) => onChange(at(knob.stops, position))}
    />
  );
}

function Choice({ knob, settings, onChange }: Props<ChoiceKnob>) {
  return (
    <fieldset class="choice">
      <legend class="caption">{knob.label}</legend>
      {knob.options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={knob.id}
            checked={settings[knob.id] === option}
            onChange={() => onChange(option)}
          />
          {option}
        </label>
      ))}
    </fieldset>
  );
}

/** The field is left uncontrolled, so that arriving frames do not undo half-typed text. */
function Integer({ knob, settings, onChange }: Props<IntegerKnob>) {
  const field = useRef<HTMLInputElement>(null);
  const text = String(settings[knob.id]);
  const show = (text: string) => {
    if (field.current) field.current.value = text;
  };
  useLayoutEffect(() => show(text), [text]);

  return (
    <label class="integer">
      <span class="caption">{knob.label}</span>
      <input
        ref={field}
        type="number"
        min={knob.range[0]}
        max={knob.range[1]}
        onInput={(event) => {
          const setting = parseSetting(knob, event.currentTarget.value);
          if (setting !== undefined) onChange(setting);
        }}
        onBlur={() => show(text)}
      />
    </label>
  );
}
