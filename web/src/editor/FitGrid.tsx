import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { GridFrame } from "../generated";
import type { DesignDraft } from "./draft";
import { rowsOf, sizeOf } from "./ground";
import { Size } from "./Palette";

const SPAN = 10_000;
/** The grid is never narrower than this. */
const LEAST = 300;
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};

type Props = { draft: DesignDraft; address: string; grid: GridFrame; onDone: () => void };

/** The picture, with a grid that is fitted to it by two corners. */
export function FitGrid({ draft, address, grid, onDone }: Props): JSX.Element {
  const picture = useRef<HTMLImageElement>(null);
  const drag = useRef({});
  const [across, down] = sizeOf(rowsOf(draft.design.value));
  const { left, top, right, bottom } = grid;
  const percent = (value: number): string => `${value / 100}%`;

  function move(isFirst: boolean, x: number, y: number): void {
    const clamp = (value: number, least: number, most: number): number =>
      Math.round(Math.min(Math.max(value, least), most));
    const corner = isFirst
      ? { left: clamp(x, 0, right - LEAST), top: clamp(y, 0, bottom - LEAST) }
      : { right: clamp(x, left + LEAST, SPAN), bottom: clamp(y, top + LEAST, SPAN) };
    draft.edit(
      (design) =>
        design.kind === "campaign" && Object.assign(design.file.map.picture?.grid ?? {}, corner),
      drag.current,
    );
  }
  const handle = (isFirst: boolean, x: number, y: number): JSX.Element => (
    <button
      type="button"
      class="corner"
      aria-label={isFirst ? "The top left corner" : "The bottom right corner"}
      style={{ left: percent(x), top: percent(y) }}
      onPointerDown={(event) => {
        drag.current = {};
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const box =
          event.currentTarget.hasPointerCapture(event.pointerId) &&
          picture.current?.getBoundingClientRect();
        if (box)
          move(
            isFirst,
            ((event.clientX - box.left) / box.width) * SPAN,
            ((event.clientY - box.top) / box.height) * SPAN,
          );
      }}
      onKeyDown={({ key }) => NUDGES[key] && move(isFirst, x + NUDGES[key][0], y + NUDGES[key][1])}
    />
  );
  return (
    <>
      <main class="fitting">
        <div class="photograph">
          <img ref={picture} src={address} alt="Your map" draggable={false} />
          <div
            class="mesh"
            style={{
              left: percent(left),
              top: percent(top),
              width: percent(right - left),
              height: percent(bottom - top),
              backgroundSize: `${100 / across}% ${100 / down}%`,
            }}
          />
          {handle(true, left, top)}
          {handle(false, right, bottom)}
        </div>
      </main>
      <aside class="sidebar tools" aria-label="Tools">
        <div class="palette">
          <h2>Fit the grid</h2>
          <p>
            Drag the two corners to the corners of your map, and say how many squares it has. A
            column marches three or four squares in a turn.
          </p>
          <div class="counts">
            <Size draft={draft} />
          </div>
          <button type="button" class="button primary" onClick={onDone}>
            It fits
          </button>
        </div>
      </aside>
    </>
  );
}
