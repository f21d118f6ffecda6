/** A report's summary as tables, so that the terminal, CSV and the back office show the very same page. */
import type { Activity, Summary } from '../domain/report/summary.ts';

export interface SummaryTable {
  title: string;
  headings: string[];
  rows: (string | number)[][];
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

export function summaryTables(summary: Summary, timeZone: string): SummaryTable[] {
  const headings = Object.values(ACTIVITY);
  return [
    {
      title: 'Summary',
      headings: ['Visitors', ...headings, 'Turns still open'],
      rows: [[summary.visitors, ...figuresOf(summary), summary.turnsOpen]],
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
