import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api";
import { capitalised } from "../format";
import type { Anchor, Note, Side } from "../generated";
import { Pick } from "../parts/Pick";
import type { Session } from "../session";

type Props = {
  session: Session;
  /** Without one, it is about the present turn. */
  anchor?: Anchor;
  /** The note that is being corrected. */
  old?: Note;
  onClose: (isKept: boolean) => void;
};

/** Some words, and any number of photographs. The words go under the last of them. */
export function NoteForm({ session, anchor, old, onClose }: Props): JSX.Element {
  const [status, setStatus] = useState({ isBusy: false, error: "" });
  const words = useRef<HTMLTextAreaElement>(null);
  // In an open battle nobody has broken the seal, and either player may be the one writing.
  const shared = session.seat.value ? null : session.seating.value;
  const [writer, setWriter] = useState(shared?.to_move);
  const api = writer ? session.apiFor(writer) : session.api;
  useEffect(() => words.current?.focus(), []);

  async function keep(text: string, files: File[], kept: number | null): Promise<void> {
    setStatus({ isBusy: true, error: "" });
    try {
      const photographs: (number | null)[] = [];
      for (const file of files) photographs.push(await api.addPhotograph(file));
      const last = photographs.pop() ?? kept;
      const blank = { anchor: anchor ?? null, text: "", replaces: null };
      for (const photograph of photographs) await api.note({ ...blank, photograph });
      await api.note({ ...blank, text, photograph: last, replaces: old?.id ?? null });
      onClose(true);
    } catch (failure) {
      setStatus({ isBusy: false, error: messageOf(failure) });
    }
  }
  function submit(form: FormData): void {
    const files = form
      .getAll("photographs")
      .filter((file): file is File => file instanceof File && file.size > 0);
    keep(String(form.get("text")), files, old?.photograph ?? null);
  }

  return (
    <form
      class="note-form"
      aria-label="A note"
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      {shared && writer && (
        <Pick<Side>
          label="Whose diary"
          value={writer}
          options={[
            ["first", capitalised(shared.rivals.first)],
            ["second", capitalised(shared.rivals.second)],
          ]}
          onChange={setWriter}
        />
      )}
      <label class="field">
        My words
        <textarea name="text" rows={3} defaultValue={old?.text} ref={words} />
      </label>
      {!old && (
        <label class="field">
          Photographs
          <input type="file" name="photographs" accept="image/jpeg,image/png,image/webp" multiple />
        </label>
      )}
      <div class="actions">
        <button type="submit" class="button primary" disabled={status.isBusy}>
          Keep it
        </button>
        <button type="button" class="button" onClick={() => onClose(false)}>
          Cancel
        </button>
        {old && (
          <button
            type="button"
            class="link"
            onClick={() => confirm("Take this note out of the diary?") && keep("", [], null)}
          >
            Remove it
          </button>
        )}
      </div>
      {status.error && (
        <p class="error" role="alert">
          {status.error}
        </p>
      )}
    </form>
  );
}
