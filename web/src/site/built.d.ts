/** What `build/site.mjs` supplies: the addresses of the site's other files. */
declare const ENGINE: { address: string; bytes: number };
declare const WORKER: string;
declare const LAB_WORKER: string;

/** `src/hosts/browser.rs`, as wasm-bindgen makes it. */
declare module "#engine" {
  export default function start(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function run_errand(errand: string): string | undefined;

  export class Program {
    answer(
      address: string,
      body?: Uint8Array,
    ): {
      status: number;
      content_type?: string;
      disposition?: string;
      body: Uint8Array<ArrayBuffer>;
      free(): void;
    };
    hear(played: number): boolean;
    finish(results?: string): void;
  }
}
