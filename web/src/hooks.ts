import { useEffect, useState } from "preact/hooks";
import { isLost, messageOf, RETRY_MILLISECONDS } from "./api";
import { host } from "./host";

export type Loaded<T> = { value?: T; error?: string };

/** Fetches something when the page opens, and again when an input changes. The old stays until then. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[] = []): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let isWanted = true;
    async function ask(): Promise<void> {
      try {
        const value = await load();
        if (isWanted) setLoaded({ value });
      } catch (error) {
        if (isWanted) setLoaded((before) => ({ ...before, error: messageOf(error) }));
        if (isLost(error)) setTimeout(() => isWanted && ask(), RETRY_MILLISECONDS);
      }
    }
    ask();
    return () => {
      isWanted = false;
    };
  }, inputs);
  return loaded;
}

/** What to show a picture by, given its request's address. There may be nothing at first. */
export function usePicture(address: string | undefined): string | undefined {
  const [fetched, setFetched] = useState<string>();
  useEffect(() => {
    const wanted = new AbortController();
    if (address) host.picture?.(address, wanted.signal).then(setFetched, () => undefined);
    return () => wanted.abort();
  }, [address]);
  return host.picture ? fetched : address;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Sabretache` : "Sabretache";
  }, [title]);
}

export function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash;
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(matchMedia(query).matches);
  useEffect(() => {
    const [media, listening] = [matchMedia(query), new AbortController()];
    media.addEventListener("change", () => setMatches(media.matches), listening);
    return () => listening.abort();
  }, [query]);
  return matches;
}

/** The box for dice takes the focus by itself, so while it is empty nobody is typing there. */
const TYPING = "textarea, input:not([type=checkbox], [type=radio], .own-dice :placeholder-shown)";

/** Ctrl+Z and Ctrl+Y, except in a field, which has its own. */
export function useUndoKeys(step: (way: "undo" | "redo") => unknown): void {
  useEffect(() => {
    function shortcut(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const typing = event.target instanceof Element && event.target.matches(TYPING);
      if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      step(key === "y" || event.shiftKey ? "redo" : "undo");
    }
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [step]);
}
