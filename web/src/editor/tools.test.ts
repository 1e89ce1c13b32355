import { expect, test } from "vitest";
import { between, resize, rowsOf } from "./ground";
import { use } from "./tools";

const campaign = (ground) => ({
  kind: "campaign",
  file: { map: { ground, places: [] }, column: [] },
});
const drawn = (design) => rowsOf(design).map((row) => row.join(""));
const at = (x, y) => ({ x, y });

test("a fill stops at other ground, and does not slip through a corner", () => {
  const design = campaign("o o w\nw w o");
  use({ is: "brush", letter: "r", fills: true }, design, [at(0, 0)]);
  expect(drawn(design)).toEqual(["rrw", "wwo"]);
});

test("a quick stroke leaves no gaps", () => {
  expect(between(at(0, 0), at(3, 1))).toEqual([at(0, 0), at(1, 0), at(2, 1), at(3, 1)]);
});

test("a place is given ground that suits it, and a square takes only one", () => {
  const design = campaign("^ r r ^");
  ["location", "location", "cataract", "landmark"].forEach((kind, x) => {
    use({ is: "place", kind }, design, [at(x, 0)]);
  });
  use({ is: "place", kind: "event" }, design, [at(0, 0)]);
  expect(drawn(design)).toEqual(["orw^"]);
  expect(design.file.map.places.map((place) => place.at)).toEqual(["A1", "B1", "C1", "D1"]);
});

test("a map that is resized keeps each square's reference", () => {
  const design = campaign("o r\nw x");
  resize(design, 3, 1);
  expect(drawn(design)).toEqual(["or."]);
});
