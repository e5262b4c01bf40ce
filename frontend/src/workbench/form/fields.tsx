import { useId } from "preact/hooks";
import { type Fault, isWithin } from "../../client/refusal";
import { Prose } from "../../controls/prose";
import type { Table } from "../../specs/draft";
import { settingName } from "../../specs/names";
import { write } from "../../specs/notation";
import { type Schema, shapeOf } from "../../specs/schema";
import { Input } from "./inputs";

/** Text longer than this gets the whole width of the form. */
const NARROW_CHARACTERS = 16;

interface Props {
  schema: Schema;
  /** Where these settings are in a spec. */
  path: string[];
  given: Table;
  /** The settings of the launched run, with the server's defaults among them. */
  filled: Table | undefined;
  faults: Fault[];
  /** Settings that are asked for elsewhere. */
  except: readonly string[];
  /** Settings that go after the others. */
  last?: string[];
  onChange(name: string, value: unknown): void;
}

/** A field for each setting in a schema, and for any stray one that a link brought. */
export function Fields(props: Props) {
  const { schema, given, except, last = [] } = props;
  const names = Object.keys({ ...schema.properties, ...given });
  const rank = (name: string) => Number(last.includes(name));
  return (
    <>
      {names
        .filter((name) => !except.includes(name))
        .sort((one, other) => rank(one) - rank(other))
        .map((name) => (
          <Field key={name} name={name} {...props} />
        ))}
    </>
  );
}

function Field({ name, schema, path, given, filled, faults, onChange }: Props & { name: string }) {
  const id = useId();
  const own = schema.properties?.[name] ?? {};
  const shape = shapeOf(own, schema);
  const isGiven = given[name] !== undefined;
  const fallback = isGiven ? own.default : (filled?.[name] ?? own.default);
  const value = given[name] ?? fallback;
  const fault = faults.find((fault) => isWithin(fault, [...path, name]));
  const text = shape.kind === "numbers" ? write(value) : "";
  const isWide = shape.kind === "subset" || text.length > NARROW_CHARACTERS || text.includes("\n");
  const label = settingName(own.title?.toLowerCase() ?? name);

  return (
    <div class={["field", isGiven && "given", isWide && "wide"].filter(Boolean).join(" ")}>
      <label for={id} title={own.description}>
        {label}
      </label>
      {isGiven && (
        <button
          type="button"
          class="clear"
          title="Use the default"
          aria-label={`Use the default ${label}`}
          onClick={() => onChange(name, undefined)}
        >
          ×
        </button>
      )}
      <Input
        shape={shape}
        name={label}
        value={value}
        fallback={fallback}
        wiring={{ id, "aria-invalid": Boolean(fault), "aria-describedby": `${id}-note` }}
        onChange={(value) => onChange(name, value)}
      />
      <p id={`${id}-note`} class={fault ? "fault" : "hint"}>
        <Prose text={fault ? placed(fault, path.length + 1) : (own.description ?? "")} />
      </p>
    </div>
  );
}

/** A fault's message, after the entry of a list or table that it is about. */
function placed({ path, message }: Fault, depth: number): string {
  const indices = path.slice(depth).filter((key) => /^\d+$/.test(key));
  return indices.length > 0 ? `At [${indices.join("][")}]: ${message}` : message;
}
