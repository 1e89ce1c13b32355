/** What differs between the pages that the program serves and the web site, which replaces it all. */

import type { ComponentType } from "preact";
import type { HomePage, SavedGame } from "./generated";

export type Host = {
  /** A request with a body is a POST. It is rejected if the program cannot be reached. */
  fetch: (address: string, body?: Blob | string) => Promise<Response>;
  /** Has the browser save what a request answers. */
  save: (address: string) => void;
  /** What a picture can be shown by, where its request's own address will not do. */
  picture?: (address: string, until: AbortSignal) => Promise<string>;
  /** The address of a page, from its path. */
  link: (path: string) => string;
  /** The path of the page that is open, without its query. */
  path: () => string;
  /** Where games are kept by a browser, which may discard them. */
  safekeeping?: Safekeeping;
};

export type Safekeeping = {
  Notice: ComponentType<{ home: HomePage; onOpen: (file: File) => void }>;
  /** When a game was last downloaded, in words. */
  lastCopy: (game: SavedGame) => string;
  noteCopies: (games: string[]) => void;
  forget: (game: string) => void;
  /** At a natural pause in a game. */
  remind: (game: string, isOver: boolean) => void;
};

export const host: Host = {
  fetch(address, body) {
    const headers = typeof body === "string" ? { "content-type": "application/json" } : undefined;
    return fetch(address, body === undefined ? {} : { method: "POST", headers, body });
  },
  save: (address) => location.assign(address),
  link: (path) => path,
  path: () => location.pathname,
};
