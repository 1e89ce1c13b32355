import type { ComponentChildren, JSX } from "preact";
import { useTitle } from "../hooks";
import { host } from "../host";
import { Masthead } from "../parts/Masthead";

const PAGES = { "/lab": "Play it many times", "/lab/tables": "Check the off-table rules" };

/** What the lab's pages have in common. */
export function Laboratory({
  about,
  children,
}: {
  about: string;
  children: ComponentChildren;
}): JSX.Element {
  useTitle("The lab");
  return (
    <>
      <Masthead />
      <main class="page table-page lab">
        <header>
          <h1>The lab</h1>
          <nav aria-label="Experiments">
            {Object.entries(PAGES).map(([path, text]) => (
              <a
                key={path}
                href={host.link(path)}
                aria-current={host.path() === path ? "page" : undefined}
              >
                {text}
              </a>
            ))}
          </nav>
          <p>{about}</p>
        </header>
        {children}
      </main>
    </>
  );
}
