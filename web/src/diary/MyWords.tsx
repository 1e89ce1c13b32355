/** The player's own words: under a passage, on a regiment's page, or in place of a paragraph of ours. */

import { PenLine } from "lucide-preact";
import type { JSX } from "preact";
import type { About, Anchor, BlockView, Note } from "../generated";
import { Picture } from "../parts/Picture";
import type { Session } from "../session";
import { NoteForm, useWriting } from "./NoteForm";

/** The game that notes are written in, and the way to show a new one. */
export type Book = { session: Session; reread: () => void };

function lines(text: string): JSX.Element[] {
  const written = text.split("\n").filter((line) => line.trim());
  return written.map((line, place) => <p key={place}>{line}</p>);
}

type WritingProps = { book: Book; place: string; label: string; anchor?: Anchor; about?: About };

/** A link that opens into the form for a new note. */
export function Writing({ book, place, label, anchor, about }: WritingProps): JSX.Element {
  const { isWriting, begin, name } = useWriting(book.session, place);
  return isWriting ? (
    <NoteForm
      session={book.session}
      anchor={anchor}
      about={about}
      name={name}
      onClose={(isKept) => isKept && book.reread()}
    />
  ) : (
    <button type="button" class="link add-note" onClick={begin}>
      {label}
    </button>
  );
}

export function MyNote({ note, book }: { note: Note; book: Book }): JSX.Element {
  const { isWriting, begin, name } = useWriting(book.session, String(note.id));
  return (
    <blockquote>
      {note.photograph !== null && (
        <Picture address={book.session.api.photographLink(note.photograph)} alt="One of my own" />
      )}
      {isWriting ? (
        <NoteForm
          session={book.session}
          anchor={note.anchor}
          about={note.about}
          old={note}
          name={name}
          onClose={(isKept) => isKept && book.reread()}
        />
      ) : (
        <>
          {lines(note.text)}
          <button type="button" class="link add-note" onClick={begin}>
            Change this note
          </button>
        </>
      )}
    </blockquote>
  );
}

type ParagraphProps = { block: Extract<BlockView, { kind: "prose" }>; anchor: Anchor; book: Book };

export function MyParagraph({ block, anchor, book }: ParagraphProps): JSX.Element {
  const { text, paragraph, rewritten } = block;
  const place = `paragraph ${paragraph.from} ${anchor.turn} ${anchor.fight} ${paragraph.place} ${rewritten?.[1] ?? text}`;
  const { isWriting, begin, name } = useWriting(book.session, place);
  if (isWriting) {
    return (
      <NoteForm
        session={book.session}
        anchor={anchor}
        about={{ paragraph }}
        old={{ id: rewritten?.[0] ?? null, text, photograph: null }}
        ours={rewritten?.[1] ?? text}
        name={name}
        onClose={(isKept) => isKept && book.reread()}
      />
    );
  }
  return (
    <div class={rewritten ? "paragraph mine" : "paragraph"}>
      {lines(text)}
      <button
        type="button"
        class="rewrite"
        aria-label="Rewrite this paragraph"
        title="Rewrite this paragraph"
        onClick={begin}
      >
        <PenLine size={16} />
      </button>
    </div>
  );
}
