import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { useLoaded, useTitle } from "../hooks";
import { navigate } from "../navigation";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";
import { isSame, type Table } from "../rules/changes";
import { RulesEditor } from "../rules/RulesEditor";
import type { Session } from "../session";

/** The rules of one game from now on, or without a `session`, those for new games. */
export function HouseRules({ session }: { session?: Session }): JSX.Element {
  const { value, error } = useLoaded(() => Promise.all([api.rulebook(), session?.api.rules()]));
  const [edited, setEdited] = useState<Table>();
  const [kept, setKept] = useState<Table>();
  const [trouble, setTrouble] = useState("");
  useTitle("House rules");
  if (!value) return error ? <Trouble message={error} /> : <Masthead />;
  const [[rulebook, inForce], game] = [value, session?.page.value];
  const before = kept ?? inForce ?? rulebook.house;
  const changes = edited ?? before;

  async function apply(): Promise<void> {
    try {
      if (session) {
        // Rules hold from now on, wherever the game has got to while this page was open.
        await session.refresh();
        if (!(await session.act({ rules: changes })))
          throw new Error(session.notice.value || "Sabretache is not answering.");
        navigate(session.address());
      } else await api.keepRules(changes);
      setKept(changes);
      setTrouble("");
    } catch (failure) {
      setTrouble(messageOf(failure));
    }
  }
  return (
    <>
      <Masthead />
      <main class="page table-page">
        <header>
          <h1>House rules</h1>
          <p>
            {game ? (
              <>
                For <a href={session?.address()}>{game.view.state.title}</a>, from now on. What has
                happened already stands.
              </>
            ) : (
              "For the games that you start from now on, and the calculators. A game in progress has its own, under Rules."
            )}
          </p>
        </header>
        <RulesEditor rulebook={rulebook} changes={changes} onChange={setEdited}>
          {(isSound) => (
            <>
              {trouble && (
                <p class="error" role="alert">
                  {trouble}
                </p>
              )}
              <button
                type="button"
                class="button primary"
                disabled={!isSound || isSame(changes, before)}
                onClick={apply}
              >
                {session ? "Play by these" : kept && isSame(changes, kept) ? "Kept" : "Keep these"}
              </button>
            </>
          )}
        </RulesEditor>
      </main>
    </>
  );
}
