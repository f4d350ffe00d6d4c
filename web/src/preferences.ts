import { remembered } from "./remembered";

export const preferences = {
  coordinates: remembered("coordinates", true),
  /** Marks on the pieces that can move, and on the squares that they can go to. */
  moveHints: remembered("move hints", true),
  sound: remembered("sound", true),
};
