import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { App } from "../App";
import { gameApi } from "../api";
import icon from "../icon.svg";
import { due, whenCopied } from "./copies";
import { trouble } from "./links";
import { busySince, claim, shareDone, state, stop } from "./program";
import { update } from "./updates";

/** Before this, the page's own sign that it is busy is enough. */
const SLOW_SECONDS = 3;

/** The pages once the program is running, and until then, why not. */
export function Shell(): JSX.Element {
  const now = state.value;
  if (now.is === "ready")
    return (
      <>
        <App />
        <aside class="slips" aria-label="Notices" aria-live="polite">
          <Working />
          <Slips />
        </aside>
      </>
    );
  return (
    <main class="page trouble threshold">
      <img src={icon} alt="" width="96" height="96" />
      <h1>Sabretache</h1>
      {now.is === "loading" && <progress value={now.share} aria-label="Loading" />}
      {now.is === "failed" && <p role="alert">{now.why}</p>}
      {now.is === "elsewhere" && (
        <>
          <p role="alert">
            It is open in another tab or window. Your games can be played in only one at a time.
          </p>
          <button type="button" class="button primary" onClick={() => claim(true)}>
            Play here instead
          </button>
        </>
      )}
    </main>
  );
}

function Slip(props: {
  text: string;
  close: string;
  onClose: () => void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="slip">
      <p>{props.text}</p>
      {props.children}
      <button type="button" class="button" onClick={props.onClose}>
        {props.close}
      </button>
    </div>
  );
}

function Working(): JSX.Element | null {
  const since = busySince.value;
  const [now, setNow] = useState(0);
  useEffect(() => {
    const timer = since && setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer ?? undefined);
  }, [since]);
  const seconds = since ? Math.floor((now - since) / 1000) : 0;
  if (seconds < SLOW_SECONDS) return null;
  return (
    <Slip text="Still at work…" close="Stop" onClose={stop}>
      <progress value={shareDone.value} aria-label="How far it has got" />
    </Slip>
  );
}

function Slips(): JSX.Element {
  const [game, newer] = [due.value, update.value];
  const when = game && whenCopied(game);
  return (
    <>
      {trouble.value && (
        <Slip
          text={trouble.value}
          close="Close"
          onClose={() => {
            trouble.value = "";
          }}
        />
      )}
      {game && (
        <Slip
          text={`This game ${when ? `was last downloaded ${when}` : "is only in this browser"}. Keep a copy?`}
          close="Not now"
          onClose={() => {
            due.value = null;
          }}
        >
          <a class="button primary" href={gameApi(game).downloadLink} download>
            Download it
          </a>
        </Slip>
      )}
      {newer && (
        <Slip
          text="A new version of Sabretache is ready."
          close="Later"
          onClose={() => {
            update.value = null;
          }}
        >
          <button type="button" class="button primary" onClick={() => newer.postMessage("now")}>
            Use it now
          </button>
        </Slip>
      )}
    </>
  );
}
