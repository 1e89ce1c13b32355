import { expect, test } from "vitest";
import { around, CELL, cellOf, reference } from "./geometry";

test.each([
  ["A1", 0, 0],
  ["Z4", 25, 3],
  ["AA10", 26, 9],
  ["IP250", 249, 249],
])("%s is read and written", (text, x, y) => {
  expect([reference({ x, y }), cellOf(` ${text.toLowerCase()} `)]).toEqual([text, { x, y }]);
});

test.each(["", "4C", "C", "C0", "ZZ1", "C 4"])("%j is no square", (text) => {
  expect(cellOf(text)).toBeUndefined();
});

test("a box goes round every square, with its margin", () => {
  const box = around(
    [
      { x: 2, y: 5 },
      { x: 4, y: 3 },
    ],
    1,
  );
  expect(box).toEqual({ x: CELL, y: 2 * CELL, width: 5 * CELL, height: 5 * CELL });
});
