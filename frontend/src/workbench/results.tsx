/** What can be taken from a run: answers about states, and its data. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, download } from "../client/api";
import { useAction } from "../client/hooks";
import { type Picture, whenOf } from "../client/playback";
import { hasChoices } from "../client/snapshot";
import { useAnswer } from "../client/use-answer";
import { TextBox } from "../controls/text-box";
import { Trouble } from "../controls/trouble";
import { rounded } from "../format";
import { at } from "../numbers";
import { read, write } from "../specs/notation";
import { DataTable } from "./data-table";

export function Results({ picture }: { picture: Picture }) {
  return (
    <section aria-label="Results">
      <Query picture={picture} />
      <Download key={picture.id} id={picture.id} />
    </section>
  );
}

/** The answers follow the run as it learns. */
function Query({ picture }: { picture: Picture }) {
  const { id, snapshot } = picture;
  const [text, setText] = useState("");
  const { dimensions } = snapshot.problem;
  const states = read(text, [dimensions.length > 1 ? 2 : 1]) as unknown[] | undefined;
  const { answer, trouble } = useAnswer(
    states && (async () => ({ states, ...(await api.query(id, states, whenOf(picture))) })),
    JSON.stringify([id, text, snapshot.steps, snapshot.iterations]),
  );
  const acts = hasChoices(snapshot);
  // The box is at the foot of the panel, so a new question's reply would be out of sight.
  const reply = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (answer || trouble) reply.current?.scrollIntoView({ block: "nearest" });
  }, [JSON.stringify(answer?.states), trouble]);

  return (
    <>
      <h2>{acts ? "Ask the policy" : "Ask for values"}</h2>
      <TextBox
        multiline
        aria-label="States to ask about"
        text={text}
        placeholder={`${dimensions.map(({ name }) => name).join(", ")} (one per line)`}
        onCommit={setText}
      />
      <div ref={reply} class="reply">
        <Trouble text={trouble} />
        {answer && (
          <DataTable
            label="Answers"
            columns={["state", "value", ...(acts ? ["action"] : [])]}
            rows={answer.values.map((value, i) => [
              write(at(answer.states, i)),
              rounded(value),
              ...(acts ? [answer.action_names?.[i] ?? ""] : []),
            ])}
          />
        )}
      </div>
    </>
  );
}

function Download({ id }: { id: string }) {
  const { act, trouble } = useAction();
  const save = () => act(() => download(`runs/${id}/export?format=transitions`));
  return (
    <>
      <div class="row">
        <button type="button" class="button" onClick={save}>
          Download data
        </button>
      </div>
      <Trouble text={trouble} />
    </>
  );
}
