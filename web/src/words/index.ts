// Each language has one file. They have the same shape, which the type checker holds them to.

import { en, type Words } from "./en";

const LANGUAGES: Record<string, () => Promise<Words>> = {
  en: () => Promise.resolve(en),
  es: async () => (await import("./es")).es,
  pt: async () => (await import("./pt")).pt,
};

/** The words of the reader's language. They are in place before anything is drawn. */
export let t = en;

/** The browser's name for that language, with its region, for dates and numbers. */
export let locale = "en";

/** Takes the first of the browser's languages that there are words for, or else English. */
export async function loadWords(): Promise<void> {
  for (const wanted of navigator.languages) {
    const words = await LANGUAGES[wanted.toLowerCase().split("-")[0] ?? ""]?.().catch(
      () => undefined,
    );
    if (!words) continue;
    [t, locale, document.documentElement.lang] = [words, wanted, wanted];
    return;
  }
}
