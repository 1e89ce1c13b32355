import type { ComponentChildren, JSX } from "preact";
import type { Action } from "../generated";
import type { Session } from "../session";

/** What a ruling's fields hold, by name. */
export type Read = { text: (name: string) => string; number: (name: string) => number };

type Props = {
  session: Session;
  title: string;
  verb: string;
  action: (read: Read, reason: string) => Action;
  children?: ComponentChildren;
};

/** One thing that the umpire can do, folded away until it is wanted. */
export function Ruling({ session, title, verb, action, children }: Props): JSX.Element {
  async function rule(form: HTMLFormElement): Promise<void> {
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(name) ?? "");
    if (await session.act(action({ text, number: (name) => Number(text(name)) }, text("reason")))) {
      for (const input of form.querySelectorAll("input")) input.value = input.defaultValue;
      form.closest("details")?.removeAttribute("open");
    }
  }
  return (
    <details class="ruling" name="ruling">
      <summary>{title}</summary>
      <form
        aria-label={title}
        onSubmit={(event) => {
          event.preventDefault();
          rule(event.currentTarget);
        }}
      >
        {children}
        <label class="field">
          My reason, for the diary <input name="reason" maxLength={500} autocomplete="off" />
        </label>
        <button type="submit" class="button primary">
          {verb}
        </button>
      </form>
    </details>
  );
}

export function RollAgain({ session }: { session: Session }): JSX.Element {
  return (
    <Ruling
      session={session}
      title="Roll again"
      verb="Roll again"
      action={(_, reason) => ({ roll_again: { reason } })}
    >
      <p class="aside">
        Your last order is played again on fresh dice.
        {session.seating.value?.in_battle &&
          " The reason goes in the diary of the player who gave that order."}
      </p>
    </Ruling>
  );
}
