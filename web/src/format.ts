import type { Side } from "./generated";

export function figure(value: number): string {
  return value.toLocaleString("en-GB");
}

export function count(how: number, noun: string): string {
  return `${figure(how)} ${noun}${how === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "today", "yesterday", "23 days ago" */
export function daysAgo(seconds: number): string {
  const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(seconds * 1000) - midnight(Date.now())) / 86_400_000);
  return new Intl.RelativeTimeFormat("en-GB", { numeric: "auto" }).format(days, "day");
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A word from a file, such as `light_cavalry`, as people write it. */
export function inWords(key: string): string {
  return capitalised(
    key
      .replace(/[-_]/g, " ")
      .replace(/\bshaken\b/, "SHAKEN")
      .replace(/\bpips\b/, "PIPs"),
  );
}

export function worded<Word extends string>(...words: Word[]): [Word, string][] {
  return words.map((word) => [word, inWords(word)]);
}

/** The type keeps iOS from adding ".txt" to the name. */
export function download(name: string, contents: BlobPart): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" })),
  });
  link.click();
  // Some browsers are still reading it when `click` returns.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function other(side: Side): Side {
  return side === "first" ? "second" : "first";
}

/** A name such as "The French", in the middle of a sentence. */
export function inSentence(name: string): string {
  return name.replace(/^The /, "the ");
}

/** An enemy's men are often known only in round figures. */
export function strength({ men, estimated }: { men: number; estimated: boolean }): string {
  return `${estimated ? "about " : ""}${figure(men)}`;
}

/** A general's rating. */
export function stars(rating: number): string {
  return "★".repeat(rating) || "☆";
}
