/** A report's summary as tables, so that the terminal, CSV and the back office show the very same page. */
import { counted } from '../domain/counted.ts';
import type { Activity, Summary } from '../domain/report/summary.ts';

export interface SummaryTable {
  title: string;
  headings: string[];
  rows: (string | number)[][];
  /** Why a row's figures do not add up by themselves. */
  notes?: string[];
}

const ACTIVITY: Record<keyof Activity, string> = {
  visitorsAdded: 'Visitors added',
  turnsStarted: 'Turns started',
  turnsFinished: 'Finished',
  turnsVoided: 'Voided',
  prizesWon: 'Prizes won',
  prizesHandedOver: 'Handed over',
};

const figuresOf = (activity: Activity) => (Object.keys(ACTIVITY) as (keyof Activity)[]).map((name) => activity[name]);

function prizeNotes({ prizes }: Summary): string[] {
  const renames = prizes.flatMap(({ prizeName, renamedTo, owed }) => {
    if (renamedTo === undefined) return [];
    const renamed = `"${prizeName}" was renamed "${renamedTo}", and they share one stock.`;
    return owed > 0 ? `${renamed} Left is what remains after the ${owed} owed as "${prizeName}" too.` : renamed;
  });
  const replaced =
    'Replaced counts wins that were settled with another prize. Handed over counts what was really given.';
  return prizes.some((row) => row.replaced > 0) ? [...renames, replaced] : renames;
}

export function summaryTables(summary: Summary, timeZone: string): SummaryTable[] {
  const { turnsCarriedOver } = summary;
  const headings = Object.values(ACTIVITY);
  return [
    {
      title: 'Summary',
      headings: ['Visitors', ...headings, 'Turns still open'],
      rows: [[summary.visitors, ...figuresOf(summary), summary.turnsOpen]],
      notes: turnsCarriedOver
        ? [`Finished, voided and open include ${counted(turnsCarriedOver, 'turn')} started earlier.`]
        : [],
    },
    {
      title: 'Prizes',
      headings: ['Prize', 'Won', 'Handed over', 'Replaced', 'Owed', 'On hand', 'Left'],
      rows: summary.prizes.map((row) => [
        row.prizeName,
        row.won,
        row.handedOver,
        row.replaced,
        row.owed,
        row.onHand ?? '',
        row.left ?? '',
      ]),
      notes: prizeNotes(summary),
    },
    {
      title: `By hour of the day (${timeZone})`,
      headings: ['Hour', ...headings],
      rows: summary.hours.map((row) => [row.hour, ...figuresOf(row)]),
    },
    {
      title: 'By attendant',
      headings: ['Attendant', ...headings],
      rows: summary.attendants.map((row) => [row.actor, ...figuresOf(row)]),
    },
  ];
}
