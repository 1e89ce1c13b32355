import { useLocation } from "preact-iso";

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

/** The page of a game, or one beneath it. */
export function gameAddress(id: string, ...parts: (string | number)[]): string {
  return ["/games", encodeURIComponent(id), ...parts].join("/");
}

export function designAddress(id: string): string {
  return `/designs/${encodeURIComponent(id)}`;
}

/** With its tables made from the rules of a game. */
export function manualAddress(game: string): string {
  return `/manual?game=${encodeURIComponent(game)}`;
}
