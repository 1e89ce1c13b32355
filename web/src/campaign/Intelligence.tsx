import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { edge, MARGIN, polyline, same, translate } from "../board/geometry";
import { CELL, OnBoard } from "../board/tiling";
import { figure, other } from "../format";
import type { Spot, State } from "../generated";

const EVERYWHERE = { x: -MARGIN, y: -MARGIN, width: "100%", height: "100%" };

/** A wash over all that no column or town can see. */
export function Fog({ lookouts }: { lookouts: [Spot, number][] }): JSX.Element {
  const tiling = useContext(OnBoard);
  // A broad, round pen softens the corners.
  const seen = lookouts
    .map(([at, reach]) => edge(at, tiling, reach > 0 ? reach - 0.5 : 0.25))
    .join("");
  return (
    <>
      <mask id="unseen">
        <rect {...EVERYWHERE} fill="#fff" />
        {[0.3, 0.15, 0].map((fringe) => (
          <path
            key={fringe}
            d={seen}
            stroke={`rgb(${fringe * 600} ${fringe * 600} ${fringe * 600})`}
            stroke-width={(1 + 2 * fringe) * CELL}
          />
        ))}
      </mask>
      <rect class="fog" {...EVERYWHERE} mask="url(#unseen)" />
    </>
  );
}

/** The road by which each column is fed. One that is too long is broken. */
export function SupplyLines({ state }: { state: State }): JSX.Element {
  const tiling = useContext(OnBoard);
  return (
    <g class="supply" data-side={state.side}>
      {state.supply.map(({ column, route, reaches }) => {
        const isActive = state.columns.some(({ id, active }) => id === column && active);
        return (
          <polyline
            key={column}
            class={`${reaches ? "" : "broken"} ${isActive ? "active" : ""}`}
            points={polyline(route, tiling)}
          />
        );
      })}
    </g>
  );
}

/** Enemy columns where they were last seen, the fainter the longer ago. */
export function Rumours({ state }: { state: State }): JSX.Element {
  const tiling = useContext(OnBoard);
  // A garrison is always where it was. Of several in one place, the freshest is drawn.
  const drawn = [...state.rumours]
    .sort((a, b) => a.age - b.age || b.men - a.men)
    .filter((rumour, place, all) => all.findIndex(({ at }) => same(at, rumour.at)) === place)
    .filter((rumour) => !state.columns.some(({ at }) => same(at, rumour.at)));
  return (
    <g data-side={other(state.side)}>
      {drawn.map(({ name, at, arm, men, age }) => (
        <g key={name} class="ghost" transform={translate(at, tiling)}>
          <use href={`#piece-${arm}`} y="-3" opacity={Math.max(0.25, 0.6 - 0.06 * age)} />
          <rect x="-17" y="-15" width="34" height="24" rx="2" />
          <text y="21">c. {figure(men)}</text>
          <text y="32">
            {age === 0
              ? `this ${state.turn_name}`
              : `${age} ${state.turn_name}${age > 1 ? "s" : ""} ago`}
          </text>
        </g>
      ))}
    </g>
  );
}
