import type { ComponentChildren } from "preact";
import { type Fault, isWithin } from "../../client/refusal";
import type { Catalog } from "../../client/types";
import { Prose } from "../../controls/prose";
import { idleSettings, kindOf } from "../../specs/catalog";
import { type Draft, datasetOf, type PartName } from "../../specs/draft";
import { kindName } from "../../specs/names";
import { commonSettings, kindsFor } from "../menu";
import { Fields } from "./fields";

interface Props {
  catalog: Catalog;
  part: PartName;
  draft: Draft;
  filled: Draft | undefined;
  faults: Fault[];
  onKind(kind: string): void;
  onSetting(name: string, value: unknown): void;
  children?: ComponentChildren;
}

/** One part of a run: the choice of its kind, and that kind's settings. */
export function PartForm({ catalog, part, draft, filled, faults, children, ...on }: Props) {
  const { kind } = draft[part];
  const { schema = {}, description = "" } = kindOf(catalog, part, kind) ?? {};
  const offered = [...new Set([...kindsFor(catalog, draft, part), kind])];
  const familyOf = (kind: string) => kindOf(catalog, part, kind)?.family ?? "";
  const families = [...new Set(offered.map(familyOf))];
  const optionsOf = (family: string) =>
    offered
      .filter((kind) => familyOf(kind) === family)
      .map((kind) => (
        <option key={kind} value={kind}>
          {kindName(kind)}
        </option>
      ));
  const fields = Object.keys({ ...draft[part], ...(schema.properties as object) });
  // One that was given stays on show, so that it can be cleared.
  const idle =
    part === "algorithm"
      ? idleSettings(catalog, draft).filter((name) => !(name in draft[part]))
      : [];
  const fault = faults.find(
    (fault) =>
      isWithin(fault, [part]) && !fields.some((name) => name !== "kind" && name === fault.path[1]),
  );

  return (
    <section aria-label={kindName(part)}>
      <label class="kind">
        <h2>{kindName(part)}</h2>
        <select value={kind} onChange={(event) => on.onKind(event.currentTarget.value)}>
          {families.map((family) =>
            families.length === 1 ? (
              optionsOf(family)
            ) : (
              <optgroup key={family} label={kindName(family)}>
                {optionsOf(family)}
              </optgroup>
            ),
          )}
        </select>
      </label>
      <p class={fault ? "fault" : "about"}>
        <Prose text={fault?.message ?? description.split("\n\n")[0] ?? ""} />
      </p>
      <Fields
        key={kind}
        schema={schema}
        path={[part]}
        given={draft[part]}
        filled={filled?.[part]}
        faults={faults}
        except={["kind", ...idle, ...(datasetOf(draft) === undefined ? [] : ["data"])]}
        last={commonSettings(catalog, part)}
        onChange={on.onSetting}
      />
      {children}
    </section>
  );
}
