/** The service worker holds one whole version. A newer one waits until the player takes it. */

import { signal } from "@preact/signals";

export const update = signal<ServiceWorker | null>(null);

export async function workOffline(): Promise<void> {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  if (!workers || !registration) return;
  const look = (): void => {
    const { waiting, active } = registration;
    update.value = active && workers.controller ? waiting : null;
    // Every tab goes over together, since the old version's files go.
    if (update.value) workers.oncontrollerchange = () => location.reload();
  };
  const watch = (): void => registration.installing?.addEventListener("statechange", look);
  registration.onupdatefound = watch;
  watch();
  look();
  // On a home screen, the page may stay open for months.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}
