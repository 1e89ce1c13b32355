import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api } from "../api";
import { useLoaded, useTitle } from "../hooks";
import { gameAddress } from "../navigation";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";

export function Manual(): JSX.Element {
  const { game } = useLocation().query;
  const { value: chapters, error } = useLoaded(() => api.manual(game), [game]);
  useTitle("Manual");
  // The section that the address names was not there when the browser looked for it.
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), [chapters]);
  if (error) return <Trouble message={error} />;
  return (
    <>
      <Masthead />
      <div class="page manual">
        <nav aria-label="Contents">
          {game && (
            <a class="button" href={gameAddress(game)}>
              Back to the game
            </a>
          )}
          {chapters?.map(({ headings }) => (
            <ul key={headings[0]?.id}>
              {headings.map(({ id, text }) => (
                <li key={id}>
                  <a href={`#${id}`}>{text}</a>
                </li>
              ))}
            </ul>
          ))}
        </nav>
        <main>
          {game && <p class="aside">The tables show the rules in force in your game.</p>}
          {chapters?.map(({ headings, html }) => (
            // The server has escaped whatever users wrote.
            <article key={headings[0]?.id} dangerouslySetInnerHTML={{ __html: html }} />
          ))}
        </main>
      </div>
    </>
  );
}
