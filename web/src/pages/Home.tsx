import type { JSX } from "preact";
import { api } from "../api";
import { saveAllDesigns } from "../editor/draft";
import { useLoaded, useTitle } from "../hooks";
import { host } from "../host";
import { OpenFile } from "../parts/Fields";
import { Masthead } from "../parts/Masthead";
import { Trouble } from "../parts/Trouble";
import { useBin } from "./bin";
import { Deleted, FolderItems } from "./FolderItems";
import { listedDesign, listedGame } from "./listed";
import { Against, Battles, Sides, Start } from "./Offers";
import { Workshop } from "./Workshop";

export function Home(): JSX.Element {
  const bin = useBin();
  const { value: home, error } = useLoaded(() => saveAllDesigns().then(api.home), [bin.changes]);
  useTitle(undefined);
  if (error) return <Trouble message={error} />;
  const openAGame = <OpenFile label="Open a game" onOpen={bin.open} />;
  const Notice = host.safekeeping?.Notice;
  const notice = home && Notice && <Notice home={home} onOpen={bin.open} />;
  return (
    <>
      <Masthead />
      <main class="page home">
        <header class="frontispiece">
          <h1>Sabretache</h1>
          <p>You give the orders. The dice find the enemy, and the ledger keeps itself.</p>
        </header>
        {home?.tablet && (
          <section class="card tablet" aria-label="For a tablet">
            {/* The server drew it. */}
            <div
              role="img"
              aria-label="A QR code"
              dangerouslySetInnerHTML={{ __html: home.tablet.code }}
            />
            <div>
              <h2>Play on a tablet</h2>
              <p>Scan this with a tablet on the same network, or go to {home.tablet.address}</p>
            </div>
          </section>
        )}
        {home && home.games.length > 0 && (
          <section>
            <div class="heading">
              <h2>Your games</h2>
              {openAGame}
            </div>
            <FolderItems list={home.games.map(listedGame)} bin={bin} />
          </section>
        )}
        {notice}
        <section>
          <div class="heading">
            <h2>Begin a campaign</h2>
            {home?.games.length === 0 && openAGame}
          </div>
          <div class="offers campaigns">
            {home?.campaigns.map((offer) => (
              <Start key={offer.id} offer={offer} isCampaign>
                {offer.opposed && <Sides sides={offer.sides} />}
              </Start>
            ))}
          </div>
        </section>
        <section>
          <h2>Fight a battle</h2>
          <Against note="For campaigns too. You can change him at any time." />
          {home && <Battles home={home} />}
        </section>
        <section>
          <h2>Make your own</h2>
          {home && (
            <Workshop home={home}>
              <FolderItems list={home.designs.map(listedDesign)} bin={bin} />
            </Workshop>
          )}
        </section>
        {home && <Deleted home={home} bin={bin} />}
        {home && !Notice && (
          <footer>
            Every decision is saved as you make it. Each game is one file in <b>{home.folder}</b>.{" "}
            <a href={api.backupLink} download>
              Back up everything
            </a>
            , and use “Open a game” to bring it back.
          </footer>
        )}
      </main>
    </>
  );
}
