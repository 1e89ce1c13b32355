/**
 * The games folder, for `src/store/disk/browser.rs`. It is held in memory and kept in IndexedDB,
 * where one transaction takes all that a request has changed, or none of it.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** Only the blocks of a file that have changed are written. */
const BLOCK = 32 << 10;

type Entry = { path: string; changed: number; size: number };
type Held = { id: number; path: string; changed: number; bytes: Uint8Array };

/** Players' games are in this, so it can change only by an upgrade. */
interface Layout extends DBSchema {
  files: { key: number; value: Entry };
  blocks: { key: [file: number, block: number]; value: Uint8Array };
  /** Grows with each commit, so that one from a tab that has missed another's is refused. */
  counts: { key: "commits"; value: number };
}

const STORES = ["files", "blocks", "counts"] as const;

export class Overtaken extends Error {}

const held = new Map<string, Held>();
let kept = new Map<number, Held>();
let database: IDBPDatabase<Layout>;
let [commits, lastId] = [0, 0];

export const paths = (): string[] => [...held.keys()];
export const changed = (path: string): number | undefined => held.get(path)?.changed;
export const read = (path: string): Uint8Array | undefined => held.get(path)?.bytes;
export const remove = (path: string): void => void held.delete(path);

export function write(path: string, bytes: Uint8Array): void {
  held.set(path, { id: held.get(path)?.id ?? ++lastId, path, changed: Date.now(), bytes });
}

export function rename(from: string, to: string): void {
  const file = held.get(from);
  held.delete(from);
  if (file) held.set(to, { ...file, path: to });
}

/** It writes nothing, so the games in a full store can still be downloaded. */
export async function load(): Promise<void> {
  database = await openDB<Layout>("sabretache", 1, {
    upgrade(fresh) {
      for (const store of STORES) fresh.createObjectStore(store);
    },
  });
  const reading = database.transaction(STORES);
  const [files, blocks] = [reading.objectStore("files"), reading.objectStore("blocks")];
  commits = (await reading.objectStore("counts").get("commits")) ?? 0;
  for (let file = await files.openCursor(); file; file = await file.continue()) {
    const [id, { path, changed, size }] = [file.key, file.value];
    const bytes = new Uint8Array(size);
    for (const [place, block] of (await blocks.getAll(blocksOf(id))).entries())
      bytes.set(block, place * BLOCK);
    held.set(path, { id, path, changed, bytes });
    lastId = id;
  }
  kept = byId();
}

export async function commit(): Promise<void> {
  const now = byId();
  const altered = [...now.values()].filter((file) => file !== kept.get(file.id));
  const gone = [...kept.keys()].filter((id) => !now.has(id));
  if (altered.length + gone.length === 0) return;

  const writing = database.transaction(STORES, "readwrite", { durability: "strict" });
  const [files, blocks] = [writing.objectStore("files"), writing.objectStore("blocks")];
  const counts = writing.objectStore("counts");
  if (((await counts.get("commits")) ?? 0) !== commits) throw new Overtaken();
  const steps: Promise<unknown>[] = [counts.put(commits + 1, "commits")];
  try {
    for (const id of gone) steps.push(files.delete(id), blocks.delete(blocksOf(id)));
    for (const { id, path, changed, bytes } of altered) {
      steps.push(files.put({ path, changed, size: bytes.length }, id));
      steps.push(blocks.delete(blocksOf(id, Math.ceil(bytes.length / BLOCK))));
      for (const [place, block] of newBlocks(bytes, kept.get(id)?.bytes))
        steps.push(blocks.put(block, [id, place]));
    }
  } catch (failure) {
    // Or the steps before it would be committed.
    writing.abort();
    throw failure;
  }
  // A step that fails undoes the rest, and the transaction has the true cause.
  await Promise.allSettled(steps);
  await writing.done;
  [kept, commits] = [now, commits + 1];
}

function byId(): Map<number, Held> {
  return new Map([...held.values()].map((file) => [file.id, file]));
}

function blocksOf(id: number, first = 0): IDBKeyRange {
  return IDBKeyRange.bound([id, first], [id, Infinity]);
}

function* newBlocks(bytes: Uint8Array, old?: Uint8Array): Generator<[number, Uint8Array]> {
  for (let start = 0; start < bytes.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, bytes.length);
    let same = start;
    while (same < end && bytes[same] === old?.[same]) same++;
    const isCutShort = end === bytes.length && bytes.length !== old?.length;
    if (same < end || isCutShort) yield [start / BLOCK, bytes.slice(start, end)];
  }
}
