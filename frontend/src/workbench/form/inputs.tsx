/** An input for each shape of setting. */

import { TextBox, type Wiring } from "../../controls/text-box";
import { isTable } from "../../specs/draft";
import { givenIn, inWords, valueInWords } from "../../specs/names";
import { read, write } from "../../specs/notation";
import type { Shape } from "../../specs/schema";

interface Props<Kind extends Shape["kind"] = Shape["kind"]> {
  shape: Extract<Shape, { kind: Kind }>;
  name: string;
  /** What the user gave, or else the default. */
  value: unknown;
  fallback: unknown;
  wiring: Wiring & { id: string };
  onChange(value: unknown): void;
}

export function Input({ shape, ...props }: Props) {
  switch (shape.kind) {
    case "choice":
      return <Choice shape={shape} {...props} />;
    case "subset":
      return <Subset shape={shape} {...props} />;
    case "amount":
      return <Amount shape={shape} {...props} />;
    case "words":
      return <Words shape={shape} {...props} />;
    case "numbers":
      return <Numbers shape={shape} {...props} />;
  }
}

function Choice({ shape: { options }, value, wiring, onChange }: Props<"choice">) {
  const isKnown = options.some((option) => option === value);
  const all = isKnown ? options : [value, ...options];
  return (
    <select
      {...wiring}
      value={String(value)}
      onChange={(event) => onChange(all[event.currentTarget.selectedIndex])}
    >
      {all.map((option) => (
        <option key={String(option)} value={String(option)}>
          {option == null ? "none" : valueInWords(option)}
        </option>
      ))}
    </select>
  );
}

function Subset({ shape: { options }, name, value, wiring, onChange }: Props<"subset">) {
  const has = (option: string) => Array.isArray(value) && value.includes(option);
  return (
    <fieldset class="choice chips" aria-label={name} {...wiring}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="checkbox"
            checked={has(option)}
            onChange={() => onChange(options.filter((other) => has(other) !== (other === option)))}
          />
          {inWords(option)}
        </label>
      ))}
    </fieldset>
  );
}

function Amount({ shape: { units }, name, value, wiring, onChange }: Props<"amount">) {
  const [first = [units[0] ?? "", undefined], ...others] = isTable(value) ? givenIn(value) : [];
  const [unit, count] = first;
  const change = (unit: string, count: unknown) =>
    onChange(count === undefined ? undefined : { [unit]: count });
  return (
    <div class="amount">
      <TextBox
        {...wiring}
        text={write(count)}
        placeholder="auto"
        onCommit={(text) => change(unit, read(text, [0]))}
      />
      <select
        aria-label={`Unit of ${name}`}
        value={unit}
        onChange={(event) => change(event.currentTarget.value, count ?? 1000)}
      >
        {[...new Set([...units, unit])].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
      {others.length > 0 && <span>or {valueInWords(Object.fromEntries(others))}</span>}
    </div>
  );
}

function Words({ shape: { examples }, value, fallback, wiring, onChange }: Props<"words">) {
  const list = `${wiring.id}-examples`;
  return (
    <>
      <TextBox
        {...wiring}
        text={write(value)}
        placeholder={write(fallback)}
        list={list}
        onCommit={(text) => onChange(text.trim() || undefined)}
      />
      <datalist id={list}>
        {examples.map((example) => (
          <option key={example} value={example} />
        ))}
      </datalist>
    </>
  );
}

function Numbers({ shape: { depths }, value, fallback, wiring, onChange }: Props<"numbers">) {
  return (
    <TextBox
      {...wiring}
      text={write(value)}
      placeholder={write(fallback) || "not set"}
      multiline={Math.max(...depths) > 1}
      onCommit={(text) => onChange(read(text, depths))}
    />
  );
}
