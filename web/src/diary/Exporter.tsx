import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type GameApi, messageOf } from "../api";
import { download } from "../format";
import type { DiaryEdition, DiaryFormat } from "../generated";

type Props = { api: GameApi; edition: DiaryEdition; title: string };

/** Sends what is on the page out of the program. */
export function Exporter({ api, edition, title }: Props): JSX.Element {
  const [status, setStatus] = useState({ isBusy: false, text: "" });

  async function copy(made: Promise<Blob>): Promise<string> {
    const html = made.then((blob) => new Blob([blob], { type: "text/html" }));
    const plain = made.then(async (blob) => {
      const words = new DOMParser().parseFromString(await blob.text(), "text/html").body
        .textContent;
      return new Blob([words ?? ""], { type: "text/plain" });
    });
    try {
      await navigator.clipboard.write([
        new ClipboardItem({ "text/html": html, "text/plain": plain }),
      ]);
      return "It is copied. Paste it into your blog.";
    } catch {
      download(`${title}.html`, new Blob(['<meta charset="utf-8">', await made]));
      return "This browser would not copy it, so it is saved as a file. Open that, and copy from there.";
    }
  }
  async function send(format: DiaryFormat): Promise<void> {
    setStatus({ isBusy: true, text: "Drawing the maps…" });
    const made = api.exportDiary({ format, edition });
    try {
      if (format === "blog") return setStatus({ isBusy: false, text: await copy(made) });
      download(`${title}.${format === "html" ? "html" : "zip"}`, await made);
      setStatus({ isBusy: false, text: "It is with your downloads." });
    } catch (failure) {
      setStatus({ isBusy: false, text: messageOf(failure) });
    }
  }
  const button = (format: DiaryFormat, label: string): JSX.Element => (
    <button
      type="button"
      class={format === "blog" ? "button primary" : "button"}
      disabled={status.isBusy}
      onClick={() => send(format)}
    >
      {label}
    </button>
  );
  return (
    <>
      {button("blog", "Copy for a blog")}
      {button("html", "Save as a web page")}
      {button("markdown", "Save as Markdown")}
      <p class="aside" role="status">
        {status.text}
      </p>
    </>
  );
}
