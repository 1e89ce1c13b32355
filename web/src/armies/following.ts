/** Keeps corrections with their lines while the text of a list is edited. */

import type { Correction } from "../generated";

/** Those `aside` have lost their lines, and come back if the same words do. */
export type Followed = { rows: Correction[]; aside: [string, Correction][] };

/** How many items two lists begin with in common, and then end with. */
function sharedEnds(one: string[], other: string[], mostAtHead = Infinity): [number, number] {
  const room = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < Math.min(room, mostAtHead) && one[head] === other[head]) head++;
  while (tail < room - head && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

function isAlike(one: string, other: string): boolean {
  const [head, tail] = sharedEnds([...one.trim()], [...other.trim()]);
  return 2 * (head + tail) > Math.min(one.trim().length, other.trim().length);
}

/** Not those in a name, as in "1/3rd" or "9pdr". */
const strengths = (line: string): string =>
  String(line.split(/[^\w/]+/).filter((word) => /^\d+$/.test(word)));
const withoutStrengths = (line: string): string => line.replace(/\b\d+\b(?!\/)|[\s,.]/g, "");

/** What is typed in the list is a later word than a correction. */
function afterEdit(correction: Correction, was: string, now: string): Correction[] {
  if (was === now) return [correction];
  const { row, ...said } = correction;
  if (strengths(was) !== strengths(now)) said.men = undefined;
  return Object.values(said).some((it) => it !== undefined) ? [{ row, ...said }] : [];
}

/** The `caret` is just after what was typed, and so tells which of two equal lines is the new one. */
export function follow(all: Followed, before: string, after: string, caret: number): Followed {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const below = `\n${after}`.slice(caret).split("\n").length - 1;
  const [head, tail] = sharedEnds(old, now, Math.min(old.length, now.length) - below);
  const [gone, come] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
  const had = new Set(old.filter((line) => line.trim()));
  const isSameList = now.some((line) => had.has(line));

  /** Among the new lines, the place of the `nth` that is like this one. */
  function among(line: string, nth: number, gist = (line: string): string => line): number {
    return come.flatMap((other, at) => (gist(other) === gist(line) ? head + at : []))[nth] ?? -1;
  }
  function placeNow(at: number, line: string): number {
    if (at < head) return at;
    if (at >= old.length - tail) return at + now.length - old.length;
    if (gone.length === 1 && come.length === 1) return isAlike(line, now[at] ?? "") ? at : -1;
    const nth = gone.slice(0, at - head).filter((other) => other === line).length;
    const same = among(line, nth);
    const isAlone = gone.filter((it) => withoutStrengths(it) === withoutStrengths(line)).length < 2;
    return same < 0 && isSameList && isAlone ? among(line, 0, withoutStrengths) : same;
  }

  const followed: Followed = { rows: [], aside: [] };
  function put(line: string, correction: Correction, at: number): void {
    const moved = { ...correction, row: { ...correction.row, line: at + 1 } };
    if (at < 0) followed.aside.push([line, correction]);
    else followed.rows.push(...afterEdit(moved, line, now[at] ?? ""));
  }
  for (const correction of all.rows) {
    const line = old[correction.row.line - 1] ?? "";
    put(line, correction, placeNow(correction.row.line - 1, line));
  }
  const taken = new Set(followed.rows.map(({ row }) => row.line - 1));
  for (const [line, correction] of all.aside) {
    const at = among(line, 0);
    put(line, correction, taken.has(at) ? -1 : at);
  }
  return followed;
}
