import { Download, Play, Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { colours } from "../colours";
import type { Rulebook } from "../generated";
import { useHash, useLoaded, useTitle, useUndoKeys } from "../hooks";
import { host } from "../host";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";
import { isTyping } from "../typing/Typed";
import { Armies } from "./Armies";
import { Calendar } from "./Calendar";
import { Checklist } from "./Checklist";
import { DesignDraft } from "./draft";
import { Fairness } from "./Fairness";
import { Forces } from "./Forces";
import { MapEditor } from "./MapEditor";
import { Editing } from "./named";
import { OwnRules } from "./OwnRules";
import { PlacesEditor } from "./PlacesEditor";
import { PlayIt } from "./PlayIt";
import { editOf } from "./parts";
import { Story } from "./Story";
import { Unsaved } from "./Unsaved";

const STEPS = ["Map", "Forces", "Story", "Calendar", "Rules", "Balance"];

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
  const steps = STEPS.filter((each) => each !== "Calendar" || design.kind === "campaign");
  const step = steps.find((each) => `#${each.toLowerCase()}` === hash) ?? "Map";
  useTitle(design.file.title);
  useUndoKeys((way) => draft.step(way));
  const [isStarting, setStarting] = useState(false);
  const check = draft.check.value?.check;
  const isSaved = draft.isSaved && !isTyping.value;
  const status = isSaved
    ? "Saved"
    : draft.trouble.value
      ? "Not saved"
      : draft.isSaved
        ? "Typing…"
        : "Saving…";
  useEffect(() => {
    // If it cannot be asked, the next save will say so.
    const catchUp = (): unknown => draft.catchUp().catch(() => {});
    addEventListener("focus", catchUp);
    return () => removeEventListener("focus", catchUp);
  }, [draft]);

  async function whenSaved(then: () => unknown): Promise<void> {
    await draft.save();
    if (draft.isSaved) then();
  }
  return (
    <div
      class="game editor"
      style={check?.sketch ? colours(check.sketch.colours) : {}}
      aria-busy={!draft.isSaved}
    >
      <Masthead>
        <div class="when">
          <h1>{design.file.title}</h1>
          <p role="status">{status}</p>
        </div>
        <nav aria-label="Steps">
          {steps.map((each) => (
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
            disabled={draft.past.value.length === 0 && !isTyping.value}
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
            onClick={() => whenSaved(() => host.save(api.designExportLink(draft.id)))}
          >
            <Download /> <span>Export</span>
          </button>
          <button
            type="button"
            class="play"
            disabled={check?.problems.length !== 0}
            onClick={() =>
              whenSaved(() => setStarting(draft.check.value?.check.problems.length === 0))
            }
          >
            <Play /> <span>Play it</span>
          </button>
        </div>
      </Masthead>
      <Unsaved draft={draft} />
      {isStarting && <PlayIt draft={draft} onClose={() => setStarting(false)} />}
      <Editing.Provider value={{ draft, rulebook }}>
        {step === "Map" && design.kind === "campaign" && design.file.map.layout === "places" ? (
          <PlacesEditor draft={draft} file={design.file} />
        ) : step === "Map" ? (
          <MapEditor draft={draft} />
        ) : (
          <main key={step} class="sheets">
            <div class="page table-page">
              {step !== "Rules" && <Checklist draft={draft} />}
              {step === "Story" && <Story draft={draft} />}
              {step === "Calendar" && design.kind === "campaign" && (
                <Calendar file={design.file} edit={editOf(draft, "campaign")} />
              )}
              {step === "Balance" && <Fairness draft={draft} />}
              {step === "Rules" && <OwnRules draft={draft} rulebook={rulebook} />}
              {step === "Forces" &&
                (design.kind === "campaign" ? (
                  <Forces file={design.file} edit={editOf(draft, "campaign")} />
                ) : (
                  <Armies file={design.file} edit={editOf(draft, "battle")} />
                ))}
            </div>
          </main>
        )}
      </Editing.Provider>
    </div>
  );
}
