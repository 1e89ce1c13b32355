import { column_letters } from "../generated.json";
import type { Box } from "./camera";

export type Cell = { x: number; y: number };

/** The side of a square in the units of the server's pictures. */
export const CELL = 40;
/** The border round them, which holds the grid references. */
export const MARGIN = 30;

export function centre({ x, y }: Cell): [number, number] {
  return [(x + 0.5) * CELL, (y + 0.5) * CELL];
}

const COLUMNS = column_letters.split(" ");

/** `C4` */
export function reference({ x, y }: Cell): string {
  return `${COLUMNS[x] ?? ""}${y + 1}`;
}

export function translate(cell: Cell): string {
  return `translate(${centre(cell).join(" ")})`;
}

export function same(a: Cell | null | undefined, b: Cell | null | undefined): boolean {
  return !!a && !!b && a.x === b.x && a.y === b.y;
}

export function polyline(route: readonly Cell[]): string {
  return route.map((cell) => centre(cell).join(",")).join(" ");
}

/** The rectangle round some squares, with `margin` squares to spare. */
export function around(cells: readonly Cell[], margin: number): Box {
  const [xs, ys] = [cells.map((cell) => cell.x), cells.map((cell) => cell.y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return {
    x: x * CELL,
    y: y * CELL,
    width: (Math.max(...xs) + 1 + margin - x) * CELL,
    height: (Math.max(...ys) + 1 + margin - y) * CELL,
  };
}

/** The square that a reference such as `C4` stands for. */
export function cellOf(text: string): Cell | undefined {
  const [, letters = "", row] =
    text
      .trim()
      .toUpperCase()
      .match(/^(\D+)(\d{1,3})$/) ?? [];
  const [x, y] = [COLUMNS.indexOf(letters), Number(row) - 1];
  return x >= 0 && y >= 0 ? { x, y } : undefined;
}
