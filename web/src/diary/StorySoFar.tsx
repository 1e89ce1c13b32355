import { X } from "lucide-preact";
import type { JSX } from "preact";
import { daysAgo } from "../format";
import { useLoaded } from "../hooks";
import type { Session } from "../session";

/** For a player who comes back to a game. It lies over the diary until he closes it or makes a move. */
export function StorySoFar({ session }: { session: Session }): JSX.Element | null {
  const { value: welcome } = useLoaded(() => session.api.recap());
  if (!welcome) return null;

  const { standing, lately, troubles, last_note, decision } = welcome.recap;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="story-so-far" aria-label="The story so far" tabIndex={0}>
      <button type="button" class="close" aria-label="Close" onClick={() => session.closeStory()}>
        <X />
      </button>
      <h2>The story so far</h2>
      <p class="aside">You last played {daysAgo(welcome.played)}.</p>
      <p>
        <b>{standing}</b>
      </p>
      {last_note && <blockquote>{last_note}</blockquote>}
      {lately.map(([date, told], place) => (
        <p key={place}>
          {date !== lately[place - 1]?.[0] && <span class="date">{date}.</span>} {told}
        </p>
      ))}
      {troubles.length > 0 && (
        <ul>
          {troubles.map((trouble) => (
            <li key={trouble}>{trouble}</li>
          ))}
        </ul>
      )}
      <p class="due">{decision}</p>
    </section>
  );
}
