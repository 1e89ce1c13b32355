import { useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { messageOf } from "./api";
import { host } from "./host";

/** The addresses that are pages. Any other link, such as a download, is left to the browser. */
export const PAGES = /^\/(?!private\/|static\/)/;

let route: (address: string, replace?: boolean) => void = (address) => location.assign(address);

/** Lets `navigate` use the router, from outside any component. */
export function useNavigation(): void {
  route = useLocation().route;
}

export function navigate(address: string, { replace = false } = {}): void {
  route(address, replace);
}

/** The address of the page that is open. */
export function here(): string {
  return host.link(host.path());
}

/** The page of a game, or one beneath it. */
export function gameAddress(id: string, ...parts: (string | number)[]): string {
  return host.link(["/games", encodeURIComponent(id), ...parts].join("/"));
}

export function designAddress(id: string): string {
  return host.link(`/designs/${encodeURIComponent(id)}`);
}

/** With its tables made from the rules of a game. */
export function manualAddress(game: string): string {
  return host.link(`/manual?game=${encodeURIComponent(game)}`);
}

export type Departure = {
  isBusy: boolean;
  error: string;
  /** `make` gives the address to go to. Says whether it went. */
  go: (make: () => Promise<string>) => Promise<boolean>;
};

/** For a button that makes a game or a design and goes to it. However often it is pressed, it makes one. */
export function useDeparture(): Departure {
  const [status, setStatus] = useState({ isBusy: false, error: "" });
  const hasBegun = useRef(false);
  async function go(make: () => Promise<string>): Promise<boolean> {
    if (hasBegun.current) return false;
    hasBegun.current = true;
    setStatus({ isBusy: true, error: "" });
    try {
      navigate(await make());
    } catch (failure) {
      hasBegun.current = false;
      setStatus({ isBusy: false, error: messageOf(failure) });
    }
    return hasBegun.current;
  }
  return { ...status, go };
}
