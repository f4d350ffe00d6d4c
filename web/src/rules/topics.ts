// What the rules pages say of each variant. Each topic has a sentence in the words, and a position
// in which the server's legal moves show what it means.

import { Variant } from "#proto/board";
import { isImpasse } from "../server/variants";

/** White is to move, on an 8×8 board whose a1 is dark. */
export const EXAMPLES = {
  step: "W:Wd4:Bb8",
  captureForward: "W:Wd4:Bc3,e5",
  captureBothWays: "W:Wd4:Bc3,e5",
  optionalCapture: "W:Wd4:Be5",
  anyCapture: "W:Wc3,h2:Bb4,b6,g3",
  mostPieces: "W:Wc3,h2:Bb4,b6,g3",
  mostKings: "W:Wd4:Bc5,Ke5",
  kingsAreSafe: "W:Wd4:Bc5,Ke5",
  italianOrder: "W:WKb4,f2:Bc5,g3",
  crowningEndsTurn: "W:Wb6:Bc7,e7",
  crowningInPassing: "W:Wb6:Bc7,f6",
  noCrowningInPassing: "W:Wb6:Bc7,e7",
  shortKing: "W:WKd4:Bb8",
  flyingKing: "W:WKb2:Be5,b8",

  pieces: "W:Wc5,Kf4:Bb8",
  rows: "W:Wc3,Kf6:Bb8",
  singleSlide: "W:Wd2:Bg5",
  doubleSlide: "W:WKe7:Bg5",
  transpose: "W:WKd6,c5:Be5,b6",
  crown: "W:Wa7,g1:Bf2,h2",
  bearOff: "W:WKb2:Bh6",
  impasse: "W:WKd6,a5:Bb6,c5,e5",
};

export type Topic = keyof typeof EXAMPLES;

const IMPASSE: Topic[] = [
  "pieces",
  "rows",
  "singleSlide",
  "doubleSlide",
  "transpose",
  "crown",
  "bearOff",
  "impasse",
];
const INTERNATIONAL: Topic[] = [
  "step",
  "captureBothWays",
  "mostPieces",
  "noCrowningInPassing",
  "flyingKing",
];

const DRAUGHTS: Partial<Record<Variant, Topic[]>> = {
  [Variant.CHECKERS]: ["step", "captureForward", "anyCapture", "crowningEndsTurn", "shortKing"],
  [Variant.CHECKERS_CASUAL]: [
    "step",
    "captureForward",
    "optionalCapture",
    "crowningEndsTurn",
    "shortKing",
  ],
  [Variant.INTERNATIONAL]: INTERNATIONAL,
  [Variant.BRAZILIAN]: INTERNATIONAL,
  [Variant.RUSSIAN]: ["step", "captureBothWays", "anyCapture", "crowningInPassing", "flyingKing"],
  [Variant.POOL]: ["step", "captureBothWays", "anyCapture", "noCrowningInPassing", "flyingKing"],
  [Variant.ITALIAN]: [
    "step",
    "captureForward",
    "kingsAreSafe",
    "mostPieces",
    "italianOrder",
    "crowningEndsTurn",
    "shortKing",
  ],
  [Variant.SPANISH]: [
    "step",
    "captureForward",
    "mostPieces",
    "mostKings",
    "crowningEndsTurn",
    "flyingKing",
  ],
};

/** None for a variant that is newer than this page. */
export function topicsOf(variant: Variant): Topic[] {
  return isImpasse(variant) ? IMPASSE : (DRAUGHTS[variant] ?? []);
}
