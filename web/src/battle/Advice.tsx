import { Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../api";
import type { Hint } from "../generated";
import type { Session } from "../session";

type Props = { session: Session; hint: Hint | undefined; onHint: (hint: Hint) => void };

/** What the computer would do in the player's place, if he asks. */
export function Advice({ session, hint, onHint }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);

  function ask(): void {
    setAsking(true);
    session.api
      .hint()
      .then(onHint, (failure) => {
        session.notice.value = messageOf(failure);
      })
      .finally(() => setAsking(false));
  }

  return hint ? (
    <p class="advice" role="status">
      <Lightbulb /> <span>{hint.text}</span>
      <button type="button" class="button" onClick={() => session.act({ command: hint.command })}>
        Do that
      </button>
    </p>
  ) : (
    <button type="button" class="choice lesser" disabled={asking} onClick={ask}>
      <Lightbulb /> {asking ? "Thinking…" : "Give me a hint"}
    </button>
  );
}
