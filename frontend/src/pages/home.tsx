import type { Lesson } from "../scenes/library";
import { linkTo } from "./route";
import { Thumbnail } from "./thumbnail";

const TOOLS = [
  { page: "workbench", name: "Workbench", about: "Join any problem, features and algorithm." },
  { page: "figures", name: "Figures", about: "The textbook’s figures, computed afresh." },
  { page: "history", name: "History", about: "Runs and studies that you have kept." },
];

/** The gallery. `missing` is the name of a page that was asked for and does not exist. */
export function Home({ lessons, missing }: { lessons: Lesson[]; missing: string }) {
  return (
    <main class="home">
      <header>
        <div>
          <h1>Valuescope</h1>
          <p class="tagline">Watch reinforcement learning as it learns.</p>
        </div>
        <nav aria-label="Tools">
          {TOOLS.map(({ page, name, about }) => (
            <a key={page} class="card utility" href={linkTo(page)}>
              <b>{name} ›</b>
              <p>{about}</p>
            </a>
          ))}
        </nav>
      </header>
      {missing && (
        <p class="notice warning" role="alert">
          There is no scene called “{missing}”. Here are the ones there are.
        </p>
      )}
      {lessons.map(({ id, title, summary, scenes }) => (
        <section key={id} aria-label={title}>
          <h2>{title}</h2>
          <p class="summary">{summary}</p>
          <ol class="gallery">
            {scenes.map((scene, i) => (
              <li key={scene.id}>
                <a class="card" href={scene.url}>
                  <Thumbnail id={scene.id} />
                  <h3>
                    <span>{i + 1}</span> {scene.title}
                  </h3>
                  <p>{scene.teaser}</p>
                </a>
              </li>
            ))}
          </ol>
        </section>
      ))}
      <footer>
        Every picture is a real run on this server, which scripts can drive too:{" "}
        <a href="docs">API reference</a>
      </footer>
    </main>
  );
}
