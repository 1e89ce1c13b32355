import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Anchor, BlockView, DiaryEdition, PassageView } from "../generated";
import { useLoaded, useTitle } from "../hooks";
import { OneOf, Tick } from "../parts/Fields";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../session";
import { Exporter } from "./Exporter";
import { LookingBack } from "./LookingBack";
import { type Book, MyNote, MyParagraph, Writing } from "./MyWords";
import { type Part, PickPart } from "./PickPart";

export function DiaryPage({ session }: { session: Session }): JSX.Element {
  const [part, setPart] = useState<Part>({});
  const [full, setFull] = useState(false);
  const [hindsight, setHindsight] = useState(false);
  const [readings, setReadings] = useState(0);
  const book = { session, reread: () => setReadings((count) => count + 1) };
  const edition: DiaryEdition = { new: false, ...part, full, hindsight };
  const { value: diary, error } = useLoaded(
    () => session.api.diary(edition),
    [part, full, hindsight, readings],
  );
  const { value: records } = useLoaded(() => session.api.records());
  useTitle(diary && `The diary of ${diary.title}`);
  if (error) return <Trouble message={error} />;

  /** What was new is now an instalment, and stays on the page to be sent again. */
  async function exported(): Promise<void> {
    if (!part.new) return book.reread();
    const { instalments } = await session.api.diary(edition);
    setPart((now) => (now === part ? { instalment: instalments.length } : now));
  }
  return (
    <>
      <LookingBack session={session} />
      <main class="page diary-page">
        <section class="card desk" aria-label="Export">
          <PickPart
            part={part}
            instalments={diary?.instalments ?? []}
            records={records}
            onChange={setPart}
          />
          <OneOf
            label="How much"
            value={full}
            options={[
              [false, "For readers"],
              [true, "Every die"],
            ]}
            onChange={setFull}
          />
          {diary?.has_hindsight && (
            <Tick
              label="Show what the enemy knew and meant"
              value={hindsight}
              onChange={setHindsight}
            />
          )}
          <Exporter api={session.api} edition={edition} diary={diary} onSent={exported} />
        </section>
        {diary && (
          <article class="war-diary">
            {/* The server has escaped whatever users wrote. */}
            <div class="definitions" dangerouslySetInnerHTML={{ __html: diary.definitions }} />
            <h1>{diary.title}</h1>
            <p class="subtitle">{diary.subtitle}</p>
            {diary.passages.map((passage, place) => (
              <Passage
                key={place}
                passage={passage}
                name={nameOf(passage, diary.passages)}
                book={book}
              />
            ))}
            {diary.passages.length === 0 && (
              <p class="note">
                {part.new
                  ? "Nothing has happened since your last export. The instalments are in the list."
                  : "There is nothing in that part."}
              </p>
            )}
          </article>
        )}
      </main>
    </>
  );
}

/** What tells a passage from the rest, however many are written after it. */
function nameOf(passage: PassageView, all: PassageView[]): string {
  const { turn, fight } = passage.anchor;
  const alike = all.filter(({ anchor }) => anchor.turn === turn && anchor.fight === fight);
  return `${turn} ${fight} ${alike.indexOf(passage)}`;
}

type PassageProps = { passage: PassageView; name: string; book: Book };

function Passage({ passage, name, book }: PassageProps): JSX.Element {
  const { date, title, anchor, blocks } = passage;
  return (
    <section aria-label={title || undefined}>
      {date && <h2>{date}</h2>}
      {title && <h3>{title}</h3>}
      {blocks.map((block, place) => (
        <Block
          key={block.kind === "note" ? `note ${block.note.id}` : place}
          block={block}
          anchor={anchor}
          book={book}
        />
      ))}
      <Writing book={book} place={name} anchor={anchor} label="Add a note or photographs" />
    </section>
  );
}

function Block({
  block,
  anchor,
  book,
}: {
  block: BlockView;
  anchor: Anchor;
  book: Book;
}): JSX.Element {
  switch (block.kind) {
    case "prose":
      return <MyParagraph block={block} anchor={anchor} book={book} />;
    case "aside":
      return (
        <p class="umpires">
          <em>{block.text}</em>
        </p>
      );
    case "map":
      return (
        <figure>
          <div dangerouslySetInnerHTML={{ __html: block.picture }} />
          <figcaption>
            <em>{block.caption}</em>
          </figcaption>
        </figure>
      );
    case "bill":
      return (
        <div class="bill">
          <h4>The butcher’s bill</h4>
          {block.sides.map(([total, regiments]) => (
            <p key={total}>
              <b>{total}</b> {regiments}
            </p>
          ))}
        </div>
      );
    case "working":
      return (
        <div class="working">
          {block.heading && <h4>{block.heading}</h4>}
          <ul>
            {block.lines.map((line, place) => (
              <li key={place}>{line}</li>
            ))}
          </ul>
        </div>
      );
    case "note":
      return <MyNote note={block.note} book={book} />;
  }
}
