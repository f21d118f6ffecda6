/** `serve` and `export` beside the first release's, which is built from this repository's history. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { buildReleasedCli, FIRST_RELEASE } from '../../compatibility/released.ts';
import { ask, scratchFile, startNode, stop } from '../children.ts';
import { storePlayers } from '../large-house.ts';
import { figure, type Sections, table } from '../page.ts';
import { median, ratios, repeat, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { originOf, seatPlayers, startServe } from '../served.ts';

const PLAYERS = 16;

async function spinRows(releasedCli: string, { releasedRounds }: Scale): Promise<string[][]> {
  const profiling = process.execArgv.map((flag) => flag.replace('released.cpuprofile', 'server.cpuprofile'));
  const servers = [
    startServe(scratchFile('first'), { cli: releasedCli }),
    startServe(scratchFile('today'), { flags: profiling }),
  ];
  try {
    const [first, today] = await Promise.all(
      servers.map(async (server) => seatPlayers(await originOf(server), PLAYERS)),
    );
    const PLAYS = { first: [first, 150], today: [today, 150], batches: [today, 40, 100] };
    const play =
      ([clients, requests, count]) =>
      () =>
      () =>
        Promise.all(clients.map((client) => repeat(requests, () => client.spin({ id: 'me', game: 'bandit', count }))));
    const contenders = Object.fromEntries(Object.entries(PLAYS).map(([name, each]) => [name, play(each)]));
    const times = await timeRounds(contenders, { rounds: releasedRounds });
    const rates = (name) => times[name].map((ms) => (PLAYERS * PLAYS[name][1] * (PLAYS[name][2] ?? 1)) / (ms / 1000));
    const row = (label, name) => [
      label,
      figure(median(rates('first'))),
      figure(median(rates(name))),
      withSpread(ratios(rates(name), rates('first'))),
    ];
    return [row(`Spins a second from ${PLAYERS} players`, 'today'), row('The same, 100 to a request', 'batches')];
  } finally {
    await Promise.all(servers.map(stop));
  }
}

/** The CPU seconds of the server and the command together. */
async function exportCpu(cli: string, folder: DataFolder, players: number): Promise<number> {
  const server = startServe(folder.path, { cli });
  try {
    const url = await originOf(server);
    const before = await ask(server, {});
    const [out, env] = [scratchFile('export.jsonl'), { CPU_FILE: scratchFile('cpu') }];
    const flags = ['--import', pathToFileURL(scratchFile('memory-probe.mjs')).href];
    await once(
      startNode(cli, ['export', '--url', url, '--out', out], { flags, env, stdout: 'ignore', stderr: 'ignore' }),
      'exit',
    );
    const commits = (await readFile(out, 'utf8')).match(/"PlayerAdded"/g).length;
    if (commits !== players) throw new Error(`The export has ${commits} of ${players} players.`);
    return ((await ask(server, {})).cpuMs - before.cpuMs + Number(await readFile(env.CPU_FILE, 'utf8'))) / 1000;
  } finally {
    await stop(server);
  }
}

export async function measureReleased(scale: Scale): Promise<Sections> {
  const released = await buildReleasedCli(FIRST_RELEASE);
  try {
    const rows = await spinRows(released.cli, scale);
    const [folder, players] = [new DataFolder(scratchFile('exported')), scale.manyPlayers];
    await storePlayers(folder, players);
    const [today, first] = [
      await exportCpu('dist/cli.js', folder, players),
      await exportCpu(released.cli, folder, players),
    ];
    rows.push([
      `CPU seconds to export ${figure(players)} players`,
      figure(first, 1),
      figure(today, 1),
      figure(today / first, 2),
    ]);
    return { released: table(['', 'The first release', 'Now', 'Times'], rows) };
  } finally {
    released.remove();
  }
}
