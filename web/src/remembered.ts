import { type Signal, signal } from "@preact/signals";

/**
 * A value that outlives a reload and that all of a browser's tabs share. By default, any stored
 * value of the fallback's type is taken.
 */
export function remembered<T>(
  name: string,
  fallback: T,
  isValid = (value: unknown): boolean => typeof value === typeof fallback,
): Signal<T> {
  const key = `crownhead.${name}`;
  const load = (): T => {
    try {
      const value: unknown = JSON.parse(localStorage.getItem(key) ?? "");
      return isValid(value) ? (value as T) : fallback;
    } catch {
      return fallback;
    }
  };

  const state = signal(load());
  let loading = true;
  state.subscribe((value) => {
    // Writing back what was just read could undo another tab's later change.
    if (loading) return;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full: the value lasts as long as the tab.
    }
  });
  loading = false;
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    loading = true;
    state.value = load();
    loading = false;
  });
  return state;
}

/** A check that a stored value has the fields of this example, with the same types. */
export function shapedLike(example: object): (value: unknown) => boolean {
  return (value) =>
    Object.entries(example).every(
      ([field, sample]) =>
        typeof (Object(value) as Record<string, unknown>)[field] === typeof sample,
    );
}

export function listOf(isItem: (value: unknown) => boolean): (value: unknown) => boolean {
  return (value) => Array.isArray(value) && value.every(isItem);
}
