/** `serve` and `restore` beside the last release's, and the move of that release's data folder to SQLite. */
import { Agent } from 'node:http';
import { everyItem } from '../../../api/client/client.ts';
import { ask, scratchFile, stop } from '../children.ts';
import { figure, type Sections, table } from '../page.ts';
import { LAST_RELEASE } from '../release.ts';
import { median, ratios, repeat, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { catchingUpOf, originOf, seatPlayer, signIn, startServe } from '../served.ts';
import { spinner } from '../spinner.ts';
import { runProcess } from '../timed-process.ts';

const PLAYERS = 16;
const CLIS = { released: scratchFile('release/dist/cli.js'), today: 'dist/cli.js' };

/** A restore rotates each player's seed twice. */
const COMMITS_PER_RESTORED_PLAYER = 3;

const peakMbOf = async (server) => (await ask(server, {})).peakBytes / 2 ** 20;

/** Each side has a value for each round. */
function row(label: string, released: number[], today: number[], decimals = 0): string[] {
  const times = ratios(today, released);
  const medians = [released, today].map((values) => figure(median(values), decimals));
  return [label, ...medians, times.length > 1 ? withSpread(times) : figure(times[0], 2)];
}

async function playOn(server, spinsEach: number) {
  const url = await originOf(server);
  const seats = await Promise.all(Array.from({ length: PLAYERS }, (_, number) => seatPlayer(url, number)));
  const spinners = seats.map((seat) => spinner(url, seat));
  return () => async () => {
    // New connections for each round, since a server closes those that idle through the other's turn.
    const agent = new Agent({ keepAlive: true });
    await Promise.all(spinners.map((spin) => repeat(spinsEach, () => spin(agent)))).finally(() => agent.destroy());
  };
}

async function spinRows({ releasedRounds, releasedSpinsEach }: Scale): Promise<string[][]> {
  const profiling = process.execArgv.map((flag) => flag.replace('released.cpuprofile', 'server.cpuprofile'));
  const servers = [
    startServe(scratchFile('released-house'), { cli: CLIS.released }),
    startServe(scratchFile('todays-house'), { flags: profiling }),
  ];
  try {
    const [released, today] = await Promise.all(servers.map((server) => playOn(server, releasedSpinsEach)));
    const times = await timeRounds({ released, today }, { rounds: releasedRounds });
    const rates = (name) => times[name].map((ms) => (PLAYERS * releasedSpinsEach) / (ms / 1000));
    return [
      row(`Single spins a second from ${PLAYERS} players`, rates('released'), rates('today')),
      row("The server's peak RSS, MB", [await peakMbOf(servers[0])], [await peakMbOf(servers[1])]),
    ];
  } finally {
    await Promise.all(servers.map(stop));
  }
}

/** Work that left players out would look fast. A backup checks and counts the log, and a server lists the roster. */
async function checkHouse(cli: string, folder: string, { players, commits }): Promise<void> {
  const { output } = await runProcess(cli, ['backup', '--data', folder, '--out', scratchFile('check'), '--json']);
  const server = startServe(folder, { cli });
  try {
    const manager = await signIn(await originOf(server), 'mia', ['manager']);
    const listed = new Set();
    for await (const { id } of everyItem((cursor) => manager.listPlayers({ cursor }))) listed.add(id);
    if (output.players === players && output.commits === commits && listed.size === players) return;
    throw new Error(
      `${folder} should have ${players} players and ${commits} commits. It has ${output.players} and ${output.commits}, and lists ${listed.size}.`,
    );
  } finally {
    await stop(server);
  }
}

async function timeRestore(name: keyof typeof CLIS, backup: string, players: number) {
  const folder = scratchFile(`restored-${name}`);
  const run = await runProcess(CLIS[name], ['restore', backup, '--data', folder, '--json']);
  await checkHouse(CLIS[name], folder, { players, commits: COMMITS_PER_RESTORED_PLAYER * players });
  return run;
}

/** Each runs once, since the release's takes minutes. */
async function restoreRows(house: string, { manyPlayers: players }: Scale): Promise<string[][]> {
  const backup = scratchFile('released.backup');
  await runProcess(CLIS.released, ['backup', '--data', house, '--out', backup, '--json']);
  const released = await timeRestore('released', backup, players);
  const today = await timeRestore('today', backup, players);
  return [
    row(`Seconds to restore ${figure(players)} players`, [released.ms / 1000], [today.ms / 1000], 1),
    row("The restore's peak RSS, MB", [released.peakMb], [today.peakMb]),
  ];
}

/** A house that was moved over serves at once, and looks through every stream in the background. */
async function moveTable(house: string, { manyPlayers: players }: Scale): Promise<string> {
  const startedMs = performance.now();
  const secondsSoFar = () => figure((performance.now() - startedMs) / 1000, 1);
  const server = startServe(house, { stderr: 'pipe' });
  const cells = await Promise.all([originOf(server), catchingUpOf(server)].map((stage) => stage.then(secondsSoFar)))
    .then(async (seconds) => [...seconds, figure(await peakMbOf(server))])
    .finally(() => stop(server));
  await checkHouse(CLIS.today, house, { players, commits: players });
  return table(
    [`Moving a folder of \`${LAST_RELEASE}\` to SQLite`, 'Serving after, s', 'Caught up after, s', 'Peak RSS, MB'],
    [[`${figure(players)} players`, ...cells]],
  );
}

export async function measureReleased(scale: Scale): Promise<Sections> {
  const spins = await spinRows(scale);
  const house = scratchFile('released-large-house');
  await runProcess(scratchFile('release/fill-house.mjs'), [house, String(scale.manyPlayers)]);
  const beside = table(['', `\`${LAST_RELEASE}\``, 'Now', 'Times'], [...spins, ...(await restoreRows(house, scale))]);
  return { released: `${beside}\n\n${await moveTable(house, scale)}` };
}
