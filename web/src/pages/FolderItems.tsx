import { Download, Pencil, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { HomePage } from "../generated";
import { gameAddress } from "../navigation";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Fields";
import { KeptForm } from "../typing/KeptForm";
import type { Bin } from "./bin";
import { type Listed, listedDesign, listedGame } from "./listed";

function Row({ listed, children }: { listed: Listed; children: ComponentChildren }): JSX.Element {
  return (
    <li class={listed.link ? "" : "damaged"}>
      <div>
        <h3>
          {listed.title} <small>{listed.kind}</small>
        </h3>
        <p>{listed.text}</p>
      </div>
      <p class="aside dates">
        {listed.when}
        {listed.lastCopy && <span>{listed.lastCopy}</span>}
      </p>
      {children}
    </li>
  );
}

function Rename({ game, listed, bin }: { game: string; listed: Listed; bin: Bin }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  function rename(form: FormData): boolean {
    bin.rename(game, String(form.get("name")));
    setOpen(false);
    return true;
  }
  return (
    <>
      <button
        type="button"
        class="rename"
        title="Give it a name"
        aria-label={`Name ${listed.title} ${listed.kind}`}
        onClick={() => setOpen(true)}
      >
        <Pencil />
      </button>
      {isOpen && (
        <Dialog label="Name this game" close="Cancel" isAsking onClose={() => setOpen(false)}>
          <KeptForm name={`${gameAddress(game)} name`} class="note-form" onSubmit={rename}>
            <Field label="What shall this game be called?">
              <input name="name" maxLength={120} defaultValue={listed.title} autofocus />
            </Field>
            <button type="submit" class="button primary">
              Call it that
            </button>
          </KeptForm>
        </Dialog>
      )}
    </>
  );
}

export function FolderItems({ list, bin }: { list: Listed[]; bin: Bin }): JSX.Element {
  return (
    <ul class="games">
      {list.map((listed) => (
        <Row key={JSON.stringify(listed.item)} listed={listed}>
          {listed.link && (
            <a class={listed.link.isPrimary ? "button primary" : "button"} href={listed.link.href}>
              {listed.link.label}
            </a>
          )}
          {listed.copy && "game" in listed.item && (
            <Rename game={listed.item.game} listed={listed} bin={bin} />
          )}
          {listed.copy && (
            <a
              class="download"
              href={listed.copy}
              download
              title="Download a copy"
              aria-label={`Download ${listed.title} ${listed.kind}`}
            >
              <Download />
            </a>
          )}
          <button
            type="button"
            class="delete"
            title="Delete"
            aria-label={`Delete ${listed.title} ${listed.kind}`}
            // The second click of a double one would fall on the row that has moved up.
            onClick={(event) => event.detail < 2 && bin.delete(listed)}
          >
            <Trash2 />
          </button>
        </Row>
      ))}
    </ul>
  );
}

function Erase({ listed, bin }: { listed: Listed; bin: Bin }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  function erase(): void {
    bin.erase(listed);
    setOpen(false);
  }
  return (
    <>
      <button
        type="button"
        class="delete"
        title="Remove for good"
        aria-label={`Remove ${listed.title} ${listed.kind} for good`}
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </button>
      {isOpen && (
        <Dialog label="Remove for good" close="Keep it" isAsking onClose={() => setOpen(false)}>
          <div class="note-form">
            <p>“{listed.title}” will be gone, and cannot be put back.</p>
            <button type="button" class="button primary" onClick={erase}>
              Remove it for good
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** All that has been deleted, and an offer to undo the latest. */
export function Deleted({ home, bin }: { home: HomePage; bin: Bin }): JSX.Element {
  const list = [...home.deleted_games.map(listedGame), ...home.deleted_designs.map(listedDesign)];
  const undo = bin.news?.undo;
  const button = useRef<HTMLButtonElement>(null);
  // The button that had the focus has gone with its row.
  useEffect(() => button.current?.focus(), [undo]);
  return (
    <>
      {list.length > 0 && (
        <details class="deleted">
          <summary>Deleted ({list.length})</summary>
          <p class="aside">These are kept until you remove them, but are in no backup.</p>
          <ul class="games">
            {list.map((listed) => (
              <Row key={JSON.stringify(listed.item)} listed={listed}>
                <button type="button" class="button" onClick={() => bin.putBack(listed.item)}>
                  Put back
                </button>
                <Erase listed={listed} bin={bin} />
              </Row>
            ))}
          </ul>
        </details>
      )}
      <div class="toast" role="status">
        {bin.news?.text}
        {bin.news?.opened && (
          <a class="button" href={gameAddress(bin.news.opened)}>
            Play it
          </a>
        )}
        {undo && (
          <button type="button" class="button" ref={button} onClick={() => bin.putBack(undo)}>
            Undo
          </button>
        )}
      </div>
    </>
  );
}
