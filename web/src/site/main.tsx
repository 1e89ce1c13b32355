/** The same pages as a static web site, with the program in a worker. */

import { effect } from "@preact/signals";
import { render } from "preact";
import { type Host, host } from "../host";
import { forget, lastCopy, noteCopies, remind } from "./copies";
import { follow, link, path, picture, save } from "./links";
import { ask, claim, state } from "./program";
import { askToKeep, Notice } from "./Safekeeping";
import { Shell } from "./Shell";
import { workOffline } from "./updates";

Object.assign(host, {
  fetch(address, body) {
    if (body !== undefined && /^\/private\/(games|designs|copies|imports)/.test(address))
      askToKeep();
    return ask(address, body);
  },
  save,
  picture,
  link,
  path,
  safekeeping: { Notice, lastCopy, noteCopies, forget, remind },
} satisfies Required<Host>);

addEventListener("click", follow);
addEventListener("auxclick", follow);

// A browser without these is left with the page's own word on what is needed.
if ("locks" in navigator && "WebAssembly" in window) {
  document.body.replaceChildren();
  render(<Shell />, document.body);
  claim();
  // Not before, or the engine would be fetched twice at once.
  effect(() => {
    if (state.value.is === "ready") workOffline();
  });
}
