/** The order of battle in a design: units in brigades, and brigades in divisions. */

import type { FormationFile } from "../generated";

type Placed = { name: string; brigade: string | null; division: string | null };

/** What a unit comes under: each by its name, and as a general's `commands` has it in full. */
export function commandsOver({ name, brigade, division }: Placed): [string, string][] {
  const own = brigade ?? name;
  return division
    ? [
        [division, division],
        [own, `${own}, ${division}`],
      ]
    : [[own, own]];
}

/** Makes a change to some units. A general keeps his command if it has only been renamed, and loses it if it has gone. */
export function reorganise(formation: FormationFile, change: () => void): void {
  const over = (unit: Placed): [string, string][] => [...commandsOver(unit)].reverse();
  const posts = formation.generals.map(({ commands }) => {
    const isHis = (names: string[]): boolean => names.includes(commands ?? "");
    const unit = formation.units.find((unit) => over(unit).some(isHis));
    return unit && { unit, level: over(unit).findIndex(isHis) };
  });
  change();
  const names = formation.units.flatMap(commandsOver).flat();
  for (const [place, general] of formation.generals.entries()) {
    const post = posts[place];
    if (!post || names.includes(general.commands ?? "")) continue;
    general.commands =
      (formation.units.includes(post.unit) && over(post.unit)[post.level]?.[1]) || null;
  }
}
