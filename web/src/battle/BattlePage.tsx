import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { type Cell, same } from "../board/geometry";
import { colours } from "../colours";
import { StorySoFar } from "../diary/StorySoFar";
import type { BattleView, Hint } from "../generated";
import { useMedia } from "../hooks";
import { Controls } from "../parts/Controls";
import { Dialog } from "../parts/Dialog";
import { Diary } from "../parts/Diary";
import { Dice } from "../parts/Die";
import { Masthead } from "../parts/Masthead";
import { Tabs } from "../parts/Tabs";
import { Thinking } from "../parts/Thinking";
import type { Page, Session } from "../session";
import { Cards, Nerve } from "./Cards";
import { Command } from "./Command";
import { useCommanding } from "./commanding";
import { Fields, Options } from "./Marks";
import { Orders } from "./Orders";
import { type Moment, usePlayback } from "./playback";
import { Units } from "./Units";

const PHASES = ["", "command", "routs and pursuits", "movement", "fire", "melee"];

type Props = { session: Session; page: Page<"battle">; ground: string };

export function BattlePage({ session, page, ground }: Props): JSX.Element {
  const { view } = page;
  const moment = usePlayback(page, session.played.value === page.revision);
  const { state } = moment ?? view;
  const [briefing, setBriefing] = useState(page.revision === 0 && view.briefing.length > 0);
  const commanding = useCommanding(session, page);
  const { plan, unit, setPlan, choose, pick } = commanding;
  const isWide = useMedia("(min-width: 1001px)");
  const lines = useMemo(
    () => view.log.flatMap((bound) => bound.lines).filter((line) => line.fresh),
    [view.log],
  );

  useEffect(() => {
    const cancel = (event: KeyboardEvent): unknown => event.key === "Escape" && setPlan({});
    addEventListener("keydown", cancel);
    return () => removeEventListener("keydown", cancel);
  }, [page.revision]);

  const mover = (cell: Cell): number | undefined =>
    state.units.find(
      ({ id, at }) => same(at, cell) && view.choices.some((it) => it.unit === id && it.target),
    )?.id;
  const drag = {
    has: (cell: Cell): boolean => !moment && !plan.at && mover(cell) !== undefined,
    lift: (cell: Cell): void => setPlan({ unit: mover(cell) }),
    drop: (cell: Cell): void => pick(cell, true),
  };

  const marks = { view, plan, unit };
  return (
    <div
      class={isWide ? "game battle beside" : "game battle"}
      style={colours(state.armies)}
      data-revision={page.revision}
      aria-busy={session.busy.value}
    >
      <Masthead>
        <div class="when">
          <h1>{state.title}</h1>
          <p>
            <b>{state.turn > 0 ? `Turn ${state.turn} of ${state.turn_limit}` : "Deployment"}</b>
            {state.phase > 0 && `${state.armies[state.phasing].name}: ${PHASES[state.phase]}`}
          </p>
        </div>
        <Nerve state={state} />
        <Controls session={session} page={page} cancel={plan.at && (() => setPlan({}))} />
      </Masthead>
      <main>
        <Board
          ground={ground}
          onPick={moment ? moment.skip : pick}
          drag={drag}
          bar={
            moment ? (
              <Telling moment={moment} />
            ) : (
              <Orders session={session} page={page} commanding={commanding} />
            )
          }
        >
          <Fields {...marks} />
          <Units
            state={state}
            lines={moment ? [moment.line] : lines}
            chosen={moment?.line.changes[0]?.unit ?? plan.unit ?? plan.hint?.unit}
          />
          {!moment && <Options {...marks} onChoose={choose} />}
        </Board>
        <Thinking />
      </main>
      <Tabs
        // It tells of the map, which is no part of what two rivals both see.
        over={session.isStoryDue && !page.seating && <StorySoFar session={session} />}
        above={
          !moment && (
            <Lesson
              session={session}
              view={view}
              onShow={(hint) => setPlan({ unit: hint.unit ?? undefined, hint })}
            />
          )
        }
        tabs={{
          Diary: <Diary session={session} page={page} log={moment?.log} />,
          Cards: (
            <Cards state={state} chosen={plan.unit} onChoose={(id) => setPlan({ unit: id })} />
          ),
          Briefing: (
            <>
              <Briefing view={view} />
              <a class="button" href={session.api.packLink} target="_blank" rel="noreferrer">
                Print a pack for my own table
              </a>
              <a class="button" href={session.api.plainPackLink} target="_blank" rel="noreferrer">
                Print one for other rules
              </a>
            </>
          ),
          Command: <Command session={session} view={view} />,
        }}
      />
      {briefing && (
        <Dialog label="Briefing" close="To the field" onClose={() => setBriefing(false)}>
          <Briefing view={view} />
        </Dialog>
      )}
    </div>
  );
}

/** In place of the question, while moves are shown one at a time. */
function Telling({ moment: { line, log, skip } }: { moment: Moment }): JSX.Element {
  return (
    <section class="decision telling" aria-label="What is happening">
      <h2>{log.at(-1)?.date}</h2>
      <p aria-live="polite">
        {line.text} <i>{line.why}</i> <Dice faces={line.dice} />
      </p>
      <button type="button" class="button" ref={(button) => button?.focus()} onClick={skip}>
        Skip
      </button>
    </section>
  );
}

type LessonProps = { session: Session; view: BattleView; onShow: (hint: Hint) => void };

function Lesson({ session, view: { lesson, state }, onShow }: LessonProps): JSX.Element | null {
  if (!lesson || state.over) return null;
  const { title, text, next } = lesson;
  return (
    <section class="lesson" aria-label="Your guide" aria-live="polite">
      <h2>{title}</h2>
      <p>{text}</p>
      {next && (
        <p class="next">
          <b>Next.</b> {next.text}{" "}
          {next.unit !== null && (
            <button type="button" class="link" onClick={() => onShow(next)}>
              Show me the unit
            </button>
          )}{" "}
          <button
            type="button"
            class="link"
            onClick={(event) => event.detail <= 1 && session.act({ command: next.command })}
          >
            Do it for me
          </button>
        </p>
      )}
    </section>
  );
}

function Briefing({ view }: { view: BattleView }): JSX.Element {
  const { title } = view.state;
  return (
    <article class="briefing">
      <h2>{title}</h2>
      {view.briefing.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <div class="terms">
        {view.terms.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </div>
    </article>
  );
}
