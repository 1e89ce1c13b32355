import { Hand } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { BRUSHES } from "../board/brushes";
import { type Cell, cellOf } from "../board/geometry";
import type { PlaceKind } from "../generated";
import { Count, Tick } from "../parts/Fields";
import { Pick } from "../parts/Pick";
import type { DesignDraft } from "./draft";
import { resize, rowsOf, sizeOf } from "./ground";
import { type Tool, unitsOf } from "./tools";

const PLACES: [PlaceKind, string, string][] = [
  ["location", "Town", "town"],
  ["event", "Event", "event"],
  ["cataract", "Cataract", "cataract"],
  ["landmark", "Landmark", "landmark"],
];

type Props = {
  draft: DesignDraft;
  tool: Tool;
  onTool: (tool: Tool) => void;
  onSquare: (cell: Cell) => void;
  onFit?: () => void;
};

export function Palette({ draft, tool, onTool, onSquare, onFit }: Props): JSX.Element {
  const design = draft.design.value;
  const [fills, setFills] = useState(false);
  const button = (each: Tool, label: string, icon: ComponentChildren): JSX.Element => (
    <button
      key={label}
      type="button"
      aria-pressed={JSON.stringify(each) === JSON.stringify(tool)}
      onClick={() => onTool(each)}
    >
      {icon} {label}
    </button>
  );
  const brushes = BRUSHES[design.kind].map(({ letter, label, colour }) =>
    button({ is: "brush", letter, fills }, label, <i style={{ background: colour }} />),
  );
  const pieces =
    design.kind === "campaign"
      ? design.file.column.map(({ name }) => name)
      : unitsOf(design.file).map(({ unit }) => unit.name);
  const symbol = (id: string): JSX.Element => (
    <svg viewBox="-14 -14 28 28" aria-hidden="true">
      <use href={`#${id}`} />
    </svg>
  );
  return (
    <div class="palette">
      <div class="brushes">{button({ is: "hand" }, "Look and move", <Hand />)}</div>
      <h2>{design.kind === "campaign" ? "Paint where columns can go" : "Paint the ground"}</h2>
      {onFit && <p class="aside">On a picture, every square is open land until you paint it.</p>}
      <div class="brushes">{design.kind === "campaign" ? brushes.slice(0, 6) : brushes}</div>
      {design.kind === "campaign" && (
        <>
          <h2>Paint where they cannot</h2>
          <div class="brushes">{brushes.slice(6)}</div>
        </>
      )}
      <Tick
        label="Fill a whole patch at a touch"
        value={fills}
        onChange={(fills) => {
          setFills(fills);
          if (tool.is === "brush") onTool({ ...tool, fills });
        }}
      />
      <h2>Put on the map</h2>
      <div class="brushes">
        {design.kind === "campaign"
          ? PLACES.map(([kind, name, id]) => button({ is: "place", kind }, name, symbol(id)))
          : button({ is: "objective" }, "Objective", "★")}
      </div>
      {pieces.length > 0 && (
        <Pick
          label={
            design.kind === "campaign"
              ? "Or pick a column, and touch where it starts"
              : "Or pick a unit, and touch where it starts"
          }
          value={tool.is === "piece" ? tool.index : -1}
          options={[[-1, "None"], ...pieces.map((name, index): [number, string] => [index, name])]}
          onChange={(index) => onTool(index < 0 ? { is: "hand" } : { is: "piece", index })}
        />
      )}
      <div class="counts">
        <Size draft={draft} />
        <label class="field">
          By keyboard
          <input
            placeholder="C4, Enter"
            onKeyDown={({ key, currentTarget: input }) => {
              const cell = key === "Enter" && cellOf(input.value);
              if (!cell) return;
              onSquare(cell);
              input.select();
            }}
          />
        </label>
      </div>
      {onFit && (
        <button type="button" class="button" onClick={onFit}>
          Fit the grid to the picture
        </button>
      )}
    </div>
  );
}

export function Size({ draft }: { draft: DesignDraft }): JSX.Element {
  const design = draft.design.value;
  const [width, height] = sizeOf(rowsOf(design));
  const limits = { min: 4, max: design.kind === "campaign" ? 250 : 30 };
  return (
    <>
      <Count
        label="Squares across"
        value={width}
        {...limits}
        onChange={(across) => across && draft.edit((design) => resize(design, across, height))}
      />
      <Count
        label="Squares down"
        value={height}
        {...limits}
        onChange={(down) => down && draft.edit((design) => resize(design, width, down))}
      />
    </>
  );
}
