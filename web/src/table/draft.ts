import { useEffect, useState } from "preact/hooks";
import { type GameApi, isLost, messageOf, RETRY_MILLISECONDS } from "../api";
import type { Answers, Preview } from "../generated";

const PAUSE_MILLISECONDS = 200;

/** `isCurrent` says whether the answers as they now stand are the ones kept and previewed. */
export type Kept = { preview?: Preview; isCurrent: boolean; trouble?: string };

/** The saving in hand. Each waits for the one before, so that the latest is the one that stays. */
let queue: Promise<unknown> = Promise.resolve();

/** Keeps a result form in the game as it is typed, and tries again for as long as it must. */
export function useDraft(api: GameApi, answers: Answers): Kept {
  const [kept, setKept] = useState<{ answers?: Answers; preview?: Preview; trouble?: string }>({});
  useEffect(() => {
    let isWanted = true;
    async function keep(): Promise<void> {
      if (!isWanted) return;
      try {
        const preview = await api.draft(answers);
        if (isWanted) setKept({ answers, preview });
      } catch (failure) {
        if (isWanted) setKept((before) => ({ ...before, trouble: messageOf(failure) }));
        if (isLost(failure)) keepAfter(RETRY_MILLISECONDS);
      }
    }
    function keepAfter(milliseconds: number): void {
      setTimeout(() => {
        queue = queue.then(keep);
      }, milliseconds);
    }
    keepAfter(PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
    };
  }, [answers]);
  return { preview: kept.preview, isCurrent: kept.answers === answers, trouble: kept.trouble };
}
