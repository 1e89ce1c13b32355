import type { JSX } from "preact";
import { usePicture } from "../hooks";

/** One that the program has, by its request's address. */
export function Picture({ address, alt }: { address: string; alt: string }): JSX.Element | null {
  const source = usePicture(address);
  return source ? <img src={source} alt={alt} loading="lazy" /> : null;
}
