import type { VNode } from "preact";
import type { Player } from "#proto/player";
import { link } from "../route";
import { t } from "../words";
import { playerName } from "../words/names";
import { Icon } from "./Icon";

interface Props {
  player: Player | undefined;
}

/** A program's mark is a picture, which no name can imitate. It comes first, to survive a cut. */
export function PlayerName({ player }: Props): VNode {
  return (
    <bdi>
      {player?.bot && (
        <span class="bot-mark" role="img" aria-label={t.names.bot} title={t.names.bot}>
          <Icon name="bot" />
        </span>
      )}
      {playerName(player)}
    </bdi>
  );
}

/** The name, as a link to the profile if the player has one. */
export function PlayerLink({ player }: Props): VNode {
  const hasProfile = player && !/^(bot|deleted):/.test(player.id);
  return hasProfile ? (
    <a class="name" href={link("player", player.id)}>
      <PlayerName player={player} />
    </a>
  ) : (
    <span class="name">
      <PlayerName player={player} />
    </span>
  );
}
