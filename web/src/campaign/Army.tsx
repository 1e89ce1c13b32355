import type { ComponentChildren, JSX } from "preact";
import { figure, other, strength } from "../format";
import type { Arm, ColumnView, State } from "../generated";
import type { Session } from "../session";
import { General, heads, Roster } from "./Roster";
import { withReference } from "./tiles";

type Props = {
  session: Session;
  state: State;
  ordersFor?: (column: ColumnView) => ComponentChildren;
};

/** The ledger: the army as a whole, then each column of both sides. */
export function Army({ session, state, ordersFor }: Props): JSX.Element {
  const [own, enemy] = [state.sides[state.side], state.sides[other(state.side)]];
  const { name, men } = {
    ...own,
    men: own.men ?? { starting: 0, present: 0, recovering: 0, lost: 0, drafted: 0, withdrawn: 0 },
  };
  const share = (count: number): string =>
    `${(count / Math.max(men.starting - men.withdrawn, men.present + men.recovering)) * 100}%`;
  const columns = (side: ColumnView["side"]): JSX.Element[] =>
    state.columns
      .filter((column) => column.side === side)
      .sort((a, b) => Number(b.marches) - Number(a.marches))
      .map((column) => (
        <Column
          key={column.id}
          session={session}
          column={column}
          state={state}
          ordersFor={ordersFor}
        />
      ));
  return (
    <div class="army" data-side={state.side}>
      <h2>{name}</h2>
      <div class="gauge" aria-hidden="true">
        <span class="present" style={{ width: share(men.present) }} />
        <span class="recovering" style={{ width: share(men.recovering) }} />
        <i style={{ left: share(state.recall_strength) }} />
      </div>
      <p class="aside">
        {figure(men.present)} present, {figure(men.recovering)} recovering and {figure(men.lost)}{" "}
        lost, of {figure(men.starting)}
        {men.drafted > 0 && ` and ${figure(men.drafted)} drafted`}.
        {men.withdrawn > 0 && ` ${figure(men.withdrawn)} have been withdrawn.`}
        {state.recall_strength > 1 && ` Recalled below ${figure(state.recall_strength)}.`}
        {own.ships > 0 && ` Ships for ${figure(own.ships)}.`}
      </p>
      {state.expected.length > 0 && (
        <dl class="expected" aria-label="Expected">
          {state.expected.map(({ date, text }) => (
            <div key={text}>
              <dt>{date}</dt> <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      {columns(state.side)}
      {state.wounded.length > 0 && (
        <section aria-label="With the surgeons">
          <h3>With the surgeons</h3>
          {state.wounded.map(([general, until]) => (
            <p key={general.page} class="aside">
              <General session={session} general={general} /> should be fit by {until}.
            </p>
          ))}
        </section>
      )}
      {state.struck_off.length > 0 && (
        <section>
          <h3>{men.withdrawn > 0 ? "Struck off or withdrawn" : "Struck off"}</h3>
          <Roster session={session} regiments={state.struck_off} generals={[]} />
        </section>
      )}
      <h2>{enemy.name}</h2>
      <p class="aside">
        {enemy.men
          ? `Their losses so far: ${figure(enemy.men.lost)}.`
          : "Only what you have seen of them."}
      </p>
      {columns(other(state.side))}
      {state.rumours.map(({ name, arm, at, whereabouts, text }) => (
        <section key={name} class="rumour" data-side={other(state.side)}>
          <h3>
            <Piece arm={arm} />
            {name}
          </h3>
          <p class="aside">
            {text} · {withReference(whereabouts, at, state)}
          </p>
        </section>
      ))}
    </div>
  );
}

function Piece({ arm }: { arm: Arm }): JSX.Element {
  return (
    <svg viewBox="-18 -20 36 34" aria-hidden="true">
      <use href={`#piece-${arm}`} />
    </svg>
  );
}

function Column({
  session,
  column,
  state,
  ordersFor,
}: Props & { column: ColumnView }): JSX.Element {
  const supply = state.supply.find((line) => line.column === column.id)?.text;
  const { whereabouts, voyage, at } = column;
  const where =
    voyage.length > 0 || column.dispersed ? whereabouts : withReference(whereabouts, at, state);
  const staff = column.generals.filter(
    (general, rank) => rank === 0 || column.estimated || !heads(general, column.regiments),
  );
  const room = column.capacity > 0 ? [`Room for ${figure(column.capacity)} men`] : [];
  return (
    <section data-side={column.side}>
      <h3>
        <Piece arm={column.arm} />
        {column.name} <span>{column.men > 0 && strength(column)}</span>
      </h3>
      <p class="aside">
        {[where, ...room].join(" · ")}
        {staff.map((general) => (
          <span key={general.page}>
            {" · "}
            <General session={session} general={general} />
          </span>
        ))}
      </p>
      {column.status.length > 0 && <p class="status">{column.status.join(". ")}.</p>}
      {supply && <p class="aside">{supply}.</p>}
      {ordersFor?.(column)}
      {!column.estimated && (
        <Roster session={session} regiments={column.regiments} generals={column.generals} />
      )}
    </section>
  );
}
