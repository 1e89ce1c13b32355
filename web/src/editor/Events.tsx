import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EventForm } from "../events/EventForm";
import { type Cast, cueOf, newEvent } from "../events/event";
import type { CampaignFile, EventFile } from "../generated";
import { Pick } from "../parts/Pick";
import { at, isTable, laidOver, type Table } from "../rules/changes";
import type { Edit } from "./draft";
import { useNamed } from "./named";
import { isNamed } from "./places";

type Props = { file: CampaignFile; edit: Edit<CampaignFile> };
/** A table and a face of its die. */
type Row = [table: string, face: string];

const TABLES = ["campaign", "events"];
const FACES = ["1", "2", "3", "4", "5", "6"];

function castOf({ map, column, enemy, event, start }: CampaignFile): Cast {
  const sorted = (places: { name: string }[]): string[] =>
    places.map(({ name }) => name).sort((a, b) => a.localeCompare(b));
  const effects = event.flatMap((it) => [it, ...it.choices]).flatMap((it) => it.effects);
  return {
    places: sorted(map.places),
    towns: sorted(map.places.filter(({ kind }) => kind === "location")),
    troops: [
      ...column.flatMap((it) => [it, ...it.generals, ...it.units].map(({ name }) => name)),
      ...effects.flatMap(({ troops, general }) => troops ?? general ?? []),
    ],
    enemies: enemy.map(({ name }) => name),
    today: start,
  };
}

/** The rows of the design's own tables that bring an event on. */
function rowsFor(name: string, { rules }: CampaignFile): Row[] {
  const tables = Object.keys(at(rules as Table, TABLES) ?? {});
  const rows = tables.flatMap((table) => FACES.map((face): Row => [table, face]));
  return rows.filter((row) =>
    isNamed(String(at(rules as Table, [...TABLES, ...row, "event"])), name),
  );
}

/** With no name, the row is one on which nothing happens. */
function setRow(file: CampaignFile, [table, face]: Row, name: string | null): void {
  const laid = laidOver(file.rules as Table, { campaign: { events: { [table]: {} } } });
  const rows = at(laid, [...TABLES, table]);
  if (isTable(rows)) rows[face] = name === null ? "empty" : { event: name };
  file.rules = laid as CampaignFile["rules"];
}

function whenOf(event: EventFile): string {
  const day = new Date(`${event.on}T12:00`).toLocaleDateString("en-GB", { dateStyle: "long" });
  return {
    on: day,
    at: `at ${event.at}`,
    taken: `on taking ${event.taken}`,
    chance: `one turn in ${event.chance}`,
    call: "from an event table",
  }[cueOf(event)];
}

/** A campaign's written events, one open at a time. */
export function Events({ file, edit }: Props): JSX.Element {
  const [open, setOpen] = useState<number>();
  const tables = useNamed("event");

  function add(): void {
    let number = file.event.length + 1;
    while (file.event.some(({ name }) => isNamed(name, `Event ${number}`))) number += 1;
    setOpen(file.event.length);
    edit(({ event }) => event.push({ ...newEvent(`Event ${number}`), chance: 6 }));
  }
  /** With `null` it is removed. Tables that call for it follow. */
  function replace(index: number, old: EventFile, event: EventFile | null): void {
    edit((file) => {
      const isCalled = event && (cueOf(event) === "call" || cueOf(old) !== "call");
      for (const row of rowsFor(old.name, file)) setRow(file, row, isCalled ? event.name : null);
      file.event.splice(index, 1, ...(event ? [event] : []));
    });
  }
  function inTable({ name }: EventFile): JSX.Element {
    const [table, face] = rowsFor(name, file)[0] ?? ["", "1"];
    const move = (row: Row): void =>
      tables.using([row[0]], () =>
        edit((file) => {
          if (table) setRow(file, [table, face], null);
          if (row[0]) setRow(file, row, name);
        }),
      );
    return (
      <>
        <Pick
          label="The table"
          value={table}
          options={[["", "None yet"], ...tables.options]}
          onChange={(table) => move([table, face])}
        />
        {table && (
          <Pick
            label="On a roll of"
            value={face}
            options={FACES.map((it) => [it, it])}
            onChange={(face) => move([table, face])}
          />
        )}
      </>
    );
  }

  return (
    <section class="card party" aria-label="Events">
      <h2>Events</h2>
      <p class="aside">
        Anything that belongs to your campaign: a fever, an order from home, a dilemma. The words go
        into the diary as you write them, so they read best in the past tense.
      </p>
      {file.event.map((event, index) => (
        <details
          key={index}
          open={index === open}
          onToggle={({ currentTarget }) => currentTarget.open && setOpen(index)}
        >
          <summary>
            {event.name} <small>{whenOf(event)}</small>
          </summary>
          {index === open && (
            <>
              <EventForm
                event={event}
                cast={castOf(file)}
                sides={[
                  ["player", file.player.name],
                  ["opponent", file.opponent.name],
                ]}
                otherwise="From an event table"
                onChange={(changed) => replace(index, event, changed)}
              >
                {inTable(event)}
              </EventForm>
              <button type="button" class="link" onClick={() => replace(index, event, null)}>
                Remove this event
              </button>
            </>
          )}
        </details>
      ))}
      <div class="actions">
        <button type="button" class="button" onClick={add}>
          Add an event
        </button>
      </div>
    </section>
  );
}
