import { Download, Play, Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { api, messageOf } from "../api";
import type { Rulebook } from "../generated";
import { useHash, useLoaded, useTitle, useUndoKeys } from "../hooks";
import { begin } from "../pages/Offers";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";
import { at, laidOver } from "../rules/changes";
import { RulesEditor } from "../rules/RulesEditor";
import { colours } from "../session";
import { Armies } from "./Armies";
import { Checklist } from "./Checklist";
import { DesignDraft } from "./draft";
import { Fairness } from "./Fairness";
import { Forces } from "./Forces";
import { MapEditor } from "./MapEditor";
import { editOf, NamedInRules } from "./parts";
import { Story } from "./Story";

const STEPS = ["Map", "Forces", "Story", "Rules", "Balance"];

/** A campaign or battle of the player's own. Every change is saved by itself. */
export function EditorPage({ id }: { id: string }): JSX.Element {
  const { value, error } = useLoaded(
    () => Promise.all([DesignDraft.open(id), api.rulebook()]),
    [id],
  );
  if (!value) return error ? <Trouble message={error} /> : <Masthead />;
  const [draft, rulebook] = value;
  return <Editor key={draft.id} draft={draft} rulebook={rulebook} />;
}

function Editor({ draft, rulebook }: { draft: DesignDraft; rulebook: Rulebook }): JSX.Element {
  const design = draft.design.value;
  const hash = useHash();
  const step = STEPS.find((each) => `#${each.toLowerCase()}` === hash) ?? "Map";
  useTitle(design.file.title);
  useUndoKeys((way) => draft.step(way));
  const rules = laidOver(rulebook.printed, design.file.rules);
  const keys = (...path: string[]): string[] => Object.keys(at(rules, path) ?? {});
  const named = {
    profiles: keys("profiles").map((key): [string, string] => [
      key,
      String(at(rules, ["profiles", key, "name"])),
    ]),
    events: keys("campaign", "events"),
    locations: keys("campaign", "locations"),
  };
  const sides =
    design.kind === "campaign"
      ? { first: design.file.player, second: design.file.opponent }
      : design.file;

  async function whenSaved(then: () => unknown): Promise<void> {
    await draft.save();
    try {
      if (draft.isSaved) await then();
    } catch (failure) {
      draft.trouble.value = messageOf(failure);
    }
  }
  return (
    <div class="game editor" style={colours(sides)} aria-busy={!draft.isSaved}>
      <Masthead>
        <div class="when">
          <h1>{design.file.title}</h1>
          <p role="status">
            {draft.isSaved ? "Saved" : draft.trouble.value ? "Not saved" : "Saving…"}
          </p>
        </div>
        <nav aria-label="Steps">
          {STEPS.map((each) => (
            <a
              key={each}
              href={`#${each.toLowerCase()}`}
              aria-current={each === step ? "step" : undefined}
            >
              {each}
            </a>
          ))}
        </nav>
        <div class="controls">
          <button
            type="button"
            disabled={draft.past.value.length === 0}
            onClick={() => draft.step("undo")}
          >
            <Undo2 /> <span>Undo</span>
          </button>
          <button
            type="button"
            disabled={draft.future.value.length === 0}
            onClick={() => draft.step("redo")}
          >
            <Redo2 /> <span>Redo</span>
          </button>
          <button
            type="button"
            onClick={() => whenSaved(() => location.assign(api.designExportLink(draft.id)))}
          >
            <Download /> <span>Export</span>
          </button>
          <button
            type="button"
            class="play"
            disabled={draft.check.value?.check.problems.length !== 0}
            onClick={() => whenSaved(() => begin({ subject: draft.id, is_own: true }))}
          >
            <Play /> <span>Play it</span>
          </button>
        </div>
      </Masthead>
      <NamedInRules.Provider value={named}>
        {step === "Map" ? (
          <MapEditor draft={draft} />
        ) : (
          <main key={step} class="sheets">
            <div class="page table-page">
              {step !== "Rules" && <Checklist draft={draft} />}
              {step === "Story" && <Story draft={draft} />}
              {step === "Balance" && <Fairness draft={draft} house={rulebook.house} />}
              {step === "Rules" && (
                <RulesEditor
                  rulebook={rulebook}
                  changes={design.file.rules}
                  onChange={(rules) => draft.edit(({ file }) => Object.assign(file, { rules }))}
                />
              )}
              {step === "Forces" &&
                (design.kind === "campaign" ? (
                  <Forces file={design.file} edit={editOf(draft, "campaign")} />
                ) : (
                  <Armies file={design.file} edit={editOf(draft, "battle")} />
                ))}
            </div>
          </main>
        )}
      </NamedInRules.Provider>
    </div>
  );
}
