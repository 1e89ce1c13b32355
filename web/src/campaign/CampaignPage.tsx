import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { colours } from "../colours";
import type { FightReport } from "../generated";
import { useMedia } from "../hooks";
import { navigate } from "../navigation";
import { Dialog } from "../parts/Dialog";
import { Fight } from "../parts/Fight";
import { Masthead } from "../parts/Masthead";
import { Thinking } from "../parts/Thinking";
import type { Page, Session } from "../session";
import { Briefing } from "./Briefing";
import { CampaignMap } from "./CampaignMap";
import { Heading } from "./Heading";
import { Sidebar } from "./Sidebar";

type Props = { session: Session; page: Page<"campaign">; ground: string };

export function CampaignPage({ session, page, ground }: Props): JSX.Element {
  const { state, log } = page.view;
  const [briefing, setBriefing] = useState(() => {
    const key = `briefed ${session.id} ${state.side}`;
    const isDue =
      page.revision === 0 ||
      (page.view.players.rivals && state.turn === 1 && !sessionStorage.getItem(key));
    sessionStorage.setItem(key, "yes");
    return isDue;
  });
  const isShallow = useMedia("(min-width: 1001px) and (max-height: 820px)");
  const [fight, setFight] = useState<FightReport | null>(null);

  useEffect(() => {
    const lines = session.played.value === page.revision ? log.flatMap((turn) => turn.lines) : [];
    setFight(lines.find((line) => line.fresh && line.fight)?.fight ?? null);
  }, [page.revision]);

  // Choosing the table leads to it. Coming back to the map while it waits does not.
  const wasOnTheTable = useRef(page.view.on_the_table);
  useEffect(() => {
    const isChosen =
      page.view.on_the_table && !wasOnTheTable.current && session.played.value === page.revision;
    wasOnTheTable.current = page.view.on_the_table;
    if (isChosen) navigate(session.address("table"));
  }, [page.revision]);

  return (
    <div
      class={isShallow ? "game beside" : "game"}
      style={colours(state.sides)}
      data-revision={page.revision}
      aria-busy={session.busy.value}
    >
      <Masthead>
        <Heading session={session} page={page} />
      </Masthead>
      <main>
        <CampaignMap session={session} page={page} ground={ground} />
        <Thinking />
      </main>
      <Sidebar session={session} page={page} onFight={setFight} />
      {briefing && (
        <Dialog label="Briefing" close="To the map" onClose={() => setBriefing(false)}>
          <Briefing state={state} />
        </Dialog>
      )}
      {fight && (
        <Dialog label={fight.title} close="Back to the map" onClose={() => setFight(null)}>
          <Fight report={fight} manual={session.manual} />
        </Dialog>
      )}
    </div>
  );
}
