import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { prefersStillness } from "../format";
import type { BattleState, Change, Line, LogTurn, UnitView } from "../generated";
import type { Page } from "../session";

const MILLISECONDS = { routine: 750, notable: 1300 };

/** The table and the diary as they stood after one line. */
export type Moment = { state: BattleState; log: LogTurn[]; line: Line; skip: () => void };

function changed(unit: UnitView, change: Change): UnitView {
  return {
    ...unit,
    at: change.at ?? unit.at,
    facing: change.facing ?? unit.facing,
    formation: change.formation ?? unit.formation,
    control: change.control ?? unit.control,
    presence: change.presence ?? unit.presence,
    hp: Math.max(0, unit.hp - change.loss),
    shaken: unit.shaken || change.becomes_shaken,
  };
}

export function after(state: BattleState, lines: Line[]): BattleState {
  const changes = lines.flatMap((line) => line.changes);
  const units = state.units.map((unit) =>
    changes.filter((change) => change.unit === unit.id).reduce(changed, { ...unit, idle: null }),
  );
  return { ...state, units };
}

function upTo(log: LogTurn[], last: Line): LogTurn[] {
  const end = log.findIndex(({ lines }) => lines.includes(last));
  return log.slice(0, end + 1).map((bound, place) => ({
    ...bound,
    lines: place === end ? bound.lines.slice(0, bound.lines.indexOf(last) + 1) : bound.lines,
  }));
}

/** Shows what followed from the player's latest decision a line at a time, and then nothing. */
export function usePlayback(page: Page<"battle">, isOwnDoing: boolean): Moment | null {
  const latest = useRef<BattleState>(page.view.state);
  const { before, beats } = useMemo(() => {
    const before = latest.current;
    latest.current = page.view.state;
    const lines = page.view.log.flatMap((bound) => bound.lines);
    const beats = lines.filter((line) => line.fresh && line.changes.length > 0);
    const isWanted = isOwnDoing && !prefersStillness();
    const isOwnMove = beats.length === 1 && !beats[0]?.why;
    // Out of deployment, the old table is no start for the new one.
    const start = before.turn === 0 ? rewound(page.view.state, before) : before;
    return { before: start, beats: isWanted && !isOwnMove ? beats : [] };
  }, [page.revision]);
  const [progress, setProgress] = useState({ revision: 0, shown: 0 });
  const shown = progress.revision === page.revision ? progress.shown : 0;
  const goTo = (shown: number): void => setProgress({ revision: page.revision, shown });
  const line = beats[shown];

  useEffect(() => {
    if (!line) return;
    const timer = setTimeout(
      () => goTo(shown + 1),
      line.tone === "quiet" ? MILLISECONDS.routine : MILLISECONDS.notable,
    );
    return () => clearTimeout(timer);
  }, [page.revision, shown]);

  if (!line) return null;
  const state = after(before, beats.slice(0, shown + 1));
  return { state, log: upTo(page.view.log, line), line, skip: () => goTo(beats.length) };
}

/** Units that have come on since `before` stand where they now do. */
function rewound(now: BattleState, before: BattleState): BattleState {
  const units = before.units.map((unit, id) => {
    const later = now.units[id];
    return unit.presence === "waiting" && later ? { ...later, hp: later.full } : unit;
  });
  return { ...now, armies: before.armies, units };
}
