// npm run simulate -- [--seeds N | --commands N] [--from SEED], or --seed SEED [--trace] to replay one run.
import { Command, InvalidArgumentError, Option } from 'commander';
import { simulate } from './simulate.ts';

const PROGRESS_EVERY_SEEDS = 250;
const MAX_SHOWN_VIOLATIONS = 5;

function wholeNumber(text) {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

const number = (flags, description) => new Option(flags, description).argParser(wholeNumber);
const options = new Command('npm run simulate --')
  .description('Runs the real handlers through faults chosen by a seed, and checks every promise after each run.')
  .addOption(number('--seeds <count>', 'how many runs to make').default(1000))
  .addOption(number('--commands <count>', 'make runs until this many commands were sent').conflicts('seeds'))
  .addOption(number('--from <seed>', 'the first seed').default(1))
  .addOption(number('--seed <seed>', 'replay this one run').conflicts(['seeds', 'commands', 'from']))
  .option('--trace', 'print every request, database call, fault and answer')
  .parse()
  .opts();

const first = options.seed ?? options.from;
const totals = { commands: 0 };
const failed = [];
let runs = 0;
const isDone = () =>
  options.commands ? totals.commands >= options.commands : runs >= (options.seed ? 1 : options.seeds);

function progress() {
  const { user, system } = process.cpuUsage();
  const cpuSeconds = Math.round((user + system) / 1e6);
  return `Seeds ${first} to ${first + runs - 1}: ${totals.commands} commands, ${failed.length} runs failed, ${cpuSeconds} s of CPU.`;
}

while (!isDone()) {
  const seed = first + runs++;
  const { violations, counts } = await simulate(seed, options.trace && console.log);
  for (const [what, count] of Object.entries(counts)) {
    if (what.startsWith('stated limit') && !totals[what]) console.log(`Seed ${seed} is the first to meet a ${what}.`);
    totals[what] = (totals[what] ?? 0) + count;
  }
  if (violations.length > 0) {
    failed.push(seed);
    console.log(`Seed ${seed} failed. Replay it with: npm run simulate -- --seed ${seed} --trace`);
    for (const { promise, detail } of violations.slice(0, MAX_SHOWN_VIOLATIONS)) console.log(`  ${promise}: ${detail}`);
  }
  if (runs % PROGRESS_EVERY_SEEDS === 0 && !isDone()) console.log(progress());
}

for (const what of Object.keys(totals).sort()) console.log(`${String(totals[what]).padStart(10)}  ${what}`);
console.log(progress());
process.exitCode = failed.length > 0 ? 1 : 0;
