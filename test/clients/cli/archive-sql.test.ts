// The page's own SQL, run by DuckDB on a real archive, and held to `report`.
import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, onTestFinished, test } from 'vitest';
import { sum } from '../../../domain/sum.ts';
import { archiveOf, DAYS, playedHouse, VISITS } from '../../support/archived-house.ts';
import { runCli, scratchFolder } from '../../support/cli.ts';

const [view, _athenaView, daily, retention, returns, playersDay] = [
  ...readFileSync('docs/archive.md', 'utf8').matchAll(/```sql\n([\s\S]*?)```/g),
].map(([, sql]) => sql);

test("the page's queries give what report gives", async () => {
  const house = await playedHouse();
  onTestFinished(house.stop);
  const { path, file } = scratchFolder();
  await archiveOf(house, file('archive'));
  const duck = await DuckDBInstance.create(':memory:', {
    file_search_path: path,
    autoinstall_known_extensions: 'false',
  });
  const connection = await duck.connect();
  onTestFinished(() => duck.closeSync());
  await connection.run(view);
  const asNumbers = (_, value) => (typeof value === 'bigint' ? Number(value) : value);
  const rowsOf = async (sql) =>
    JSON.parse(JSON.stringify((await connection.runAndReadAll(sql)).getRowObjectsJS(), asNumbers));
  const reportOf = async (...flags) =>
    JSON.parse((await runCli(['report', file('archive'), '--json', ...flags])).stdout);
  const days = await Promise.all(DAYS.map((day) => reportOf('--from', day, '--to', day)));
  const playersOn = days.map(({ statements }) => statements.filter(({ stakedCents }) => stakedCents > 0));

  expect(await rowsOf(daily)).toEqual(
    DAYS.map((date, at) => ({
      date,
      players: playersOn[at].length,
      spins: sum(days[at].returns.map(({ game, plays }) => (game === 'flips' ? 0 : plays))),
      staked_cents: sum(playersOn[at].map(({ stakedCents }) => stakedCents)),
      won_cents: sum(playersOn[at].map(({ wonCents }) => wonCents)),
    })),
  );
  expect(playersOn.map(({ length }) => length)).toEqual(VISITS.map(({ length }) => length));

  const addedOn = (at) => days[at].statements.filter(({ startingCents }) => startingCents > 0);
  const returned = (at, later) => {
    const date = new Date(Date.parse(DAYS[at]) + later * 86_400_000).toISOString().slice(0, 10);
    return addedOn(at).filter(({ playerId }) => playersOn[DAYS.indexOf(date)]?.some((row) => row.playerId === playerId))
      .length;
  };
  const cohorts = [0, 1].map((at) => ({
    date: DAYS[at],
    added: addedOn(at).length,
    day_1: returned(at, 1),
    day_7: returned(at, 7),
    day_30: returned(at, 30),
  }));
  expect(cohorts).toMatchObject([
    { added: 3, day_1: 2, day_7: 1 },
    { added: 1, day_1: 1, day_7: 0 },
  ]);
  expect(await rowsOf(retention)).toEqual(cohorts);

  const forMoney = (await reportOf()).returns.filter(({ unit }) => unit === 'cents');
  expect(forMoney).toHaveLength(2);
  expect(await rowsOf(returns)).toEqual(
    forMoney.map(({ game, plays, staked, won, observed }) => ({
      game,
      plays,
      staked_cents: Number(staked),
      won_cents: Number(won),
      observed,
    })),
  );

  const events = await rowsOf(playersDay.replace(/w[0-9a-f]{24}/, house.ids.Ann));
  const { stakedCents, wonCents } = days[1].statements.find(({ name }) => name === 'Ann');
  expect(events.map(({ type }) => type)).toEqual(['MoneyAdded', ...Array(5).fill('Spun')]);
  expect(['stakeCents', 'winCents', 'amountCents'].map((field) => sum(events.map((event) => event[field])))).toEqual([
    stakedCents,
    wonCents,
    300,
  ]);
});
