import { gameApi } from "../api";
import { daysAgo } from "../format";
import type { FolderItem, SavedDesign, SavedGame } from "../generated";
import { host } from "../host";
import { designAddress, gameAddress } from "../navigation";

/** A game or a design, as the home page lists it. */
export type Listed = {
  item: FolderItem;
  title: string;
  kind: string;
  text: string;
  when: string;
  lastCopy?: string;
  /** Without one, it is damaged. */
  link: { href: string; label: string; isPrimary: boolean } | null;
  /** Where a copy of its file is to be had. */
  copy?: string;
};

/** What tells a game from others of its title. */
export function numbered(id: string): string {
  const number = id.match(/-(\d+)$/)?.[1];
  return number ? `game ${number}` : id;
}

export function listedGame(game: SavedGame): Listed {
  const { id, title, standing, opens, finished, played } = game;
  const href = gameAddress(id);
  return {
    item: { game: id },
    title,
    kind: opens ? numbered(id) : "",
    text: standing,
    when: `Played ${daysAgo(played)}`,
    lastCopy: host.safekeeping?.lastCopy(game),
    link: opens ? { href, label: finished ? "Look back" : "Continue", isPrimary: !finished } : null,
    copy: opens ? gameApi(id).downloadLink : undefined,
  };
}

export function listedDesign({ id, title, trouble, is_battle, changed }: SavedDesign): Listed {
  const href = designAddress(id);
  return {
    item: { design: id },
    title,
    kind: trouble ? "" : is_battle ? "a battle" : "a campaign",
    text: trouble ?? "",
    when: `Changed ${daysAgo(changed)}`,
    link: trouble ? null : { href, label: "Edit or play", isPrimary: false },
  };
}
