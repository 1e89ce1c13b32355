import type { JSX } from "preact";
import type { Arm, Style } from "../generated";
import { Pick } from "../parts/Pick";

const SORTS: [Arm, Style, string][] = [
  ["infantry", "line", "Infantry"],
  ["infantry", "light", "Light infantry"],
  ["cavalry", "line", "Cavalry"],
  ["cavalry", "light", "Light cavalry"],
  ["cavalry", "lancers", "Lancers"],
  ["artillery", "line", "Artillery"],
  ["artillery", "heavy", "Heavy artillery"],
  ["artillery", "horse", "Horse artillery"],
  ["boats", "line", "Boats"],
  ["artillery", "siege", "Siege train"],
];

type Props = {
  unit: { arm: Arm; style: Style };
  /** Whether there are fortresses for one to besiege. */
  hasTrains?: boolean;
  onChange: (arm: Arm, style: Style) => void;
};

/** A unit's arm and style, as one choice. */
export function PickSort({ unit, hasTrains, onChange }: Props): JSX.Element {
  const sorts = hasTrains || unit.style === "siege" ? SORTS : SORTS.slice(0, -1);
  return (
    <Pick
      label="Type"
      value={SORTS.map(
        ([arm, style]) => arm === unit.arm && [unit.style, "line"].includes(style),
      ).lastIndexOf(true)}
      options={sorts.map(([, , name], place) => [place, name])}
      onChange={(place) => {
        const [arm = unit.arm, style = unit.style] = SORTS[place] ?? [];
        onChange(arm, style);
      }}
    />
  );
}
