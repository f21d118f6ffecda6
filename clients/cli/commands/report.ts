import { realpath } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { isTimeZone, zoneAmbiguity } from '../../../domain/calendar.ts';
import { counted } from '../../../domain/counted.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { report } from '../../../domain/report/report.ts';
import type { Report, Statement } from '../../../domain/report/rows.ts';
import { toCsv } from '../../csv.ts';
import { clockWarnings } from '../audit/clock-warnings.ts';
import { withHistory } from '../audit/history-file.ts';
import {
  ownGrantWarnings,
  returnWarnings,
  SECTIONS,
  type Section,
  type SectionName,
  sectionsOf,
  USUAL_SECTIONS,
} from '../audit/report-sections.ts';
import { type Span, spanOf } from '../audit/span.ts';
import { uncheckedLines } from '../audit/verdict-text.ts';
import { type VerifyingOptions, verifyHistory, withVerifying } from '../audit/verify-history.ts';
import { type ConnectionOptions, connect, withConnection } from '../connection.ts';
import { BadInput } from '../failure.ts';
import { withOut } from '../files/out-option.ts';
import { loadHouse } from '../house-module.ts';
import { everyProfile, matchesPlayer, matchesProfile } from '../roster/find-player.ts';
import { table } from '../table.ts';
import { dataToStdout, jsonToStdout, toStderr, toStdout } from '../terminal.ts';
import { examples, notBlank } from '../usage.ts';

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

const HELP = `\
Add up an export or an archive. It needs no house, unless it is to show display
names. It verifies the history first, and warns on stderr if that fails.

Sections:
  statements  each player's opening and closing money, and what moved it
  grants      credit that staff or a service gave
  prizes      each prize that was won or handed over
  owed        the prizes not yet handed over, at the end of the span
  returns     what each game paid, beside its exact odds
  summary     a booth's day on one page; only with --section
  events      what staff did; only with --section`;

export function addReport(program: Command): void {
  withVerifying(withOut(withConnection(program.command('report'))))
    .summary('add a history up: statements, prizes, returns, or one page of summary')
    .description(HELP)
    .option('--from <time>', "the first day or time, as 2026-12-25 or 2026-12-25T18:30 (default: the file's start)")
    .option('--to <time>', "the last day or time, which is included (default: the file's end)")
    .option(
      '--time-zone <zone>',
      'an IANA zone such as Europe/Paris, for --from, --to and the times shown',
      knownTimeZone,
      'UTC',
    )
    .option(
      '--player <player>',
      'only this player: an id or a name; with --display-names, also a display name or a reference',
      notBlank,
    )
    .addOption(new Option('--section <name>', 'only this section').choices(SECTIONS))
    .option('--skip-idle', 'leave out the statements of players who moved no money')
    .option('--display-names', "ask the house for players' display names, and show those; --url implies it")
    .addOption(new Option('--csv', 'print CSV for a spreadsheet, with money in dollars').conflicts('json'))
    .option('--json', 'print JSON, with money in cents and times in UTC')
    .addHelpText(
      'after',
      examples(
        'report house.jsonl',
        'report house.jsonl --player Amara --from 2026-12-22 --to 2026-12-22 --time-zone Europe/Paris',
        'report house.jsonl --section summary --from 2026-12-25 --time-zone Europe/Paris',
        'report house.jsonl --section owed --display-names',
        'report house.jsonl --section statements --csv --out statements.csv',
      ),
    )
    .action(reportOn);
}

function knownTimeZone(typed: string): string {
  const ambiguity = zoneAmbiguity(typed);
  if (ambiguity) throw new InvalidArgumentError(`It ${ambiguity}.`);
  if (isTimeZone(typed)) return typed;
  throw new InvalidArgumentError('It must be an IANA time zone, such as Europe/Paris.');
}

async function reportOn(path: string, options: ReportOptions, command: Command): Promise<void> {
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
    toStderr([...clockWarnings(verdict), ...uncheckedLines(verdict)], 'yellow');
    if (faults.length > 0) {
      const warning = `Warning: this file does not verify (${counted(faults.length, 'fault')}), so its figures cannot be trusted. "reel-ledger verify" says why.`;
      toStderr(warning, 'red');
    }
    return {
      verified: ok,
      found: await report(history, {
        ...span,
        house,
        timeZone,
        includes: player === undefined ? undefined : includes(player),
      }),
    };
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

  const warn = options.json || options.csv ? toStderr : toStdout;
  if (names.includes('grants')) warn(ownGrantWarnings(found), 'yellow');
  if (names.includes('returns')) warn(returnWarnings(found.returns), 'yellow');
}

function hasMovedMoney({ grantedCents, bonusCents, chargedCents, stakedCents }: Statement): boolean {
  return grantedCents + bonusCents + chargedCents + stakedCents > 0;
}

/** A game's sums may pass 2^53, so they go as text. */
function jsonOf(
  found: Report,
  { from, before }: Span,
  names: readonly SectionName[],
  profiles: Map<string, Profile>,
): object {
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
