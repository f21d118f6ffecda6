import { useState } from 'preact/hooks';
import { dayOf, startOfDay, startOfNextDay, wallClock } from '../../../domain/calendar.ts';
import { report } from '../../../domain/report/report.ts';
import { houseTimeZone } from '../../../domain/rules/document.ts';
import { type SummaryTable, summaryTables } from '../../summary-tables.ts';
import { readExport, withoutFreezing } from '../history/read-export.ts';
import { useHouse } from '../house/house.ts';
import { longDay } from '../parts/days.ts';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import { Table } from '../parts/table.tsx';

const A_DAY = { type: 'date', required: true, min: '2000-01-01', max: '2999-12-31' } as const;

interface Sheet {
  title: string;
  readAt: string;
  tables: SummaryTable[];
}

/** The page that `report --section summary` prints, made here by the same code from the same export. */
export function DayReport() {
  const { client, games, may } = useHouse();
  const timeZone = houseTimeZone(games.rules);
  const [first, setFirst] = useState(() => dayOf(Date.now(), timeZone));
  const [last, setLast] = useState(first);
  const [sheet, setSheet] = useState<Sheet | null>(null);
  if (!may('auditor')) return <p class="panel">Only an auditor or a manager may report on the whole house.</p>;

  async function make(say: (progress: string) => void) {
    if (first > last) throw new Error('The last day must not be before the first.');
    setSheet(null);
    const readAt = `${wallClock(Date.now(), timeZone).slice(0, 16)}, ${timeZone} time`;
    const pages = await readExport(client, {}, say);
    say('Adding up…');
    const span = { from: startOfDay(first, timeZone), before: startOfNextDay(last, timeZone), timeZone };
    const { summary } = await report(() => withoutFreezing(pages), span);
    const title = first === last ? longDay(first) : `${longDay(first)} to ${longDay(last)}`;
    setSheet({ title, readAt, tables: summaryTables(summary, timeZone) });
  }
  return (
    <div class="stack">
      <Form class="panel report-form" about={[first, last]} onSubmit={make}>
        <h2>The day's report</h2>
        <div class="row">
          <Field {...A_DAY} label="First day" value={first} onInput={setFirst} />
          <Field {...A_DAY} label="Last day" value={last} onInput={setLast} />
          <Submit label="Make the report" />
          {sheet && (
            <button type="button" onClick={() => print()}>
              Print
            </button>
          )}
        </div>
        <p class="hint">
          Days are in {timeZone} time. The report adds up the whole history. To verify that history, use Audit.
        </p>
      </Form>
      {sheet && (
        <article class="panel report-sheet">
          <h2>{sheet.title}</h2>
          {sheet.tables.map(({ title, headings, rows, notes }) => (
            <div key={title}>
              <h3>{title}</h3>
              {rows.length > 0 ? <Table caption={title} columns={headings} rows={rows} /> : <p class="hint">None.</p>}
              {notes?.map((note) => (
                <p key={note} class="hint">
                  {note}
                </p>
              ))}
            </div>
          ))}
          <p class="hint">From the history as it stood at {sheet.readAt}.</p>
        </article>
      )}
    </div>
  );
}
