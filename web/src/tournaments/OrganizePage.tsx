import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { TournamentFormat } from "#proto/tournament_service";
import { type ClockName, clockOptions, CLOCKS } from "../clocks";
import { setup } from "../home/setup";
import { link } from "../route";
import { callAsPlayer, newRequestId } from "../server/call";
import { Button } from "../ui/Button";
import { Check, Choice } from "../ui/Choice";
import { Field, Problem } from "../ui/Field";
import { NameField } from "../ui/NameField";
import { useForm } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { VariantSelect } from "../ui/VariantSelect";
import { t } from "../words";
import { tournaments } from "./client";
import { FORMATS, wordsFor } from "./describe";

const FURTHEST_START_DAYS = 364;

/** So many days from now, as a field for a date and time writes it. */
function localTime(days: number): string {
  const minutes = days * 24 * 60 - new Date().getTimezoneOffset();
  return new Date(Date.now() + 60_000 * minutes).toISOString().slice(0, 16);
}

export function OrganizePage(): VNode {
  const words = t.organize;
  useTitle(t.tournaments.organize);
  const name = useSignal("");
  const variant = useSignal(setup.variant.peek());
  const format = useSignal(TournamentFormat.ROUND_ROBIN);
  const rounds = useSignal("5");
  const minutes = useSignal("60");
  const clock = useSignal<ClockName>("10+5");
  const start = useSignal("");
  const rated = useSignal(false);
  const manualRounds = useSignal(false);
  const listed = useSignal(true);
  const isSwiss = format.value === TournamentFormat.SWISS;
  const isArena = format.value === TournamentFormat.ARENA;

  const form = useForm("all", async (signal) => {
    const settings = {
      name: name.value,
      format: format.value,
      game: { variant: variant.value, timeControl: CLOCKS[clock.value], rated: rated.value },
      startTime: start.value ? timestampFromDate(new Date(start.value)) : undefined,
      rounds: isSwiss ? Number(rounds.value) : 0,
      duration: isArena ? { seconds: BigInt(60 * Number(minutes.value)) } : undefined,
      manualRounds: manualRounds.value && !isArena,
      unlisted: !listed.value,
    };
    const request = { settings, requestId: newRequestId() };
    const { tournament } = await callAsPlayer(signal, (options) =>
      tournaments.createTournament(request, options),
    );
    location.replace(link("tournament", tournament?.id ?? ""));
  });

  const formats = [...FORMATS.keys()].map((value) => ({ value, label: wordsFor(value).name }));
  const clocks = clockOptions().filter(({ value }) => CLOCKS[value]);
  return (
    <form class="card stack narrow" aria-label={t.tournaments.organize} onSubmit={form.onSubmit}>
      <h1>{t.tournaments.organize}</h1>
      <Field label={words.name} required maxLength={100} text={name} />
      <VariantSelect chosen={variant} />
      <Choice legend={words.format} options={formats} chosen={format} />
      <small>{wordsFor(format.value).about}</small>
      {isSwiss && (
        <Field label={words.rounds} type="number" required min={1} max={50} text={rounds} />
      )}
      {isArena && (
        <Field label={words.minutes} type="number" required min={1} max={43_200} text={minutes} />
      )}
      <Choice legend={t.setup.clock} options={clocks} chosen={clock} />
      <Field
        label={words.start}
        type="datetime-local"
        min={localTime(0)}
        max={localTime(FURTHEST_START_DAYS)}
        text={start}
      />
      <Check label={t.setup.rated} checked={rated} />
      {!isArena && <Check label={words.manualRounds} checked={manualRounds} />}
      <Check label={words.listed} checked={listed} />
      <NameField problem={undefined} />
      <Problem text={form.problem()} />
      <Button primary disabled={form.busy}>
        {words.create}
      </Button>
    </form>
  );
}
