/** When each game was last downloaded, and when to say that it is time again. */

import { signal } from "@preact/signals";
import { api } from "../api";
import { daysAgo } from "../format";
import type { SavedGame } from "../generated";

const KEY = "downloaded";
/** Of play, between one download or reminder and the next reminder. */
const QUIET_SECONDS = 20 * 60;

const now = (): number => Date.now() / 1000;

/** By each game's id, in seconds since 1970. */
const downloaded = signal(stored());
/** The game that the player is being reminded of. */
export const due = signal<string | null>(null);
let quietSince = now();

function stored(): Map<string, number> {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

function store(times: [string, number][]): void {
  downloaded.value = new Map(times);
  try {
    localStorage.setItem(KEY, JSON.stringify([...downloaded.value]));
  } catch {
    // He will then be reminded too soon, which does no harm.
  }
}

export function noteCopies(games: string[]): void {
  store([...downloaded.value, ...games.map((id): [string, number] => [id, now()])]);
  if (due.value && games.includes(due.value)) due.value = null;
}

export function forget(game: string): void {
  store([...downloaded.value].filter(([id]) => id !== game));
}

export async function noteDownload(address: string): Promise<void> {
  const game = address.match(/^\/private\/games\/([^/]+)\/download/)?.[1];
  if (game) noteCopies([decodeURIComponent(game)]);
  else if (address === api.backupLink) noteCopies((await api.home()).games.map(({ id }) => id));
}

export function hasACopy({ id, played }: SavedGame): boolean {
  return played <= (downloaded.value.get(id) ?? 0);
}

/** "yesterday", unless it never was. */
export function whenCopied(game: string): string | undefined {
  const when = downloaded.value.get(game);
  return when === undefined ? undefined : daysAgo(when);
}

export function lastCopy(game: SavedGame): string {
  const when = whenCopied(game.id);
  if (!when) return "Never downloaded";
  return `Downloaded ${when}${hasACopy(game) ? "" : ", and played since"}`;
}

export function remind(game: string, isOver: boolean): void {
  const since = Math.max(quietSince, downloaded.value.get(game) ?? 0);
  if (isOver || now() > since + QUIET_SECONDS) [due.value, quietSince] = [game, now()];
}
