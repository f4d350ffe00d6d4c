import { type Position, Side } from "#proto/board";

/** A square of the board, or for a dragged piece a point between squares. */
export interface Square {
  file: number;
  rank: number;
}

/** How a board is seen: its size, and the side that sits at the bottom. */
export interface View {
  size: number;
  a1Light?: boolean | undefined;
  bottom: Side;
}

/** A place on the screen, counted in squares from the top left. */
export interface Cell {
  column: number;
  row: number;
}

export function same(a: Square | undefined, b: Square | undefined): boolean {
  return a !== undefined && a.file === b?.file && a.rank === b.rank;
}

export function viewOf(position: Position | undefined, bottom: Side): View {
  return { size: position?.boardSize ?? 8, a1Light: position?.a1Light, bottom };
}

export function opposite(side: Side): Side {
  return side === Side.WHITE ? Side.BLACK : Side.WHITE;
}

export function cellOf({ file, rank }: Square, { size, bottom }: View): Cell {
  return bottom === Side.BLACK
    ? { column: size - file, row: rank - 1 }
    : { column: file - 1, row: size - rank };
}

export function squareAt({ column, row }: Cell, { size, bottom }: View): Square {
  return bottom === Side.BLACK
    ? { file: size - column, rank: row + 1 }
    : { file: column + 1, rank: size - row };
}

export function fileName(file: number): string {
  return String.fromCharCode("a".charCodeAt(0) + file - 1);
}

export function algebraic({ file, rank }: Square): string {
  return `${fileName(file)}${rank}`;
}
