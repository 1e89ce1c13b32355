import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import type { HomePage, MapLayout, Started } from "../generated";
import { designAddress, useDeparture } from "../navigation";
import { OpenFile, PICTURES } from "../parts/Fields";
import { Pick } from "../parts/Pick";

const LAYOUTS: [MapLayout, string][] = [
  ["squares", "Squares"],
  ["hexes", "Hexes"],
  ["places", "Towns joined by roads"],
];

type Props = { home: HomePage; children: ComponentChildren };

/** The ways to begin a campaign or battle of one's own, under the list of those begun. */
export function Workshop({ home, children }: Props): JSX.Element {
  const status = useDeparture();
  const [layout, setLayout] = useState<MapLayout>("squares");
  const go = (make: () => Promise<Started>): unknown =>
    status.go(async () => designAddress((await make()).id));
  const fresh = (label: string, is_battle: boolean, is_generated: boolean): JSX.Element => {
    const [width, height] = is_battle ? [12, 8] : [28, 20];
    return (
      <button
        type="button"
        class="button"
        onClick={() =>
          go(() => api.newDesign({ fresh: { is_battle, is_generated, width, height, layout } }))
        }
      >
        {label}
      </button>
    );
  };
  const copy = (offers: HomePage["campaigns"], label: string): JSX.Element => (
    <select
      aria-label={label}
      onChange={({ currentTarget: { value } }) => value && go(() => api.newDesign({ copy: value }))}
    >
      <option value="">{label}…</option>
      {offers.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
  const upload = (file: File): unknown => go(() => api.importFile(file, layout));

  return (
    <div class="workshop" aria-busy={status.isBusy}>
      {children}
      <div class="offers">
        <div class="offer">
          <h3>A campaign</h3>
          <Pick label="On a map of" value={layout} options={LAYOUTS} onChange={setLayout} />
          <OpenFile label="From a picture of my map" accept={PICTURES} onOpen={upload} />
          {fresh("From a generated map", false, true)}
          {fresh("From a blank map", false, false)}
          {copy(home.campaigns, "From a copy of a campaign")}
        </div>
        <div class="offer">
          <h3>A battle</h3>
          {fresh("From generated ground", true, true)}
          {fresh("From an empty table", true, false)}
          {copy(home.battles, "From a copy of a battle")}
        </div>
        <div class="offer">
          <h3>A friend’s</h3>
          <p class="summary">
            Whatever you make exports as one file, with its picture, armies and rules.
          </p>
          <OpenFile label="Open such a file" onOpen={upload} />
        </div>
      </div>
      {status.isBusy && (
        <p class="note" role="status">
          Laying it out…
        </p>
      )}
      {status.error && (
        <p class="error" role="alert">
          {status.error}
        </p>
      )}
    </div>
  );
}
