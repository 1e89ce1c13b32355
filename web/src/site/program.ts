/** The page's end of the worker. Only one tab at a time may have one. */

import { signal } from "@preact/signals";
import { type Answer, type News, type Question, refusal } from "./messages";

export type State =
  { is: "loading"; share: number } | { is: "ready" | "elsewhere" } | { is: "failed"; why: string };

const LOCK = "sabretache";

export const state = signal<State>({ is: "loading", share: 0 });
/** When the worker took up the request that it has in hand. */
export const busySince = signal<number | null>(null);

export const shareDone = signal<number | undefined>(undefined);

/** In the order that they will be answered. */
const waiting = new Map<number, { question: Question; settle: (answer: Answer) => void }>();
let worker: Worker | undefined;
let asked = 0;

/** Waits for any other tab to close, unless it is to `steal` the games from that one. */
export function claim(steal = false): void {
  const hold = (): Promise<never> => new Promise(begin);
  navigator.locks
    .request(LOCK, steal ? { steal } : { ifAvailable: true }, (lock) => {
      if (lock) return hold();
      state.value = { is: "elsewhere" };
      navigator.locks.request(LOCK, hold).catch(giveWay);
    })
    .catch(giveWay);
}

/** Another tab has stolen the games. Whatever this one knows of them will soon be out of date. */
function giveWay(): void {
  worker?.terminate();
  state.value = { is: "elsewhere" };
  location.reload();
}

/** A fresh worker starts from what is stored, and is asked all that the last one left. */
function begin(): void {
  worker?.terminate();
  worker = new Worker(WORKER);
  busySince.value = null;
  worker.onerror = () => {
    state.value = { is: "failed", why: "Sabretache has stopped. Load the page again." };
  };
  worker.onmessage = ({ data: news }: MessageEvent<News>) => {
    shareDone.value = news.is === "working" ? news.share : undefined;
    if (news.is === "working") return;
    if (news.is === "answer") settle(news.answer);
    else if (news.is === "failed" || state.value.is !== "ready") state.value = news;
    if (news.is === "answer" && news.isSpent) begin();
    else if (news.is !== "loading") busySince.value = waiting.size > 0 ? Date.now() : null;
  };
  for (const { question } of waiting.values()) worker.postMessage(question);
}

function settle(answer: Answer): void {
  waiting.get(answer.number)?.settle(answer);
  waiting.delete(answer.number);
}

export async function ask(address: string, body?: Blob | string): Promise<Response> {
  const question = { number: ++asked, address, body };
  busySince.value ??= Date.now();
  const answer = await new Promise<Answer>((settle) => {
    waiting.set(question.number, { question, settle });
    worker?.postMessage(question);
  });
  return new Response(answer.body, answer);
}

/** Gives up the request in hand. It may just have been committed, so the page must look again. */
export function stop(): void {
  for (const number of [...waiting.keys()].slice(0, 1))
    settle(refusal(number, 409, "That was stopped."));
  begin();
}
