import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GamePage } from "../generated";
import { host } from "../host";
import type { Session } from "../session";
import { Notices } from "./Notices";

type Props = {
  session: Session;
  page: GamePage;
  /** In place of the game's own heading and prompt. */
  heading?: string;
  prompt?: ComponentChildren;
  ending?: boolean;
  children: ComponentChildren;
};

/** One question at a time: whose decision it is, what is asked, and the choices. */
export function Decision({ session, page, heading, prompt, ending, children }: Props): JSX.Element {
  const { view } = page;
  const bar = useRef<HTMLElement>(null);

  // The button that was pressed has gone, so the keyboard goes on to the next question.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    const typing = matchMedia("(pointer: fine)").matches && bar.current?.querySelector("input");
    (typing || bar.current?.querySelector("button"))?.focus({ preventScroll: true });
  });

  return (
    <section
      ref={bar}
      class={ending ? "decision ending" : "decision"}
      aria-label="Your decision"
      data-side={view.kind === "battle" ? view.state.deciding : view.state.side}
    >
      <div class="question" aria-live="polite">
        <h2>{heading ?? view.heading}</h2>
        <p>
          {prompt ?? view.prompt} <a href={`${session.manual}#${view.rule}`}>The rule</a>
        </p>
      </div>
      <div class="answers">
        {children}
        {view.finished && (
          <a class="button primary" href={host.link("/")}>
            Back to the home page
          </a>
        )}
      </div>
      <Notices session={session} />
    </section>
  );
}
