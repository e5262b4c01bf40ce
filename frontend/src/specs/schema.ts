/** What a JSON schema says about how to ask for a setting. */

export interface Schema {
  $defs?: Record<string, Schema>;
  $ref?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string;
  enum?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
  default?: unknown;
  title?: string;
  description?: string;
  examples?: unknown[];
}

/** How deeply a setting's numbers may be nested in lists: 0 for a number, 2 for a matrix. */
export type Depths = number[];

export type Shape =
  | { kind: "choice"; options: (string | boolean)[] }
  | { kind: "subset"; options: string[] }
  /** An object that holds one count, such as `{"steps": 1000}`. */
  | { kind: "amount"; units: string[] }
  | { kind: "words"; examples: string[] }
  | { kind: "numbers"; depths: Depths };

/** The alternatives that a schema allows, other than null. */
function branchesOf(schema: Schema, root: Schema): Schema[] {
  const target = schema.$ref && root.$defs?.[schema.$ref.replace("#/$defs/", "")];
  const inner = target ? [target] : (schema.anyOf ?? schema.oneOf);
  if (inner) return inner.flatMap((branch) => branchesOf(branch, root));
  return schema.type === "null" ? [] : [schema];
}

function depthsOf(schema: Schema, root: Schema): Depths {
  return branchesOf(schema, root).flatMap(({ type, items, prefixItems }) =>
    type === "array" ? depthsOf(items ?? prefixItems?.[0] ?? {}, root).map((n) => n + 1) : 0,
  );
}

export function shapeOf(schema: Schema, root: Schema): Shape {
  const branches = branchesOf(schema, root);
  const [first = {}] = branches;
  if (first.enum) return { kind: "choice", options: first.enum };
  if (first.type === "boolean") return { kind: "choice", options: [false, true] };
  if (first.items?.enum) return { kind: "subset", options: first.items.enum };
  if (first.type === "string") {
    return { kind: "words", examples: (schema.examples ?? []).map(String) };
  }
  const units = branches
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(([, unit]) => branchesOf(unit, root)[0]?.type === "integer");
  if (units.length > 0) return { kind: "amount", units: units.map(([name]) => name) };
  return { kind: "numbers", depths: depthsOf(schema, root) };
}
