/** The pages that are not lessons. The code of each is fetched only once it is opened. */

import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { lazy } from "../controls/lazy";
import type { Route } from "./route";

interface Tool {
  path: RegExp;
  title: string;
  Page: FunctionComponent<{ route: Route }>;
}

const Workbench = lazy(async () => (await import("../workbench/workbench")).Workbench);
const History = lazy<{ route: Route }>(async () => (await import("../history/history")).History);
const Study = lazy(async () => (await import("../studies/study-page")).StudyPage);
const Figures = lazy(async () => (await import("../studies/figures/gallery")).Figures);
const Follow = lazy<{ route: Route }>(async () => (await import("../hall/follow-page")).FollowPage);

const TOOLS: Tool[] = [
  { path: /^follow$/, title: "The class", Page: Follow },
  { path: /^workbench$/, title: "Workbench", Page: Workbench },
  { path: /^run\//, title: "Run", Page: Workbench },
  { path: /^history$/, title: "History", Page: History },
  { path: /^study\//, title: "Study", Page: Study },
  { path: /^figures(\/|$)/, title: "Textbook figures", Page: Figures },
];

const toolAt = ({ page }: Route) => TOOLS.find(({ path }) => path.test(page));

export function isTool(route: Route): boolean {
  return toolAt(route) !== undefined;
}

/** The page at a route, which also names the browser's tab. */
export function ToolPage({ route }: { route: Route }) {
  const tool = toolAt(route);
  useEffect(() => {
    if (tool) document.title = `${tool.title} · Valuescope`;
  }, [tool]);
  return tool ? <tool.Page key={route.visit} route={route} /> : null;
}
