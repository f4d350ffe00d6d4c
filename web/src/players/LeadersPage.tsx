import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Pace } from "#proto/player";
import { setup } from "../home/setup";
import { Listed } from "../lists/Listed";
import { useListing } from "../lists/useListing";
import { players } from "../server/clients";
import { myId } from "../server/guest";
import { Check, Choice } from "../ui/Choice";
import { PlayerLink } from "../ui/PlayerName";
import { useTitle } from "../ui/useTitle";
import { VariantSelect } from "../ui/VariantSelect";
import { t } from "../words";
import { ratingName, tallyName, variantName } from "../words/names";

const PAGE_SIZE = 25;

const variant = signal(setup.variant.peek());
const pace = signal(Pace.LIVE);
const bots = signal(false);
const aroundMe = signal(false);

export function LeadersPage(): VNode {
  const words = t.leaders;
  useTitle(words.title);
  const me = myId.value;
  const board = {
    variant: variant.value,
    pace: pace.value,
    bots: bots.value,
    aroundPlayerId: aroundMe.value ? me : undefined,
  };
  const listing = useListing(
    `leaders ${JSON.stringify(board)}`,
    PAGE_SIZE,
    async (page, options) => {
      const reply = await players.listLeaders({ ...board, ...page }, options);
      return [reply.leaders, reply.nextPageToken];
    },
  );

  const paces = [Pace.LIVE, Pace.TURN_BASED].map((value) => ({
    value,
    label: t.names.paces[value],
  }));
  const kinds = [false, true].map((value) => ({
    value,
    label: value ? words.programs : words.people,
  }));
  return (
    <div class="page">
      <h1>{words.title}</h1>
      <div class="card filters">
        <VariantSelect chosen={variant} />
        <Choice legend={words.pace} options={paces} chosen={pace} />
        <Choice legend={words.players} options={kinds} chosen={bots} />
        {me && <Check label={words.aroundMe} checked={aroundMe} />}
      </div>
      <Listed title={variantName(variant.value)} empty={words.nobodyYet} listing={listing}>
        {(leaders) => (
          <table class="ranked">
            <thead>
              <tr>
                <th>{t.columns.rank}</th>
                <th>{t.columns.player}</th>
                <th>{t.columns.rating}</th>
                <th>{t.columns.tally}</th>
              </tr>
            </thead>
            <tbody>
              {leaders.map(({ player, record }) => (
                <tr key={player?.id} aria-current={player?.id === me}>
                  <td>{record?.rank}</td>
                  <td>
                    <PlayerLink player={player} />
                  </td>
                  <td>
                    <b>{record?.rating && ratingName(record.rating)}</b>
                  </td>
                  <td>{record && tallyName(record)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Listed>
    </div>
  );
}
