/** What the page and its workers say to each other. */

export type Question = { number: number; address: string; body?: Blob | string };

export type Answer = {
  number: number;
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
};

export type News =
  /** The share of the engine that has arrived. */
  | { is: "loading"; share: number }
  | { is: "ready" }
  /** The share that is done of the request in hand, where that can be told. */
  | { is: "working"; share: number }
  | { is: "failed"; why: string }
  /** After one that leaves it `isSpent`, the worker's memory is not what is stored, and it must go. */
  | { is: "answer"; answer: Answer; isSpent: boolean };

export function refusal(number: number, status: number, error: string): Answer {
  return { number, status, headers: {}, body: JSON.stringify({ error }) };
}
