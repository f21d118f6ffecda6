/** Dollars, from measured units and on-demand list prices for us-east-1. */
import type { Usage } from './billing.ts';
import { figure, type Sections, table } from './page.ts';

const PER_MILLION = { writeUnits: 0.625, readUnits: 0.125, httpRequests: 1, lambdaRequests: 0.2 };
const PER_GB_SECOND = 0.0000133334;
const PER_GB_MONTH = 0.25;

/** Assumed, since a time measured against dynalite says nothing of what Lambda would bill. */
const LAMBDA = {
  spin: { memoryMb: 1024, billedMs: 20 },
  projector: { memoryMb: 1024, billedMs: 40 },
  subscriber: { memoryMb: 1769, billedMs: 150 },
};

const lambdaDollarsPerMillion = ({ memoryMb, billedMs }) =>
  PER_MILLION.lambdaRequests + (memoryMb / 1024) * (billedMs / 1000) * PER_GB_SECOND * 1e6;

const dollars = (amount: number) => `$${figure(amount, 2)}`;

export function dynamoDollarsPerMillion({ writeUnits, readUnits }: Usage): number {
  return writeUnits * PER_MILLION.writeUnits + readUnits * PER_MILLION.readUnits;
}

export function journalDollarsPerMillion(usage): number {
  return (
    dynamoDollarsPerMillion(usage) +
    usage.projectorRuns * lambdaDollarsPerMillion(LAMBDA.projector) +
    usage.subscriberRuns * lambdaDollarsPerMillion(LAMBDA.subscriber)
  );
}

/** `journal` is what the journal and the views add to each spin, and `alone` the same in a house of one player. */
export function costSections(cases: [string, Usage][], journal: Usage, alone: Usage): Sections {
  const { writeUnits, readUnits, httpRequests, lambdaRequests } = PER_MILLION;
  const perMillion = cases.map(([name, usage]) => {
    const parts = [
      usage.writeUnits * writeUnits,
      usage.readUnits * readUnits,
      journalDollarsPerMillion(journal),
      httpRequests,
      lambdaDollarsPerMillion(LAMBDA.spin),
    ];
    return [name, ...[...parts, parts.reduce((total, part) => total + part)].map(dollars)];
  });
  const [[, { storedBytes }]] = cases;
  const idle = [0, 1e6, 1e8].map((spins) => {
    const gigabytes = (spins * (storedBytes + journal.storedBytes)) / 2 ** 30;
    return [figure(spins), figure(gigabytes, 1), dollars(gigabytes * PER_GB_MONTH)];
  });
  const header = ['A million spins', 'Writes', 'Reads', 'Journal and views', 'HTTP API', 'Lambda', 'Total'];
  const [, [, gigabytes, monthly]] = idle;
  const notes = [
    `For one player alone, the journal and views cost ${dollars(journalDollarsPerMillion(alone))} a million spins.`,
    `Keeping a million spins takes ${gigabytes} GB, or ${monthly} a month.`,
    `Lambda's time is assumed, not measured: ${LAMBDA.spin.billedMs} ms a spin, ${LAMBDA.projector.billedMs} for a run of the projector and ${LAMBDA.subscriber.billedMs} for one of the subscriber.`,
  ];
  return {
    cost: `${table(header, perMillion.slice(0, 2))}\n\n${notes.join(' ')}`,
    'cost-detail': [
      table(header, perMillion.slice(2)),
      table(['Spins in the log', 'GB stored, with the index and the journal', 'An idle month'], idle),
      `Prices per million: write units $${writeUnits}, read units $${readUnits}, HTTP API requests ${dollars(httpRequests)}, Lambda requests ${dollars(lambdaRequests)}.`,
      `Lambda on arm64 is $${PER_GB_SECOND} a GB-second, and storage ${dollars(PER_GB_MONTH)} a GB-month.`,
    ].join('\n\n'),
  };
}
