import start, { run_errand } from "#engine";
import { type Errand, run } from "./errands";

self.onmessage = async ({ data: { errand, engine, whileWanted } }: MessageEvent<Errand>) => {
  await start({ module_or_path: engine });
  run(whileWanted, () => run_errand(errand));
};
