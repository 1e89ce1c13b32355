import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EventForm } from "../events/EventForm";
import { newEvent } from "../events/event";
import { other } from "../format";
import type { EventFile, Owner, Side, State } from "../generated";
import type { Session } from "../session";
import { keep, kept } from "../typing/kept";

const OWNERS: Record<Side, Owner> = { first: "player", second: "opponent" };

type Props = { session: Session; state: State; enemies: string[] };

/** Adds a written event to a game in play. It is kept as it is written, until it has been added. */
export function UmpiresEvent({ session, state, enemies }: Props): JSX.Element {
  const name = session.nameFor("Write an event");
  const [isBegun] = useState(() => kept(name) !== undefined);
  const event = (): EventFile => kept<EventFile>(name) ?? newEvent("");
  const { places, columns, sides, side, today } = state;
  const sorted = (some: typeof places): string[] =>
    some.map((place) => place.name).sort((a, b) => a.localeCompare(b));
  const known = columns.filter(({ estimated }) => !estimated);

  async function add(folder: Element | null): Promise<void> {
    if (!(await session.act({ umpire: { stroke: { event: event() }, reason: "" } }))) return;
    keep(name);
    folder?.removeAttribute("open");
  }
  return (
    <details class="ruling" name="ruling" open={isBegun}>
      <summary>Write an event</summary>
      <div class="event-form">
        <EventForm
          event={event()}
          cast={{
            places: sorted(places),
            towns: sorted(places.filter(({ kind }) => kind === "location")),
            troops: known.flatMap((it) =>
              [it, ...it.generals, ...it.regiments].map((it) => it.name),
            ),
            enemies,
            today,
          }}
          sides={[side, ...(state.lookouts ? [] : [other(side)])].map((it) => [
            OWNERS[it],
            sides[it].name,
          ])}
          otherwise="At once"
          onChange={(changed) => keep(name, changed)}
        />
        <button
          type="button"
          class="button primary"
          onClick={({ currentTarget }) => add(currentTarget.closest("details"))}
        >
          Add it to the game
        </button>
      </div>
    </details>
  );
}
