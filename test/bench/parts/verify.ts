/** Verifying a history, against only parsing and hashing its lines. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from '../../../domain/sum.ts';
import { scratchFile } from '../children.ts';
import { figure, type Sections, table } from '../page.ts';
import { writeHistory } from '../played-history.ts';
import { median, ratios, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { runProcess } from '../timed-process.ts';

const PLAYERS = 2000;

/** Each run is held against the parsing and hashing just before and after it, since a machine's speed drifts. */
async function row(title: string, history, path: string, threads: number, rounds: number): Promise<string[]> {
  const parseAndHash = async () => (await runProcess(scratchFile('parse-and-hash.mjs'), [history.exported])).ms;
  const [least, runs] = [[await parseAndHash()], []];
  for (let round = 0; round < rounds; round++) {
    const flags = ['--checkpoint', history.checkpoint, '--threads', String(threads), '--json'];
    const run = await runProcess('dist/cli.js', ['verify', path, ...flags]);
    // A verifier that stopped early, or proved less, would look fast.
    if (!run.output.ok || run.output.commits !== history.commits || run.output.draws.unrevealed > 0)
      throw new Error(`The history was not proved whole: ${JSON.stringify(run.output).slice(0, 1000)}`);
    runs.push(run);
    least.push(await parseAndHash());
  }
  const [times, around] = [runs.map(({ ms }) => ms), runs.map((_, at) => (least[at] + least[at + 1]) / 2)];
  const seconds = [around, times].map((each) => figure(median(each) / 1000, 1));
  const peakMb = figure(median(runs.map((run) => run.peakMb)));
  return [title, figure(history.commits), String(threads), ...seconds, withSpread(ratios(times, around)), peakMb];
}

/** No program can gain more than this from a second core. */
async function gainOfTwoCores({ exported }, rounds: number): Promise<string> {
  const run = () => runProcess(scratchFile('parse-and-hash.mjs'), [exported]);
  const gains = [];
  for (let round = 0; round < rounds; round++) {
    const [alone, [one, other]] = [await run(), await Promise.all([run(), run()])];
    gains.push(alone.ms / one.ms + alone.ms / other.ms);
  }
  return `Two processes that parse and hash at once do ${withSpread(gains)} times the work of one.`;
}

async function bytesEach({ archive, exported, commits }): Promise<string> {
  const files = (await readdir(archive, { recursive: true })).filter((name) => name.endsWith('.gz'));
  const archived = sum(await Promise.all(files.map(async (name) => (await stat(join(archive, name))).size)));
  const [inArchive, inExport] = [archived, (await stat(exported)).size].map((bytes) => figure(bytes / commits));
  return `With its journal, a commit takes ${inArchive} bytes in the archive and ${inExport} in the export.`;
}

export async function measureVerify({ verifiedCommits, verifyRounds }: Scale): Promise<Sections> {
  const large = await writeHistory(scratchFile('large'), PLAYERS, verifiedCommits / PLAYERS);
  const small = await writeHistory(scratchFile('small'), PLAYERS, verifiedCommits / PLAYERS / 4);
  const header = ['`verify`', 'Commits', 'Threads', 'Parse and hash, s', 'Verify, s', 'Times', 'Peak RSS, MB'];
  const rows = [
    await row('An archive', large, large.archive, 2, verifyRounds),
    await row('An archive', large, large.archive, 1, verifyRounds),
    await row('An export', large, large.exported, 2, verifyRounds),
  ];
  const smaller = await row('An archive', small, small.archive, 2, verifyRounds);
  return {
    verify: `${table(header, rows)}\n\n${await bytesEach(large)}`,
    'verify-detail': `${table(header, [smaller])}\n\n${await gainOfTwoCores(large, verifyRounds)}`,
  };
}
