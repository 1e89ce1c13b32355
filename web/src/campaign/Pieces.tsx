import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { apart, type Cell, OnBoard, type Point } from "../board/tiling";
import { useTravel } from "../board/travel";
import { figure } from "../format";
import type { ColumnView, March, Side } from "../generated";
import { LINES } from "./Fortresses";

/** How far each piece in a stack peeps out from behind the one in front. */
const PEEP = 8;

type Props = { columns: ColumnView[]; side: Side; marches: March[]; revision: number };

export function Pieces({ columns: all, side, marches, revision }: Props): JSX.Element {
  const { centre } = useContext(OnBoard);
  const columns = all.filter((column) => !column.dispersed);
  function pointOf({ voyage, at, in_the_lines }: ColumnView): Point {
    const [x, y] = centre(at);
    return voyage[0] ?? [in_the_lines ? x - LINES - 6 : x, y];
  }
  const activeOnTop = [...columns].sort(
    (a, b) => Number(a.active) - Number(b.active) || a.men - b.men,
  );
  return (
    <g>
      {columns.map(
        ({ id, voyage, side }) =>
          voyage.length > 0 && (
            <polyline key={id} class="voyage" data-side={side} points={voyage.join(" ")} />
          ),
      )}
      {activeOnTop.map((column, place) => (
        <Piece
          key={column.id}
          column={column}
          point={pointOf(column)}
          isHostile={column.side !== side}
          beneath={
            activeOnTop
              .slice(place + 1)
              .filter((other) => apart(pointOf(other), pointOf(column)) === 0).length
          }
          route={marches.filter((march) => march.column === column.id).flatMap((m) => m.route)}
          revision={revision}
        />
      ))}
    </g>
  );
}

type PieceProps = {
  column: ColumnView;
  point: Point;
  isHostile: boolean;
  beneath: number;
  route: Cell[];
  revision: number;
};

function Piece({
  column,
  point: [x, y],
  isHostile,
  beneath,
  route,
  revision,
}: PieceProps): JSX.Element {
  const moving = useTravel(route, revision);
  const strength = `${column.estimated ? "c. " : ""}${figure(column.men)}`;
  const plate = strength.length * 5.4 + 7;
  const badges = [
    column.halted_for > 0 && String(column.halted_for),
    column.cut_off && "S",
    column.tired && "T",
    column.demoralised && "D",
  ].filter((badge) => badge !== false);
  return (
    <g
      transform={`translate(${x - Math.min(beneath, 3) * PEEP} ${y - 3 - Math.min(beneath, 3) * PEEP})`}
    >
      <g ref={moving} class="piece" data-side={column.side}>
        {column.active && <rect class="halo" x="-20" y="-15" width="40" height="30" rx="6" />}
        <use href={`#piece-${column.voyage.length > 0 ? "ships" : column.arm}`} />
        {isHostile && <path class="hostile" d="M-6-10 0-17l6 7z" />}
        {column.men > 0 && beneath === 0 && (
          <g class="plate">
            <rect x={-plate / 2} y="10" width={plate} height="12" rx="2" />
            <text y="19.7">{strength}</text>
          </g>
        )}
        {badges.map((badge, place) => (
          <g key={badge} class="badge" transform={`translate(${15 - place * 14} -13)`}>
            <circle r="7" />
            <text y="3.6">{badge}</text>
          </g>
        ))}
      </g>
    </g>
  );
}
