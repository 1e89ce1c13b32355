import type { JSX } from "preact";
import { host } from "../host";
import { Masthead } from "./Masthead";

/** A page that could not be shown, and why. */
export function Trouble({ message }: { message: string }): JSX.Element {
  return (
    <>
      <Masthead />
      <main class="page trouble">
        <h1>That cannot be opened</h1>
        <p role="alert">{message}</p>
        <a class="button primary" href={host.link("/")}>
          Back to the home page
        </a>
      </main>
    </>
  );
}

export function NoSuchPage(): JSX.Element {
  return <Trouble message="There is no such page." />;
}
