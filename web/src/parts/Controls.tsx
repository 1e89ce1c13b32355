import { BookOpen, Dices, Redo2, Scale, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { GamePage } from "../generated";
import { useUndoKeys } from "../hooks";
import type { Session } from "../session";

type Props = {
  session: Session;
  page: GamePage;
  /** While an order is half given, Undo takes back only that. */
  cancel?: () => void;
  children?: ComponentChildren;
};

/** Undo, redo, whose dice, and the manual. */
export function Controls({ session, page, cancel, children }: Props): JSX.Element {
  const undo = cancel ?? (() => session.step("undo"));
  useUndoKeys((way) => (way === "undo" ? undo() : session.step(way)));
  const own = page.view.own_dice;
  const isWaiting = page.view.kind === "campaign" && !!page.view.players.waiting;
  return (
    <div class="controls">
      {children}
      <button type="button" disabled={!page.can_undo && !cancel} onClick={undo}>
        <Undo2 /> <span>Undo</span>
      </button>
      <button type="button" disabled={!page.can_redo} onClick={() => session.step("redo")}>
        <Redo2 /> <span>Redo</span>
      </button>
      <button
        type="button"
        aria-pressed={own}
        disabled={isWaiting}
        onClick={() => session.act({ own_dice: !own })}
      >
        <Dices /> <span>My own dice</span>
      </button>
      <a href={session.address("rules")}>
        <Scale /> <span>Rules</span>
      </a>
      <a href={session.manual}>
        <BookOpen /> <span>Manual</span>
      </a>
    </div>
  );
}
