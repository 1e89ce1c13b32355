import type { JSX } from "preact";

/** It shows only while the page is busy, and the answer is slow to come. */
export function Thinking(): JSX.Element {
  return (
    <p class="thinking" aria-hidden="true">
      The generals are at their maps…
    </p>
  );
}
