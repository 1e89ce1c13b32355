import type { ComponentChildren, JSX } from "preact";
import { host } from "../host";
import icon from "../icon.svg";

/** The bar across the top. A game puts its own controls in place of the links. */
export function Masthead({ children }: { children?: ComponentChildren }): JSX.Element {
  const link = (path: string, text: string): JSX.Element => (
    <a href={host.link(path)} aria-current={host.path() === path ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <header class="masthead">
      <a class="brand" href={host.link("/")} aria-label="Sabretache home">
        <img src={icon} alt="" width="30" height="30" />
        <span>Sabretache</span>
      </a>
      {children ?? (
        <nav aria-label="Pages">
          {link("/", "Games")}
          {link("/calculator", "Off-table calculator")}
          {link("/calculator/battle", "Battle odds")}
          {link("/rules", "House rules")}
          {link("/lab", "The lab")}
          {link("/manual", "Manual")}
        </nav>
      )}
    </header>
  );
}
