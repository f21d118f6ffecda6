/** The real `serve` command under steady play, with its data on disk. */
import { ask, scratchFile, stop } from '../children.ts';
import { figure, type Sections, table } from '../page.ts';
import { quantile, repeat } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { originOf, seatPlayers, startServe } from '../served.ts';

const PLAYERS = 32;

/** Play pauses between stages, while memory is read. The first stage is the server's warming up. */
const STAGES = 5;

async function playStage(clients, spinsEach: number) {
  const [latenciesMs, errors] = [[], []];
  const startedMs = performance.now();
  const spin = async (client) => {
    const sentMs = performance.now();
    await client.spin({ id: 'me', game: 'bandit' }).catch((error) => errors.push(error));
    latenciesMs.push(performance.now() - sentMs);
  };
  await Promise.all(clients.map((client) => repeat(spinsEach, () => spin(client))));
  if (errors.length > 0) console.error(errors[0]);
  return { latenciesMs, errors: errors.length, ms: performance.now() - startedMs };
}

export async function measureServe({ servedSpins }: Scale): Promise<Sections> {
  // With --profile, the server is profiled too.
  const profiling = process.execArgv.map((flag) => flag.replace('serve.cpuprofile', 'server.cpuprofile'));
  const server = startServe(scratchFile('house'), { flags: profiling });
  try {
    const url = await originOf(server);
    const clients = await seatPlayers(url, PLAYERS);
    const stages = [];
    await repeat(STAGES, async () => {
      const played = await playStage(clients, Math.ceil(servedSpins / STAGES / PLAYERS));
      stages.push({ ...played, ...(await ask(server, {})) });
    });
    const reports = await Promise.all(clients.map((client) => client.getReport({ id: 'me' })));
    const recorded = reports.reduce((spins, { games }) => spins + games.bandit.spins, 0);
    return serveTables(stages, recorded);
  } finally {
    await stop(server);
  }
}

function serveTables(stages, recorded: number): Sections {
  const speed = ({ latenciesMs, ms }) => [
    figure(latenciesMs.length / (ms / 1000)),
    ...[0.5, 0.99].map((share) => figure(quantile(latenciesMs, share), 1)),
  ];
  const total = (field) => stages.reduce((sum, stage) => sum + stage[field], 0);
  const whole = { latenciesMs: stages.flatMap((stage) => stage.latenciesMs), ms: total('ms') };
  const sent = whole.latenciesMs.length;

  const overTime = stages.map((stage, index) => [
    figure(((index + 1) * sent) / STAGES),
    ...speed(stage),
    ...[stage.heapBytes, stage.ownBytes, stage.residentBytes].map((bytes) => figure(bytes / 2 ** 20, 1)),
  ]);
  const speedHeader = ['Spins a second', 'p50, ms', 'p99, ms'];
  return {
    serve: table(
      [`Spins from ${PLAYERS} players`, 'Recorded', 'Errors', ...speedHeader],
      [[figure(sent), figure(recorded), figure(total('errors')), ...speed(whole)]],
    ),
    'serve-detail': table(
      ['Up to spin', ...speedHeader, 'Live heap, MB', 'RSS less mapped files, MB', 'RSS, MB'],
      overTime,
    ),
  };
}
