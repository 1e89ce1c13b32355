import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised, figure, inWords } from "../format";
import type {
  Arm,
  ColumnState,
  FightOnRecord,
  PlaceWithTable,
  Quality,
  RulingRequest,
} from "../generated";
import { useLoaded } from "../hooks";
import { Pick } from "../parts/Pick";
import { type Read, RollAgain, Ruling } from "../parts/Ruling";
import { Select } from "../parts/Select";
import type { Page, Session } from "../session";
import { CareerRulings } from "./CareerRulings";
import { withReference } from "./tiles";
import { UmpiresEvent } from "./UmpiresEvent";

const STATES: [ColumnState | "unsupplied", string][] = [
  ["tired", "Tired"],
  ["rested", "Rested"],
  ["demoralised", "Demoralised"],
  ["heartened", "In good heart"],
  ["unsupplied", "Out of supply"],
  ["free", "In supply, and free to move"],
];
const ARMS: Arm[] = ["infantry", "cavalry", "artillery"];
const QUALITIES: Quality[] = ["trained", "veteran", "raw"];

function Men({ label, min = 0 }: { label: string; min?: number }): JSX.Element {
  return (
    <label class="field">
      {label}{" "}
      <input name="men" type="number" inputMode="numeric" min={min} max={10_000_000} required />
    </label>
  );
}

/** The umpire's pen. */
export function Umpire({
  session,
  page,
}: {
  session: Session;
  page: Page<"campaign">;
}): JSX.Element {
  const { columns, places, turn_name } = page.view.state;
  const { value: book } = useLoaded(() => session.api.umpire(), [page.revision]);
  const { fights = [], nations = [], places: withTables = [] } = book ?? {};
  const [state, setState] = useState<(typeof STATES)[number][0]>("tired");
  const [joins, setJoins] = useState(-1);
  const named = columns.map(({ id, name, at }): [number, string] => [
    id,
    withReference(name, at, page.view.state),
  ]);
  const latest = page.view.log
    .flatMap((turn) => turn.lines)
    .filter((line) => line.fresh && line.rule === "the-umpires-pen");
  const onTables = fights.filter((fight) => fight.has_a_form);

  const ruling = (
    title: string,
    verb: string,
    stroke: (read: Read) => RulingRequest,
    fields: ComponentChildren,
  ): JSX.Element => (
    <Ruling
      session={session}
      title={title}
      verb={verb}
      action={(read, reason) => ({ umpire: { stroke: stroke(read), reason } })}
    >
      {fields}
    </Ruling>
  );
  const column = (
    <Select label="Column" name="column">
      {named.map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
  const regiment = (
    <Select label="Regiment" name="regiment">
      {columns.map(({ id, name, regiments }) => (
        <optgroup key={id} label={name}>
          {regiments
            .filter(({ arm }) => arm !== "boats")
            .map(({ id, name, men }) => (
              <option key={id} value={id}>{`${name}: ${figure(men.present)}`}</option>
            ))}
        </optgroup>
      ))}
    </Select>
  );
  const nation = (...more: [string, string][]): JSX.Element => (
    <Select label="Nation" name="nation">
      {[...more, ...nations].map(([key, name]) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </Select>
  );
  const place = (label: string): JSX.Element => (
    <label class="field">
      {label}{" "}
      <input
        name="place"
        list="places"
        placeholder={
          page.view.state.tiles === "places" ? "A place" : "A place, or a square such as C4"
        }
        required
      />
    </label>
  );
  const words = (all: string[]): JSX.Element[] =>
    all.map((word) => <option key={word}>{capitalised(word)}</option>);

  function reinforcements({ text, number }: Read): RulingRequest {
    const arm = ARMS.find((arm) => capitalised(arm) === text("arm")) ?? "infantry";
    const quality =
      QUALITIES.find((quality) => capitalised(quality) === text("quality")) ?? "trained";
    const recruits = {
      name: text("name"),
      arm,
      quality,
      men: number("men"),
      nation: text("nation") || null,
    };
    return joins < 0
      ? { new_column: { at: text("place"), with: recruits } }
      : { reinforce: { column: joins, with: recruits } };
  }

  // A form is filled in again from what was kept, so its choices must be there first.
  if (!book) return <div class="umpire" />;
  return (
    <div class="umpire">
      <p class="note" role="status">
        {latest.map(({ text }) => text).join(" ") ||
          "It is your campaign. Each ruling goes into the diary, and can be undone."}
      </p>
      <datalist id="places">{words(places.map(({ name }) => name))}</datalist>
      {onTables.length > 0 && (
        <details class="ruling" name="ruling">
          <summary>Reopen a result form</summary>
          <ul class="forms">
            {[...onTables].reverse().map(({ number, title }) => (
              <li key={number}>
                <a href={session.address("results", number)}>{title}</a>
              </li>
            ))}
          </ul>
        </details>
      )}
      {fights.length > 0 &&
        ruling(
          "Correct a fight’s losses",
          "Correct it",
          ({ number }) => ({
            losses: { fight: number("fight"), regiment: number("regiment"), lost: number("men") },
          }),
          <Correction key={fights.length} fights={fights} />,
        )}
      {ruling(
        "Change a strength",
        "Change it",
        ({ number }) => ({ strength: { regiment: number("regiment"), men: number("men") } }),
        <>
          {regiment}
          <Men label="Men present" />
        </>,
      )}
      {ruling(
        "Change a state",
        "Change it",
        ({ number }) => ({
          state: {
            column: number("column"),
            state: state === "unsupplied" ? { unsupplied: number("turns") } : state,
          },
        }),
        <>
          {column}
          <Pick
            label="Is now"
            value={String(state)}
            options={STATES.map(([key, text]) => [String(key), text])}
            onChange={(key) => setState(STATES.find(([each]) => each === key)?.[0] ?? state)}
          />
          {state === "unsupplied" && (
            <label class="field">
              For how many more {turn_name}s{" "}
              <input name="turns" type="number" min={0} max={52} defaultValue="1" required />
            </label>
          )}
        </>,
      )}
      {ruling(
        "Move a column",
        "Move it",
        ({ text, number }) => ({ move: { column: number("column"), to: text("place") } }),
        <>
          {column}
          {place("To")}
        </>,
      )}
      {ruling(
        "Add reinforcements",
        "Bring them on",
        reinforcements,
        <>
          <label class="field">
            Regiment <input name="name" maxLength={80} required />
          </label>
          <Men label="Men" min={1} />
          <Select label="Arm" name="arm">
            {words(ARMS)}
          </Select>
          <Select label="Quality" name="quality">
            {words(QUALITIES)}
          </Select>
          {nation(["", "As their side"])}
          <Pick
            label="Joining"
            value={joins}
            options={[[-1, "Nobody: a new column of mine"], ...named]}
            onChange={setJoins}
          />
          {joins < 0 && place("Arriving at")}
        </>,
      )}
      {ruling(
        "Change a nation",
        "Change it",
        ({ text, number }) => ({
          nation: { regiment: number("regiment"), nation: text("nation") },
        }),
        <>
          {regiment}
          {nation()}
        </>,
      )}
      <CareerRulings
        session={session}
        careers={page.view.state.careers}
        generals={book.generals}
        regiment={regiment}
      />
      {withTables.length > 0 &&
        ruling(
          "Give a place another table",
          "Give it",
          ({ text }) => ({ table: { at: text("at"), table: text("table") } }),
          <Tables places={withTables} />,
        )}
      {ruling(
        "Change a town’s walls",
        "Change them",
        ({ text, number }) => ({
          fortress: {
            at: text("place"),
            walls: number("walls"),
            standing: number(text("standing") === "" ? "walls" : "standing"),
            food: number("food"),
          },
        }),
        <>
          {place("Town")}
          <label class="field">
            Walls, or 0 for an open town{" "}
            <input name="walls" type="number" min={0} max={8} required />
          </label>
          <label class="field">
            Of which still standing{" "}
            <input name="standing" type="number" min={0} max={8} placeholder="All" />
          </label>
          <label class="field">
            Food, in {turn_name}s <input name="food" type="number" min={0} max={200} required />
          </label>
        </>,
      )}
      <UmpiresEvent session={session} state={page.view.state} enemies={book.enemies} />
      <RollAgain session={session} />
    </div>
  );
}

function Correction({ fights }: { fights: FightOnRecord[] }): JSX.Element {
  const [number, setNumber] = useState(fights.length);
  return (
    <>
      <input type="hidden" name="fight" value={number} />
      <Pick
        label="The fight"
        value={number}
        options={fights.map((fight) => [fight.number, fight.title])}
        onChange={setNumber}
      />
      <Select label="Regiment" name="regiment">
        {fights[number - 1]?.regiments.map(({ id, name, had, lost }) => (
          <option key={id} value={id}>{`${name}: lost ${figure(lost)} of ${figure(had)}`}</option>
        ))}
      </Select>
      <Men label="Men that it really lost" />
    </>
  );
}

function Tables({ places }: { places: PlaceWithTable[] }): JSX.Element {
  const [at, setAt] = useState<string>();
  const place = places.find((place) => place.at === at) ?? places[0];
  return (
    <>
      <label class="field">
        Place
        <select name="at" onInput={(event) => setAt(event.currentTarget.value)}>
          {places.map(({ at, name, table }) => (
            <option key={at} value={at}>{`${name} (${at}): ${inWords(table)}`}</option>
          ))}
        </select>
      </label>
      <Select label="Table" name="table">
        {place?.tables.map((key) => (
          <option key={key} value={key}>
            {inWords(key)}
          </option>
        ))}
      </Select>
      <p class="aside">More tables and nations can be added under Rules.</p>
    </>
  );
}
