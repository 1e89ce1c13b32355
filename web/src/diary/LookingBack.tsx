import type { JSX } from "preact";
import { here } from "../navigation";
import { Masthead } from "../parts/Masthead";
import type { Session } from "../session";

const PAGES = ["Diary", "Records", "Replay"];

/** The bar across the top of the pages that look back over a game. */
export function LookingBack({ session }: { session: Session }): JSX.Element {
  return (
    <Masthead>
      <nav aria-label="Pages">
        {PAGES.map((name) => {
          const path = session.address(name.toLowerCase());
          return (
            <a key={name} href={path} aria-current={here() === path ? "page" : undefined}>
              {name}
            </a>
          );
        })}
        <a href={session.address()}>Back to the game</a>
      </nav>
    </Masthead>
  );
}
