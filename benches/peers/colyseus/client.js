import { Client } from "@colyseus/sdk";

/** @type {import("../load.js").Seating} */
export async function seatPlayers(address, saw) {
  const client = new Client(`ws://${address}`);
  const first = await client.create("match");
  const second = await client.joinById(first.roomId);
  return [first, second].map((room, seat) => {
    room.onMessage("moved", ({ ply }) => saw(seat, ply));
    return (from, to) => room.send("move", { from, to });
  });
}
