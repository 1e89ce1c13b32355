import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { api } from "../api";
import { capitalised, count } from "../format";
import type { HomePage } from "../generated";
import { host } from "../host";
import { OpenFile } from "../parts/Fields";
import { due, hasACopy } from "./copies";

/** What the browser has said about keeping the games. */
const promise = signal<"kept" | "none" | "private">("none");

let hasAsked = false;

/** Firefox puts the question to the player, so it waits until there is something to keep. */
export async function askToKeep(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persist?.()) promise.value = "kept";
}

async function findOut(): Promise<void> {
  // Safari and Firefox refuse this in a private window. Chrome gives no sign.
  const isPrivate = await navigator.storage?.getDirectory?.().then(
    () => false,
    () => true,
  );
  if (isPrivate) promise.value = "private";
  else if (await navigator.storage?.persisted?.()) promise.value = "kept";
}

const RISKS = {
  kept: "It has promised to keep them, but clearing its website data would remove them.",
  none: "It has not promised to keep them, so download them now and then. A private window discards them when it is closed.",
  private:
    "This seems to be a private window, which will discard them when it is closed. Use an ordinary window for a campaign that you mean to keep.",
};

/** Says where the games are, and offers a backup. */
export function Notice({
  home: { games, designs },
  onOpen,
}: {
  home: HomePage;
  onOpen: (file: File) => void;
}): JSX.Element {
  useEffect(() => {
    findOut();
    // This says the same as a reminder, and of every game.
    due.value = null;
  }, []);
  const unsafe = games.filter((game) => !hasACopy(game)).length;
  const which = games.length === 1 ? "your game" : count(unsafe, "game");
  return (
    <section class="safekeeping" aria-label="Where your games are kept">
      <div>
        <p>
          <b>Your games are kept in this browser, on this device, and nowhere else.</b>{" "}
          <span class={promise.value === "private" ? "warning" : "aside"}>
            {RISKS[promise.value]}
          </span>{" "}
          <a href={host.link("/manual#on-the-web-site")}>More about this</a>
        </p>
        {unsafe > 0 && (
          <p class="warning">
            {capitalised(which)} {unsafe === 1 ? "has" : "have"} no up-to-date copy.
          </p>
        )}
      </div>
      <div class="buttons">
        {games.length + designs.length > 0 && (
          <a class={unsafe > 0 ? "button primary" : "button"} href={api.backupLink} download>
            Back up everything
          </a>
        )}
        <OpenFile label="Restore a backup" onOpen={onOpen} />
      </div>
    </section>
  );
}
