import { expect, test } from "vitest";
import { endings } from "./plan";
import { after } from "./playback";

const C4 = { x: 2, y: 3 };

test("a plan narrows the choices by unit, square and formation", () => {
  const move = (unit, target, formation) => ({ unit, target, stance: { formation } });
  const choices = [
    move(1, C4, "line"),
    move(1, C4, "column"),
    move(2, C4, "line"),
    move(1, { x: 0, y: 0 }, "line"),
  ];
  expect(endings({ unit: 1, at: C4 }, choices)).toEqual(choices.slice(0, 2));
  expect(endings({ unit: 1, at: C4, formation: "column" }, choices)).toEqual([choices[1]]);
});

test("in playback a unit is SHAKEN when the server says so, and not before", () => {
  const state = { units: [{ id: 0, hp: 8, shaken_at: 4, shaken: false, at: C4 }] };
  const line = (change) => ({ changes: [{ unit: 0, loss: 0, becomes_shaken: false, ...change }] });
  const [hit, shaken] = [line({ loss: 5 }), line({ becomes_shaken: true })];
  expect(after(state, [hit]).units[0]).toMatchObject({ hp: 3, shaken: false, at: C4 });
  expect(after(state, [hit, shaken]).units[0]).toMatchObject({ hp: 3, shaken: true });
});
