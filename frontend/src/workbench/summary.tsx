import type { Playback } from "../client/playback";
import { hasEnded } from "../client/snapshot";
import { TextBox } from "../controls/text-box";
import { at } from "../numbers";
import { idleSettings, titleOf, useCatalog } from "../specs/catalog";
import { asDraft, PARTS, type Table } from "../specs/draft";
import { givenIn, kindName, settingName, valueInWords } from "../specs/names";
import { read, write } from "../specs/notation";
import { RunTabs } from "./form/run-tabs";

interface Props {
  playback: Playback;
  slot: number;
  onSelect(slot: number): void;
}

/** The settings in force for one run. The live ones can be changed while it learns. */
export function Summary({ playback, slot, onSelect }: Props) {
  const catalog = useCatalog();
  if (!catalog) return null;
  const picture = at(playback.pictures, slot);
  const spec = asDraft(picture.spec);
  const isFixed = playback.isReadOnly || picture.isPast || hasEnded(picture.snapshot);
  const idle = idleSettings(catalog, spec);
  const live = isFixed ? [] : picture.live.filter((name) => !idle.includes(name));
  const tune = (name: string, text: string) =>
    text.trim() && playback.tune(slot, { [name]: read(text, [0]) });
  return (
    <>
      {playback.pictures.length > 1 && (
        <RunTabs refused={playback.refusals.map(Boolean)} slot={slot} onSelect={onSelect} />
      )}
      {PARTS.map((part) => (
        <section key={part} aria-label={kindName(part)}>
          <div class="kind">
            <h2>{kindName(part)}</h2>
            <b>{kindName(spec[part].kind)}</b>
          </div>
          {part === "algorithm" &&
            live.map((name) => (
              <div key={`${slot} ${name}`} class="field given">
                <label for={`live-${name}`}>{settingName(name)}</label>
                <TextBox
                  id={`live-${name}`}
                  text={write(spec.algorithm[name])}
                  placeholder="default"
                  onCommit={(text) => tune(name, text)}
                />
              </div>
            ))}
          <Settings
            of={spec[part]}
            except={part === "algorithm" ? [...live, ...idle] : []}
            titled={(name) => titleOf(catalog, spec, part, name)}
          />
        </section>
      ))}
      <section aria-label="Run">
        <Settings of={{ stop: spec.stop, seed: spec.seed }} />
      </section>
    </>
  );
}

interface SettingsProps {
  of: Table;
  except?: string[];
  titled?(name: string): string;
}

function Settings({ of, except = [], titled = (name) => name }: SettingsProps) {
  return (
    <dl>
      {givenIn(of)
        .filter(([name]) => !except.includes(name))
        .map(([name, value]) => (
          <div key={name} class="field">
            <dt>{settingName(titled(name))}</dt>
            <dd>{valueInWords(value)}</dd>
          </div>
        ))}
    </dl>
  );
}
