import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Side, Variant } from "#proto/board";
import type { ReplayPdnResponse } from "#proto/rules_service";
import { callWithToken, whole } from "../server/call";
import { rules } from "../server/clients";
import { inOurWords } from "../server/refusal";
import { infoOf } from "../server/variants";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choice";
import { Problem } from "../ui/Field";
import { useForm } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { VariantSelect } from "../ui/VariantSelect";
import { t } from "../words";
import { spokenMove, variantName } from "../words/names";
import { useLine } from "./useLine";
import { Viewer } from "./Viewer";

// A little under what a server takes by default.
const LARGEST_FILE_MB = 4;
const MOST_UPLOADS = 3;

export function FilePage(): VNode {
  useTitle(t.file.title);
  const [games, setGames] = useState<ReplayPdnResponse[]>();
  return games ? (
    <Games games={games} onClose={() => setGames(undefined)} />
  ) : (
    <Chooser onRead={setGames} />
  );
}

function Chooser({ onRead }: { onRead: (games: ReplayPdnResponse[]) => void }): VNode {
  const words = t.file;
  const variant = useSignal(Variant.CHECKERS);
  const [file, setFile] = useState<File>();
  const form = useForm("all", async (signal) => {
    if (!file) return;
    if (file.size > LARGEST_FILE_MB * 1e6) throw new Error(words.tooLarge(LARGEST_FILE_MB));
    const request = { pdn: new Uint8Array(await file.arrayBuffer()), variant: variant.value };
    let uploads = 0;
    const upload = whole((options) => {
      // A call that is too large for a server or a proxy is cut off, which looks like an outage.
      if (++uploads > MOST_UPLOADS) throw new Error(words.notSent);
      return rules.replayPdn(request, options);
    });
    const games = await callWithToken(signal, upload);
    if (games.length === 0) throw new Error(words.noGames);
    onRead(games);
  });

  return (
    <form class="card stack narrow" onSubmit={form.onSubmit}>
      <h1>{words.title}</h1>
      <p class="empty">{words.about}</p>
      <label class="field">
        <span>{words.file}</span>
        <input type="file" required onChange={(event) => setFile(event.currentTarget.files?.[0])} />
      </label>
      <VariantSelect legend={words.variant} chosen={variant} />
      <Problem text={form.problem()} />
      <Button primary disabled={form.busy}>
        {t.site.open}
      </Button>
    </form>
  );
}

function Games({ games, onClose }: { games: ReplayPdnResponse[]; onClose: () => void }): VNode {
  const words = t.file;
  const [options] = useState(() =>
    games.map((game, index) => {
      const { White = "?", Black = "?", Result = "" } = game.tags;
      return { value: game, label: `${index + 1}. ${White} – ${Black} ${Result}` };
    }),
  );
  const chosen = useSignal(games[0] as ReplayPdnResponse);
  const game = chosen.value;
  const { variant, tags, fault, notes } = game;
  // A record that is at fault before its first move may have no position at all.
  const history = useLine(variant, game.startFen, game.finalFen ? game.moves : undefined);

  const [place, setPlace] = useState({ game, ply: 0 });
  const last = history.moves.length;
  const ply = place.game === game ? Math.min(place.ply, last) : 0;
  const show = (to: number): void => setPlace({ game, ply: Math.min(Math.max(to, 0), last) });

  const remarks = [
    ...(fault ? [words.atLine(fault.line, inOurWords(fault.reason, fault.message))] : []),
    ...notes.map(({ line, message }) => words.atLine(line, message)),
  ];
  const about = [tags.Event, tags.Site, tags.Date, tags.Result].filter(
    (tag) => tag && !/^[?.*]+$/.test(tag),
  );
  const nameOf = (side: Side): VNode | undefined => {
    const name = side === Side.WHITE ? tags.White : tags.Black;
    return name ? <bdi class="name">{name}</bdi> : undefined;
  };
  return (
    <Viewer
      {...{ variant, history, nameOf }}
      stepping={{ ply, last, show }}
      near={infoOf(variant)?.start?.turn ?? Side.WHITE}
    >
      <header>
        <h1>{variantName(variant)}</h1>
        <Button onClick={onClose}>{words.another}</Button>
      </header>
      <div class="card stack about-file">
        {games.length > 1 && <Select legend={words.game} options={options} chosen={chosen} />}
        {about.length > 0 && <p>{about.join(" · ")}</p>}
        {remarks.map((remark, index) => (
          <p key={index} class={fault && index === 0 ? "problem" : "empty"}>
            {remark}
          </p>
        ))}
      </div>
      <p class="unseen" role="status">
        {spokenMove(history, ply)}
      </p>
    </Viewer>
  );
}
