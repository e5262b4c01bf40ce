import "../../styles/studies.css";
import { useFetched } from "../../client/hooks";
import { linkTo, type Route } from "../../pages/route";
import { ToolFrame } from "../../pages/tool-frame";
import { studies, type TextbookFigure } from "../api";
import { RunsPanelView } from "./runs-panel";
import { StudyPanelView } from "./study-panel";

/** `#/figures`, or one of them at `#/figures/{id}`. */
export function Figures({ route }: { route: Route }) {
  const { answer: figures, trouble } = useFetched(studies.figures);
  const wanted = route.page.slice("figures/".length);
  const figure = figures?.find(({ id }) => id === wanted);
  if (figure) return <FigurePage figure={figure} />;
  if (!figures && !trouble) return null;
  return (
    <ToolFrame
      title="Textbook figures"
      warnings={[trouble, figures && wanted && `There is no figure ${wanted}.`]}
    >
      <p class="quiet">
        From Sutton and Barto’s <i>Reinforcement Learning: An Introduction</i>, second edition. Each
        is computed at full size when you open it.
      </p>
      <ul class="figure-list">
        {figures?.map(({ id, title, text }) => (
          <li key={id}>
            <a class="card" href={linkTo(`figures/${id}`)}>
              <h2>
                <span>{id}</span> {title}
              </h2>
              <p>{text}</p>
            </a>
          </li>
        ))}
      </ul>
    </ToolFrame>
  );
}

function FigurePage({ figure: { id, title, text, panels } }: { figure: TextbookFigure }) {
  return (
    <ToolFrame
      fills
      title={`Figure ${id}: ${title}`}
      up={{ name: "Figures", page: "figures" }}
      warnings={[]}
    >
      <p>{text}</p>
      <div class="plots">
        {panels.map((panel, index) => (
          <section key={panel.title} class="figure-panel" aria-label={panel.title}>
            {"study" in panel ? (
              <StudyPanelView
                panel={panel}
                compare={(study) => studies.comparisons(id, index, study)}
              />
            ) : (
              <RunsPanelView panel={panel} ask={() => studies.panel(id, index)} />
            )}
          </section>
        ))}
      </div>
    </ToolFrame>
  );
}
