import { dollars } from '../../../../domain/money.ts';
import { shortDay } from '../../parts/days.ts';
import { Table } from '../../parts/table.tsx';
import { type DayFigures, sum } from './last-days.ts';

interface DayChartProps {
  days: DayFigures[];
  title: string;
  format?(value: bigint): string;
  /** One or two fields, by name. Their bars stand side by side, on one scale. */
  series: Record<string, Exclude<keyof DayFigures, 'day'>>;
}

const number = (value: bigint) => value.toLocaleString('en-US');

/** Of a day's width. The rest is the gap between days. */
const BARS_WIDTH = 0.76;

/** In hundredths of the chart's height, so that a quiet day does not look like an empty one. */
const LOWEST_BAR = 1.5;

/** `days` are oldest first. */
export function DayCharts({ days, withPrizes }: { days: DayFigures[]; withPrizes: boolean }) {
  return (
    <div class="day-charts">
      <DayChart days={days} title="Spins" series={{ Spins: 'spins' }} />
      <DayChart days={days} title="Money" series={{ Staked: 'stakedCents', Won: 'wonCents' }} format={dollars} />
      <DayChart days={days} title="New players" series={{ 'New players': 'playersAdded' }} />
      {withPrizes && (
        <DayChart days={days} title="Prizes" series={{ 'Prizes won': 'awarded', 'Handed over': 'redeemed' }} />
      )}
    </div>
  );
}

function DayChart({ days, title, format = number, series: fields }: DayChartProps) {
  const series = Object.entries(fields).map(([name, field]) => ({ name, field }));
  const values = days.flatMap((day) => series.map(({ field }) => day[field]));
  const highest = values.sort((a, b) => Number(b - a))[0] ?? 0n;
  const width = BARS_WIDTH / series.length;
  const heightOf = (value: bigint) => (value ? Math.max((100 * Number(value)) / Number(highest), LOWEST_BAR) : 0);
  const inWords = (day: DayFigures) =>
    `${shortDay(day.day)}: ${series.map(({ name, field }) => `${name} ${format(day[field])}`).join(', ')}`;
  const busiest = days.findLast((day) => series.some(({ field }) => day[field] === highest));
  const summary = `${title} by day. ${highest > 0 && busiest ? `Highest on ${inWords(busiest)}.` : 'None on any day.'}`;
  const labelled = [days[0], days.at(-1)].map((figures) => figures && shortDay(figures.day));

  return (
    <div class="day-chart">
      <h3 class="unseen">{title}</h3>
      <ul class="legend">
        {series.map(({ name, field }, place) => (
          <li key={name} class={`series-${place}`}>
            {name} <strong>{format(sum(days.map((day) => day[field])))}</strong>
          </li>
        ))}
      </ul>
      <div class="plot">
        <span aria-hidden="true">{highest > 0 ? format(highest) : 'None in these days'}</span>
        <svg viewBox={`0 0 ${days.length} 100`} preserveAspectRatio="none" role="img" aria-label={summary}>
          {days.map((day, x) => (
            <g key={day.day}>
              <title>{inWords(day)}</title>
              <rect class="day" x={x} width={1} height={100} />
              {series.map(({ field }, place) => (
                <rect
                  key={field}
                  class={`series-${place}`}
                  x={x + (1 - BARS_WIDTH) / 2 + place * width}
                  y={100 - heightOf(day[field])}
                  width={width}
                  height={heightOf(day[field])}
                />
              ))}
            </g>
          ))}
        </svg>
        <div class="row spread" aria-hidden="true">
          <span>{labelled[0]}</span>
          <span>{labelled[1]}</span>
        </div>
      </div>
      <details>
        <summary>{title} as a table</summary>
        <Table
          caption={`${title} by day`}
          columns={['Day', ...series.map(({ name }) => name)]}
          rows={days.toReversed().map((day) => [shortDay(day.day), ...series.map(({ field }) => format(day[field]))])}
        />
      </details>
    </div>
  );
}
