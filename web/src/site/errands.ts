/**
 * The lab's work, for `src/hosts/browser.rs`. It has a worker of its own, so that play goes on.
 *
 * A busy worker gets no messages, and shared memory needs headers that a static host does not send.
 * So it is stopped by revoking an address, which it looks at between games.
 */

import type { Program } from "#engine";
import type { News } from "./messages";

export type Errand = { errand: string; engine: WebAssembly.Module; whileWanted: string };
type Report = { played: number } | { results: string | undefined };

const REPORT_MILLISECONDS = 200;

let sender: { program: Program; engine: WebAssembly.Module };
let runner: { whileWanted: string; reported: number };

export function sendFor(program: Program, engine: WebAssembly.Module): void {
  sender = { program, engine };
}

export function send(errand: string): void {
  const { program, engine } = sender;
  const [worker, whileWanted] = [new Worker(LAB_WORKER), URL.createObjectURL(new Blob(["go on"]))];
  function finish(results?: string): void {
    worker.terminate();
    URL.revokeObjectURL(whileWanted);
    program.finish(results);
  }
  worker.onerror = (event) => {
    event.preventDefault();
    finish();
  };
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    if ("results" in data) finish(data.results);
    else if (!program.hear(data.played)) URL.revokeObjectURL(whileWanted);
  };
  worker.postMessage({ errand, engine, whileWanted } satisfies Errand);
}

let latest = 0;

/** In the lab's worker. */
export function run(whileWanted: string, work: () => string | undefined): void {
  runner = { whileWanted, reported: 0 };
  let results: string | undefined;
  try {
    results = work();
  } finally {
    postMessage({ played: latest } satisfies Report);
    postMessage({ results } satisfies Report);
  }
}

/** Says whether to go on. */
export function report(played: number): boolean {
  latest = played;
  if (Date.now() < runner.reported + REPORT_MILLISECONDS) return true;
  runner.reported = Date.now();
  postMessage({ played } satisfies Report);
  try {
    const look = new XMLHttpRequest();
    look.open("GET", runner.whileWanted, false);
    look.send();
    return look.status === 200;
  } catch {
    return false;
  }
}

/** For the request in hand, which is no errand. */
export function advance(done: number, of: number): void {
  postMessage({ is: "working", share: done / of } satisfies News);
}
