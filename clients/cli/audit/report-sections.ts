/** The report's tables, declared once for the terminal and for CSV. */
import { wallClock } from '../../../domain/calendar.ts';
import { dollars } from '../../../domain/money.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { CONFIDENCE, type GameReturn } from '../../../domain/report/returns.ts';
import type { Report } from '../../../domain/report/rows.ts';
import { type CsvCell, Figure } from '../../csv.ts';
import { summaryTables } from '../../summary-tables.ts';
import { fieldsOf } from '../feed/event-lines.ts';
import { grouped } from '../figures.ts';

export const USUAL_SECTIONS = ['statements', 'grants', 'prizes', 'owed', 'returns'] as const;
export const SECTIONS = [...USUAL_SECTIONS, 'summary', 'events'] as const;
export type SectionName = (typeof SECTIONS)[number];

/** Text, or a number as a person reads it and as a spreadsheet does. */
type Cell = string | { shown: string; csv: CsvCell };

export interface Section {
  title: string;
  headings: string[];
  rows: Cell[][];
  notes?: string[];
  /** Printed last, and never in a file of data. */
  warnings?: string[];
}

const money = (cents: number | bigint): Cell => ({ shown: dollars(cents), csv: Figure.ofCents(cents) });
const count = (value: number | bigint): Cell => ({ shown: grouped(value), csv: new Figure(String(value)) });
const decimal = (digits: string): Cell => ({ shown: digits, csv: new Figure(digits) });

function section<Item>(title: string, items: Item[], columns: Record<string, (item: Item) => Cell>): Section {
  const rows = items.map((item) => Object.values(columns).map((cell) => cell(item)));
  return { title, headings: Object.keys(columns), rows };
}

/** A column that is added goes last, since a spreadsheet may know the others by their place. */
export function sectionsOf(
  report: Report,
  timeZone: string,
  profiles: Map<string, Profile>,
): Record<SectionName, Section | Section[]> {
  const when = { [`Time (${timeZone})`]: ({ at }: { at: string }) => wallClock(at, timeZone) };
  const Player = ({ playerId, name }: { playerId: string | null; name: string | null }) =>
    profiles.get(playerId ?? '')?.displayName ?? name ?? '';
  const Id = ({ playerId }: { playerId: string }) => playerId;
  const grants = section('Grants', report.grants, {
    ...when,
    Player,
    Amount: (row) => money(row.amountCents),
    By: (row) => row.actor,
    Id,
    Version: (row) => count(row.version),
    Reason: (row) => row.reason,
    Flag: (row) => (row.toOwnPlayer ? 'OWN PLAYER' : ''),
  });
  return {
    statements: section('Statements, of wallet and machine together', report.statements, {
      Player,
      Opening: (row) => money(row.openingCents),
      'Starting money': (row) => money(row.startingCents),
      Granted: (row) => money(row.grantedCents),
      Staked: (row) => money(row.stakedCents),
      Won: (row) => money(row.wonCents),
      Closing: (row) => money(row.closingCents),
      Id,
      Status: (row) => (row.removed ? 'removed' : ''),
      Bonuses: (row) => money(row.bonusCents),
      Charged: (row) => money(row.chargedCents),
    }),
    grants: { ...grants, warnings: report.grants.filter((grant) => grant.toOwnPlayer).map(ownGrantWarning) },
    prizes: section('Prizes awarded and handed over', report.prizes, {
      ...when,
      Player,
      Prize: (row) => row.prizeName,
      What: (row) => row.what,
      By: (row) => row.actor,
      'Owed after': (row) => count(row.owed),
      Id,
      Version: (row) => count(row.version),
      Note: (row) => row.note ?? '',
      Instead: (row) => row.instead ?? '',
    }),
    owed: section('Prizes still owed', report.owed, {
      Player,
      Prize: (row) => row.prizeName,
      Owed: (row) => count(row.owed),
      Id,
    }),
    returns: returnsSection(report.returns),
    summary: summaryTables(report.summary, timeZone).map(({ rows, ...table }) => ({
      ...table,
      rows: rows.map((row) => row.map((cell) => (typeof cell === 'number' ? count(cell) : cell))),
    })),
    events: section('What staff did', report.events, {
      ...when,
      By: (row) => row.actor,
      Event: (row) => row.event.type,
      Player,
      Stream: (row) => row.stream,
      Version: (row) => count(row.version),
      Details: (row) => fieldsOf(row.event).join(' '),
    }),
  };
}

const isForMoney = ({ unit }: GameReturn) => unit === 'cents';

/** Points a game, or a percentage. */
function rate({ unit }: GameReturn, value: number | null = null): string {
  if (value === null) return '';
  return unit === 'points' ? value.toFixed(2) : `${(100 * value).toFixed(2)}%`;
}

const MEASURES = { cents: 'of stakes', points: 'points a game', flips: 'of flips won' };

function returnsSection(returns: GameReturn[]): Section {
  const notes = returns
    .filter((row) => row.exactMargin)
    .map((row) => `The return of ${row.game} under Exact is simulated, to within ${rate(row, row.exactMargin)}.`);
  const table = section(`Returns, with a ${100 * CONFIDENCE}% confidence interval from Low to High`, returns, {
    Game: (row) => row.game,
    Plays: (row) => count(row.plays),
    Staked: (row) => (isForMoney(row) ? money(row.staked) : ''),
    Won: (row) => (isForMoney(row) ? money(row.won) : count(row.won)),
    Observed: (row) => decimal(rate(row, row.observed)),
    Low: (row) => decimal(rate(row, row.low)),
    High: (row) => decimal(rate(row, row.high)),
    Exact: (row) => decimal(rate(row, row.exact)),
    Measure: (row) => MEASURES[row.unit],
    Verdict: (row) => (row.agrees === null ? 'no odds' : row.agrees ? 'agrees' : 'DISAGREES'),
  });
  return { ...table, notes, warnings: returnWarnings(returns) };
}

function ownGrantWarning({ actor, amountCents, name, version }: Report['grants'][number]): string {
  return `Warning: ${actor} granted ${dollars(amountCents)} to their own player, ${name}, at version ${version}.`;
}

function returnWarnings(returns: GameReturn[]): string[] {
  const losses = returns
    .filter((row) => isForMoney(row) && (row.exact ?? 0) - (row.exactMargin ?? 1e-9) > 1)
    .map((row) => `Warning: the rules make ${row.game} return ${rate(row, row.exact)}: the house loses money on it.`);
  const disagreements = returns
    .filter((row) => row.agrees === false)
    .map(
      (row) =>
        `Warning: ${row.game} disagrees with its odds: ${rate(row, row.observed)} ${MEASURES[row.unit]}, against an exact ${rate(row, row.exact)}. Chance does that in under ${Math.round(100 * (1 - CONFIDENCE))}% of reports. Export with --reveal and verify, to settle it.`,
    );
  return [...losses, ...disagreements];
}
