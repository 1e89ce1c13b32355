/** Deleting, putting back, naming and opening the things on the home page. */

import { useRef, useState } from "preact/hooks";
import { api, gameApi, messageOf } from "../api";
import type { FolderItem } from "../generated";
import { host } from "../host";
import { designAddress, gameAddress } from "../navigation";
import { forgetAll } from "../typing/kept";
import { type Listed, numbered } from "./listed";

export type Bin = {
  /** Grows whenever the lists need fetching again. */
  changes: number;
  /** What was done last, and if it was a deletion, what to put back. */
  news: { text: string; undo?: FolderItem; opened?: string } | null;
  delete: (listed: Listed) => void;
  putBack: (item: FolderItem) => void;
  erase: (listed: Listed) => void;
  rename: (game: string, name: string) => void;
  /** Adds a copy of a game, beside any that it is a copy of, or all that is in a backup. */
  open: (file: File) => void;
};

export function useBin(): Bin {
  const [{ changes, news }, setState] = useState<Pick<Bin, "changes" | "news">>({
    changes: 0,
    news: null,
  });
  const isMoving = useRef(false);
  async function move(moving: () => Promise<Bin["news"]>): Promise<void> {
    if (isMoving.current) return;
    isMoving.current = true;
    const news = await moving().catch((failure) => ({ text: messageOf(failure) }));
    isMoving.current = false;
    setState(({ changes }) => ({ changes: changes + 1, news }));
  }
  return {
    changes,
    news,
    delete: ({ item, title }) =>
      move(async () => {
        const undo = await api.delete(item);
        forgetAll("game" in item ? gameAddress(item.game) : designAddress(item.design));
        return { text: `“${title}” is deleted.`, undo };
      }),
    putBack: (item) => move(() => api.putBack(item).then(() => null)),
    erase: ({ item, title }) =>
      move(async () => {
        await api.erase(item);
        if ("game" in item) host.safekeeping?.forget(item.game);
        return { text: `“${title}” is gone for good.` };
      }),
    rename: (game, name) =>
      move(() =>
        gameApi(game)
          .rename(name)
          .then(() => null),
      ),
    open: (file) =>
      move(async () => {
        const { games, report } = await api.add(file);
        host.safekeeping?.noteCopies(games);
        const [id] = games;
        if (report !== null || id === undefined) return { text: report ?? "" };
        return { text: `“${file.name}” is now among your games, as ${numbered(id)}.`, opened: id };
      }),
  };
}
