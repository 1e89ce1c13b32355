import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Findings } from "../lab/Findings";
import { Runner } from "../lab/Runner";
import { useLab } from "../lab/useLab";
import type { Table } from "../rules/changes";
import type { DesignDraft } from "./draft";

const GAMES = { campaign: 300, battle: 2000 };

/** Has the computer play the design, under the house rules that a game of it would have. */
export function Fairness({ draft, house }: { draft: DesignDraft; house: Table }): JSX.Element {
  const lab = useLab();
  // An earlier result may be of the design as it was.
  const [isAsked, setAsked] = useState(false);
  const subject = draft.id;

  async function start(): Promise<void> {
    await draft.save();
    const games = GAMES[draft.design.value.kind];
    await lab.start({
      simulate: {
        subject,
        is_own: true,
        games,
        players: [],
        swap: false,
        fights: "off-table",
        seed: "0",
        rules: [["Your rules", house]],
      },
    });
    setAsked(true);
  }
  return (
    <>
      <section class="card experiment" aria-label="Is it fair?">
        <h2>Is it fair?</h2>
        <p>
          The computer plays it hundreds of times, and says how it went. A good player should do a
          little better.
        </p>
        <Runner lab={lab} label="Find out" onStart={start} />
      </section>
      {isAsked && lab.status?.subject === subject && lab.status.report && (
        <Findings report={lab.status.report} />
      )}
    </>
  );
}
