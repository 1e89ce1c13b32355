import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { BattlePage } from "../battle/BattlePage";
import { CampaignPage } from "../campaign/CampaignPage";
import type { GamePage } from "../generated";
import { useLoaded, useTitle } from "../hooks";
import { host } from "../host";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../session";

/** A game: its campaign map, or the battle in hand. */
export function Game({ session }: { session: Session }): JSX.Element {
  const page = session.page.value;
  useTitle(page?.name);
  usePauses(session, page);
  if (!page) return <Masthead />;
  return <Scene key={`${page.view.kind} ${page.view.state.title}`} session={session} page={page} />;
}

/** Tells the host when a decision has ended a fight, or the game. */
function usePauses(session: Session, page: GamePage | null): void {
  const before = useRef(page?.view.kind);
  useEffect(() => {
    const wasInBattle = before.current === "battle";
    before.current = page?.view.kind;
    if (!page || session.played.value !== page.revision) return;
    const { view } = page;
    const hasFought =
      view.kind === "campaign" &&
      (wasInBattle || view.log.some((turn) => turn.lines.some((line) => line.fresh && line.fight)));
    if (hasFought || view.finished) host.safekeeping?.remind(session.id, view.finished);
  }, [page?.revision]);
}

function Scene({ session, page }: { session: Session; page: GamePage }): JSX.Element {
  const { value: ground, error } = useLoaded(() => session.api.map());
  const { view } = page;
  if (error) return <Trouble message={error} />;
  if (!ground) return <Masthead />;
  if (view.kind === "battle")
    return <BattlePage session={session} page={{ ...page, view }} ground={ground} />;
  return <CampaignPage session={session} page={{ ...page, view }} ground={ground} />;
}
