/** `npm run bench -- [part...] [--quick] [--write]`. docs/performance.md has the method. */
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { bundleBench } from './bundles.ts';
import { nextMessage, startNode, stop } from './children.ts';
import { type Sections, withSections } from './page.ts';

const PARTS = [
  'spin',
  'batch',
  'size',
  'growth',
  'cold',
  'verify',
  'serve',
  'tenfold',
  'odds',
  'journal',
  'prizes',
  'recovery',
  'kit',
  'cost',
];
const PAGE = 'docs/performance.md';

const command = new Command('npm run bench --')
  .addArgument(new Argument('[part...]', 'what to measure; by default, everything').choices(PARTS))
  .option('--quick', 'at a small scale, for a first look')
  .option('--write', `replace these parts' tables in ${PAGE}`)
  .option('--profile <folder>', 'leave a CPU profile of each part there')
  .parse();
const { quick, write, profile } = command.opts();

function machine(): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

/** Each part has a process of its own, so that none inherits another's heap or compiled code. */
async function measure(part: string, folder: string): Promise<Sections> {
  const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`, `--cpu-prof-name=${part}.cpuprofile`] : [];
  const child = startNode(join(folder, 'part.mjs'), [part, quick ? 'quick' : 'full'], { flags });
  try {
    const sections = await nextMessage<Sections>(child);
    const run = `\`npm run bench -- ${part}${quick ? ' --quick' : ''}\``;
    // The page's method names the usual machine, so a table names only another.
    const footer = (await readFile(PAGE, 'utf8')).includes(`ran on ${machine()}`)
      ? `_${run}_`
      : `_${run} on ${machine()}._`;
    return Object.fromEntries(Object.entries(sections).map(([name, text]) => [name, `${text}\n\n${footer}`]));
  } finally {
    await stop(child);
  }
}

const folder = await mkdtemp(join(tmpdir(), 'reel-ledger-bench-'));
// Ctrl-C also reaches the part, whose end then unwinds this process and removes the large files.
process.once('SIGINT', () => console.error('Stopping.'));
try {
  await bundleBench(folder);
  for (const part of command.args.length > 0 ? command.args : PARTS) {
    const startedMs = performance.now();
    const sections = await measure(part, folder);
    for (const [name, text] of Object.entries(sections)) console.log(`## ${name}\n\n${text}\n`);
    console.error(`(${part} took ${Math.round((performance.now() - startedMs) / 1000)} s)\n`);
    if (write) await writeFile(PAGE, withSections(await readFile(PAGE, 'utf8'), sections));
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
