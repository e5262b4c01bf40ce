/** Code that launches the same runs from outside the page. */

import { addressOf } from "../client/api";
import { type Draft, datasetOf, isTable } from "../specs/draft";

/** Within single quotes a shell reads nothing but the closing quote. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** JSON's strings and numbers are Python's too. */
function literal(value: unknown): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([name, item]) => `${literal(name)}: ${literal(item)}`)
    .join(", ")}}`;
}

/** A spec with one line for each part. */
function laidOut(run: Draft, write: (value: unknown) => string, indent: string, margin = "") {
  const lines = Object.entries(run).map(([name, part]) => `${write(name)}: ${write(part)}`);
  return `{\n${lines.map((line) => margin + indent + line).join(",\n")}\n${margin}}`;
}

export function asCurl(runs: Draft[]): string {
  const command = `curl ${quoted(addressOf("runs").href)} -H 'Content-Type: application/json'`;
  return runs
    .map((run) => `${command} -d ${quoted(laidOut(run, JSON.stringify, "  "))}\n`)
    .join("");
}

const RUN_HERE = `results = [valuescope.run(spec) for spec in specs]`;

/** An uploaded dataset is on the server, so its runs must be too. */
const runOnServer = () => `runs = ${literal(addressOf("runs").href)}
results = []
for spec in specs:
    launch = Request(runs, json.dumps(spec).encode(), {"Content-Type": "application/json"})
    run = runs + "/" + json.load(urlopen(launch))["id"]
    urlopen(run + "?wait=3600").close()
    results.append(json.load(urlopen(run + "/snapshot")))
`;

export function asPython(runs: Draft[]): string {
  const indent = "    ";
  const specs = runs.map((run) => `${indent}${laidOut(run, literal, indent, indent)},\n`).join("");
  const [imports, running] = runs.some(datasetOf)
    ? ["import json\nfrom urllib.request import Request, urlopen", runOnServer()]
    : ["import valuescope", RUN_HERE];
  // The blank line at the end closes the loop, when this is pasted at a prompt.
  return `${imports}

specs = [
${specs}]
${running}
for result in results:
    print(result["status"], result["steps"], result["metrics"])

`;
}
