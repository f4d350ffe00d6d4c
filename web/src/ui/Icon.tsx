import type { VNode } from "preact";

const PATHS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  hint: "M10 21h4M9 17v-2.5a6 6 0 1 1 6 0V17z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  equal: "M5 9h14M5 15h14",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  cross: "M6 6l12 12M18 6L6 18",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  link: "M10 7H7a5 5 0 0 0 0 10h3M14 7h3a5 5 0 0 1 0 10h-3M8 12h8",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 21a7 6 0 0 1 14 0",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  graph: "M4 4v16h16M7 15l4-5 3 3 5-7",
  again: "M20 5v5h-5M19.5 10A8 8 0 1 0 20 14",
  plus: "M12 5v14M5 12h14",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v2a3 3 0 0 0 3 3M17 6h3v2a3 3 0 0 1-3 3M12 15v5M8 20h8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
