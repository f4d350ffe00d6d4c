import { signal } from "@preact/signals";

const SHOWN_MS = 8000;

interface Notice {
  text: string;
  isProblem?: boolean;
  /** The address of what it is about. Such a notice stays until it is followed or dismissed. */
  about?: string;
}

/** The latest news or trouble, shown at the edge of the page. */
export const notice = signal<Notice | undefined>(undefined);

export function notify(next: Notice): void {
  notice.value = next;
  if (next.about) return;
  setTimeout(() => notice.value === next && (notice.value = undefined), SHOWN_MS);
}

export function complain(text: string): void {
  notify({ text, isProblem: true });
}
