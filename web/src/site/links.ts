/** A static host has only the one page, and nothing at the addresses of requests. */

import { signal } from "@preact/signals";
import { messageOf, send } from "../api";
import { download } from "../format";
import { noteDownload } from "./copies";

/** Why the last link could not be followed. */
export const trouble = signal("");

/** A page's path goes in the query, as in `?/manual&game=x#sieges`, so any host can load it afresh. */
export function link(path: string): string {
  return location.pathname + (path === "/" ? "" : `?${path.replace("?", "&")}`);
}

export function path(): string {
  return location.search.match(/^\?(\/[^&]*)/)?.[1] ?? "/";
}

export async function save(address: string): Promise<void> {
  try {
    const response = await send(address);
    const name = response.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];
    download(name ?? "sabretache", await response.blob());
    await noteDownload(address);
  } catch (failure) {
    trouble.value = messageOf(failure);
  }
}

/** The tab is opened first, since a browser allows that only in answer to a click. */
async function show(address: string): Promise<void> {
  const tab = open("about:blank");
  try {
    const page = await (await send(address)).blob();
    if (tab) tab.location.href = URL.createObjectURL(page);
    else download(address.replace(/.*\/|\?.*/g, ""), page);
  } catch (failure) {
    tab?.close();
    trouble.value = messageOf(failure);
  }
}

export function follow(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const address = link?.getAttribute("href");
  if (!link || !address?.startsWith("/private/") || event.button > 1) return;
  event.preventDefault();
  (link.target ? show : save)(address);
}

let pictures: Promise<unknown> = Promise.resolve();

/** They are asked for one at a time, so that a decision never waits behind a page of them. */
export function picture(address: string, until: AbortSignal): Promise<string> {
  const made = pictures.then(async () => {
    const blob = until.aborted ? null : await (await send(address)).blob();
    if (!blob || until.aborted) throw new Error("It is no longer wanted.");
    const source = URL.createObjectURL(blob);
    until.addEventListener("abort", () => URL.revokeObjectURL(source));
    return source;
  });
  pictures = made.catch(() => undefined);
  return made;
}
