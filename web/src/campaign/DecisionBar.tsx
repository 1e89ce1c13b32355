import type { JSX } from "preact";
import type { Cell } from "../board/geometry";
import { other } from "../format";
import type { ChoiceKind, ChoiceView } from "../generated";
import { useLoaded } from "../hooks";
import { ChoiceButton } from "../parts/ChoiceButton";
import { Decision } from "../parts/Decision";
import { Dice } from "../parts/Die";
import { Odds } from "../parts/Odds";
import { OwnDice } from "../parts/OwnDice";
import type { Page, Session } from "../session";
import { HeadFor, Menus } from "./Orders";
import { Leading } from "./Organise";

const REHEARSING = "Fought as a battle: rehearsing…";
/** With more columns than this at rest, they are left to the menu of other columns. */
const MOST_SLEEPERS = 2;

type Props = {
  session: Session;
  page: Page<"campaign">;
  shown: ChoiceView | undefined;
  onPreview: (choice: ChoiceView | null) => void;
  onPlace: (cell: Cell) => void;
};

/** The decision bar on the campaign map. */
export function DecisionBar({ session, page, shown, onPreview, onPlace }: Props): JSX.Element {
  const { prompt, choices, barred, finished, log, players, state } = page.view;

  const hasOdds = choices.some((choice) => choice.odds);
  const { value: rehearsed } = useLoaded(
    async () => ({ of: page.stamp, fought: hasOdds ? await session.api.rehearsals() : {} }),
    [page.stamp, page.side, hasOdds],
  );
  const fought = (choice: ChoiceView): string =>
    (rehearsed?.of === page.stamp && rehearsed.fought[choice.command]) || REHEARSING;

  const button = (choice: ChoiceView): JSX.Element => (
    <ChoiceButton
      key={
        choice.kind === "going" || choice.kind === "staying"
          ? choice.command.slice(5)
          : choice.command
      }
      session={session}
      choice={choice}
      shown={choice === shown && choice.target !== null}
      onPreview={onPreview}
    />
  );
  const ofKind = (...kinds: ChoiceKind[]): ChoiceView[] =>
    choices.filter((choice) => !choice.odds && kinds.includes(choice.kind));
  const toggles = ofKind("staying", "going");
  const { organising } = page.view.orders;
  const odds = choices.map(
    (choice) =>
      choice.odds && (
        <div key={choice.command} class="with-odds">
          {button(choice)}
          <Odds odds={choice.odds} fought={fought(choice)} />
        </div>
      ),
  );
  const withOdds = (
    <>
      {odds}
      {hasOdds && organising && <Leading session={session} organising={organising} />}
    </>
  );
  // Before a fortress, a storm should not look like the thing to do.
  const isLedByAPlainChoice = choices[0] === ofKind("main")[0];
  const sleepers = choices.filter(({ command }) => command.startsWith("wake "));
  const inTheMenu =
    sleepers.length > MOST_SLEEPERS && page.view.orders.towns.length > 0 ? sleepers : [];
  const lastRoll =
    ofKind("destination").length > 0
      ? log
          .at(-1)
          ?.lines.filter((line) => line.rule === "marching")
          .pop()
      : undefined;

  return (
    <Decision
      session={session}
      page={page}
      ending={finished}
      prompt={
        <>
          {lastRoll && <Dice key={page.revision} faces={lastRoll.dice} />} {prompt}
        </>
      }
    >
      {page.view.warning && <p class="error">{page.view.warning}</p>}
      {!isLedByAPlainChoice && withOdds}
      {toggles.length > 0 && (
        <div class="splitting">
          {[...new Set(toggles.map(({ group }) => group))].map((group) => (
            <div key={group} class="row">
              {toggles.filter((choice) => choice.group === group).map(button)}
            </div>
          ))}
        </div>
      )}
      <div class="row destinations">{ofKind("destination").map(button)}</div>
      <div class="row">
        {players.waiting && players.rivals && (
          <button type="button" class="button primary" onClick={() => session.leave()}>
            Hand over to {players.rivals[other(state.side)]}
          </button>
        )}
        {finished && players.rivals && (
          <button type="button" class="button" onClick={() => session.sit(other(state.side))}>
            The ending for {players.rivals[other(state.side)]}
          </button>
        )}
        {page.view.on_the_table && (
          <a class="button primary" href={session.address("table")}>
            Go to my table
          </a>
        )}
        {ofKind("main", "throw").map(button)}
        <HeadFor session={session} page={page} onPlace={onPlace} />
        {ofKind("throw").length > 0 && <OwnDice session={session} halves={page.view.halves} />}
      </div>
      {isLedByAPlainChoice && withOdds}
      <div class="row">
        <Menus session={session} page={page} onPlace={onPlace} />
        {ofKind("lesser")
          .filter((choice) => choice.command !== "other ground" && !inTheMenu.includes(choice))
          .map(button)}
      </div>
      {barred.map(({ label, why }) => (
        <p key={why} class="barred">
          <b>{label}:</b> {why}
        </p>
      ))}
    </Decision>
  );
}
