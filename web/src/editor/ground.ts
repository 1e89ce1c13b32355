import type { Cell } from "../board/geometry";
import type { Design } from "../generated";
import { battle_legend, campaign_legend } from "../generated.json";

/** What holds a design's ground. */
export function holder(design: Design): { ground: string } {
  return design.kind === "campaign" ? design.file.map : design.file;
}

export function rowsOf(design: Design): string[][] {
  const lines = holder(design).ground.toLowerCase().split("\n");
  return lines.map((line) => [...line.replace(/\s/g, "")]).filter((row) => row.length > 0);
}

export function sizeOf(rows: string[][]): [number, number] {
  return [rows[0]?.length ?? 0, rows.length];
}

export function redraw(design: Design, change: (rows: string[][]) => string[][]): void {
  holder(design).ground = change(rowsOf(design))
    .map((row) => `${row.join(" ")}\n`)
    .join("");
}

export function painted(rows: string[][], cells: Cell[], letter: string): string[][] {
  for (const { x, y } of cells) {
    const row = rows[y];
    if (row?.[x] !== undefined) row[x] = letter;
  }
  return rows;
}

/** Every square that is joined to `start` by ground of its own kind. */
export function region(rows: string[][], start: Cell): Cell[] {
  const [kind, cells, seen] = [
    rows[start.y]?.[start.x],
    [start],
    new Set([`${start.x} ${start.y}`]),
  ];
  for (const { x, y } of kind === undefined ? [] : cells) {
    for (const next of [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ]) {
      const key = `${next.x} ${next.y}`;
      if (rows[next.y]?.[next.x] === kind && !seen.has(key) && seen.add(key)) cells.push(next);
    }
  }
  return cells;
}

/** The squares from one to another, so that a quick stroke leaves no gaps. */
export function between(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  const along = (start: number, end: number, step: number): number =>
    Math.round(start + ((end - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: along(from.x, to.x, step),
    y: along(from.y, to.y, step),
  }));
}

/** It grows and shrinks at the right and the bottom, so that every square keeps its reference. */
export function resize(design: Design, width: number, height: number): void {
  const { letter: fresh } =
    design.kind === "battle"
      ? battle_legend.open
      : campaign_legend[design.file.map.picture ? "open" : "blank"];
  redraw(design, (rows) =>
    Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => rows[y]?.[x] ?? fresh),
    ),
  );
}
