import type { JSX } from "preact";
import { Against, BattleSides, Sides, Start } from "../pages/Offers";
import { Dialog } from "../parts/Dialog";
import type { DesignDraft } from "./draft";
import { isOpposed } from "./parts";

/** The choices that the home page gives for a built-in campaign or battle. */
export function PlayIt({
  draft,
  onClose,
}: {
  draft: DesignDraft;
  onClose: () => void;
}): JSX.Element {
  const { kind, file } = draft.design.value;
  const offer = { id: draft.id, title: file.title, summary: "", facts: "" };
  return (
    <Dialog label={`Play ${file.title}`} close="Not yet" isAsking onClose={onClose}>
      <div class="play-it">
        <h2>{file.title}</h2>
        <Against note="You can change him at any time." />
        <Start offer={offer} isOwn isCampaign={kind === "campaign"}>
          {kind === "battle" ? (
            <BattleSides sides={{ first: file.first.name, second: file.second.name }} />
          ) : (
            isOpposed(file) && (
              <Sides sides={{ first: file.player.name, second: file.opponent.name }} />
            )
          )}
        </Start>
      </div>
    </Dialog>
  );
}
