import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { inSentence } from "../format";
import type { HomePage, Offer, Opponent } from "../generated";
import { designAddress, gameAddress, useDeparture } from "../navigation";
import { OpponentFields } from "../parts/OpponentFields";
import { Picture } from "../parts/Picture";
import { KeptForm } from "../typing/KeptForm";

const REMEMBERED = "opponent";

/** The opponent for the next new game, which this browser remembers. */
const opponent = signal<Opponent>({ level: "general", temperament: "steady", ...remembered() });

function remembered(): Partial<Opponent> {
  try {
    return JSON.parse(localStorage.getItem(REMEMBERED) ?? "{}");
  } catch {
    return {};
  }
}

export function Against({ note }: { note: string }): JSX.Element {
  function choose(chosen: Opponent): void {
    opponent.value = chosen;
    localStorage.setItem(REMEMBERED, JSON.stringify(chosen));
  }
  return (
    <div class="against">
      <OpponentFields opponent={opponent.value} onChange={choose} />
      <p class="aside">{note}</p>
    </div>
  );
}

type Props = {
  offer: Omit<Offer, "sides" | "opposed">;
  isCampaign?: boolean;
  /** Whether it is one of the player's designs, which he has before him already. */
  isOwn?: boolean;
  children?: ComponentChildren;
};

/** Something to play, and the form that starts it. */
export function Start({ offer, isCampaign, isOwn = false, children }: Props): JSX.Element {
  const { isBusy, error, go } = useDeparture();

  async function start(form: FormData): Promise<string> {
    const mine = form.get("side") ?? "first";
    const { id } = await api.start({
      subject: String(form.get("size") ?? offer.id),
      is_own: isOwn,
      seed: String(form.get("seed")),
      own_dice: form.has("own"),
      fitted: form.has("fitted"),
      names: { first: String(form.get("first") ?? ""), second: String(form.get("second") ?? "") },
      computer: { first: mine === "second", second: mine === "first" },
      opponent: opponent.value,
    });
    return gameAddress(id);
  }

  return (
    <KeptForm
      name={`${isOwn ? designAddress(offer.id) : offer.id} start`}
      class="offer"
      label={offer.title}
      onSubmit={(form) => go(() => start(form))}
    >
      {!isOwn && (
        <>
          <div class="vignette">
            <Picture address={api.builtinMapLink(offer.id)} alt="" />
          </div>
          <h3>{offer.title}</h3>
          <p class="summary">{offer.summary}</p>
          <p class="aside">{offer.facts}</p>
        </>
      )}
      <div class="start">
        {children}
        <button type="submit" class="button primary" disabled={isBusy}>
          Take command
        </button>
        {isCampaign && <span class="break" />}
        <label>
          <input type="checkbox" name="own" /> I roll my own dice
        </label>
        {isCampaign && (
          <label title="Off-table fights use tables fitted to fought battles, in place of the printed ones">
            <input type="checkbox" name="fitted" /> Fitted tables
          </label>
        )}
        <label title="The same seed and the same orders give the same game">
          Seed <input name="seed" inputMode="numeric" placeholder="any" size={7} />
        </label>
      </div>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </KeptForm>
  );
}

/** For a campaign in which both sides march. */
export function Sides({ sides }: { sides: Offer["sides"] }): JSX.Element {
  const [isShared, setShared] = useState(false);
  return (
    <>
      <select
        name="side"
        aria-label="Your side"
        onInput={({ currentTarget }) => setShared(currentTarget.value === "both")}
      >
        <option value="first">{sides.first}, against the computer</option>
        <option value="second">{sides.second}, against the computer</option>
        <option value="both">Two players at this computer</option>
      </select>
      {isShared &&
        (["first", "second"] as const).map((side) => (
          <label key={side} class="field">
            Who has {inSentence(sides[side])}? <input name={side} maxLength={40} size={12} />
          </label>
        ))}
    </>
  );
}

export function BattleSides({ sides }: { sides: Offer["sides"] }): JSX.Element {
  return (
    <select name="side" aria-label="Your side">
      <option value="first">{sides.first}</option>
      <option value="second">{sides.second}</option>
      <option value="both">Both sides</option>
    </select>
  );
}

export function Battles({ home }: { home: HomePage }): JSX.Element {
  const quick = {
    id: home.quick[0]?.[0] ?? "",
    title: "A quick battle",
    summary: "Fresh ground and two armies, every time.",
    facts: "",
  };
  return (
    <div class="offers battles">
      {home.battles.map((offer) => (
        <Start key={offer.id} offer={offer}>
          <BattleSides sides={offer.sides} />
        </Start>
      ))}
      <Start offer={quick}>
        <select name="size" aria-label="Size">
          {home.quick.map(([id, units]) => (
            <option key={id} value={id}>{`${units} units a side`}</option>
          ))}
        </select>
        <BattleSides sides={{ first: "The Allies", second: "The French" }} />
      </Start>
    </div>
  );
}
