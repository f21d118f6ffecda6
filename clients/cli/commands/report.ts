import { realpath } from 'node:fs/promises';
import { InvalidArgumentError, Option } from 'commander';
import { isTimeZone, zoneAmbiguity } from '../../../domain/calendar.ts';
import { counted } from '../../../domain/counted.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { report } from '../../../domain/report/report.ts';
import type { Report, Statement } from '../../../domain/report/rows.ts';
import { toCsv } from '../../csv.ts';
import { withHistory } from '../audit/history-file.ts';
import { SECTIONS, type Section, type SectionName, sectionsOf, USUAL_SECTIONS } from '../audit/report-sections.ts';
import { type Span, spanOf } from '../audit/span.ts';
import { verdictWarnings } from '../audit/verdict-warnings.ts';
import { type VerifyingOptions, verifyHistory } from '../audit/verify-history.ts';
import { CliCommand } from '../command.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { BadInput } from '../failure.ts';
import { loadHouse } from '../house-module.ts';
import { everyProfile, matchesPlayer, matchesProfile } from '../roster/find-player.ts';
import { table } from '../table.ts';
import { dataToStdout, jsonToStdout, toStderr, toStdout, warn } from '../terminal.ts';

interface ReportOptions extends ConnectionOptions, VerifyingOptions {
  skipIdle?: true;
  displayNames?: true;
  from?: string;
  to?: string;
  timeZone: string;
  player?: string;
  section?: SectionName;
  csv?: true;
  json?: true;
  out?: string;
}

export const reportCommand = new CliCommand('report')
  .summary('add a history up: statements, prizes, returns, or one page of summary')
  .description(`\
Add up an export or an archive. It needs no house, unless it is to show display
names. It verifies the history first, and warns on stderr if that fails.

Sections:
  statements  each player's opening and closing money, and what moved it
  grants      credit that staff or a service gave
  prizes      each prize that was won or handed over
  owed        the prizes not yet handed over, at the end of the span
  returns     what each game paid, beside its exact odds
  summary     a booth's day on one page; only with --section
  events      what staff did; only with --section`)
  .withConnection()
  .withOut()
  .withHistory()
  .addOption(
    new Option('--from <time>', "the first day or time, as 2026-12-25 or 2026-12-25T18:30 (default: the file's start)"),
  )
  .addOption(new Option('--to <time>', "the last day or time, which is included (default: the file's end)"))
  .option(
    '--time-zone <zone>',
    'an IANA zone such as Europe/Paris, for --from, --to and the times shown',
    knownTimeZone,
    'UTC',
  )
  .option(
    '--player <player>',
    'only this player: an id or a name; with --display-names, also a display name or a reference',
  )
  .addOption(new Option('--section <name>', 'only this section').choices(SECTIONS))
  .option('--skip-idle', 'leave out the statements of players who moved no money')
  .option('--display-names', "ask the house for players' display names, and show those; --url implies it")
  .option('--csv', 'print CSV for a spreadsheet, with money in dollars')
  .notWith('json')
  .withJson('print JSON, with money in cents and times in UTC')
  .examples(
    'report house.jsonl',
    'report house.jsonl --player Amara --from 2026-12-22 --to 2026-12-22 --time-zone Europe/Paris',
    'report house.jsonl --section summary --from 2026-12-25 --time-zone Europe/Paris',
    'report house.jsonl --section owed --display-names',
    'report house.jsonl --section statements --csv --out statements.csv',
  )
  .action(reportOn);

function knownTimeZone(typed: string): string {
  const ambiguity = zoneAmbiguity(typed);
  if (ambiguity) throw new InvalidArgumentError(`It ${ambiguity}.`);
  if (isTimeZone(typed)) return typed;
  throw new InvalidArgumentError('It must be an IANA time zone, such as Europe/Paris.');
}

async function reportOn(path: string, options: ReportOptions, command: CliCommand): Promise<void> {
  const { player, timeZone } = options;
  const [span, house] = [spanOf(options), await loadHouse(options)];
  const [source, target] = await Promise.all([path, options.out ?? ''].map((file) => realpath(file).catch(() => null)));
  if (source && source === target) throw new BadInput(`--out would replace the export ${path}. Name another file.`);
  // An address from the environment is not enough, since a report must work offline unless it is told otherwise.
  const hasServer = options.displayNames || command.getOptionValueSource('url') === 'cli';
  const profiles = hasServer ? await everyProfile(await connect(options)) : new Map<string, Profile>();
  const includes = (typed: string) => (one: { id: string; name: string }) =>
    matchesPlayer(typed, one) || matchesProfile(typed, profiles.get(one.id));
  const { verified, found } = await withHistory(path, async (history) => {
    const verdict = await verifyHistory(history, options);
    const { ok, faults } = verdict;
    warn(verdictWarnings(verdict));
    if (faults.length > 0) {
      const warning = `Warning: this file does not verify (${counted(faults.length, 'fault')}), so its figures cannot be trusted. "reel-ledger verify" says why.`;
      toStderr(warning, 'red');
    }
    const only = player === undefined ? undefined : includes(player);
    return { verified: ok, found: await report(history, { ...span, house, timeZone, includes: only }) };
  });
  if (player !== undefined && found.statements.length === 0) {
    throw new BadInput(`No player "${player}" is in the file${options.to ? ` by ${options.to}` : ''}.`);
  }

  if (options.skipIdle) found.statements = found.statements.filter(hasMovedMoney);
  const names: readonly SectionName[] = options.section ? [options.section] : USUAL_SECTIONS;
  const all = sectionsOf(found, timeZone, profiles);
  const sections = names.flatMap((name) => all[name]);
  if (options.json) jsonToStdout({ verified, ...jsonOf(found, span, names, profiles) });
  else if (options.csv) await dataToStdout(csvOf(sections));
  else printTables(sections, options);

  const warnings = sections.flatMap((section) => section.warnings ?? []);
  (options.json || options.csv ? toStderr : toStdout)(warnings, 'yellow');
}

function hasMovedMoney({ grantedCents, bonusCents, chargedCents, stakedCents }: Statement): boolean {
  return grantedCents + bonusCents + chargedCents + stakedCents > 0;
}

/** A game's sums may pass 2^53, so they go as text. */
function jsonOf(found: Report, { from, before }: Span, names: readonly SectionName[], profiles: Map<string, Profile>) {
  const returns = found.returns.map((row) => ({ ...row, staked: String(row.staked), won: String(row.won) }));
  const withProfile = (row: object) => ({ ...row, profile: profiles.get(Object(row).playerId) });
  const parts = names.map((name) => {
    const part = { ...found, returns }[name];
    return [name, Array.isArray(part) ? part.map(withProfile) : part];
  });
  return { from: from ?? null, before: before ?? null, ...Object.fromEntries(parts) };
}

/** One table is plain rows under a heading. Several stand one below another, each under its title. */
function csvOf(sections: Section[]): string {
  return toCsv(
    sections.flatMap(({ title, headings, rows, notes = [] }) => {
      const lines = [headings, ...rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : cell.csv)))];
      return sections.length === 1 ? lines : [[title], ...lines, ...notes.map((note) => [note]), []];
    }),
  );
}

function printTables(sections: Section[], { from, to, timeZone }: ReportOptions): void {
  toStdout(`From ${from ?? 'the start'} to ${to ?? 'the end of the file'}, in ${timeZone}.`);
  for (const { title, headings, rows, notes = [] } of sections) {
    const shown = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : cell.shown)));
    toStdout(['', title], 'bold');
    toStdout(rows.length === 0 ? 'None.' : table(headings, shown));
    toStdout(notes);
  }
}
