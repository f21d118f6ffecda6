import { expect, test } from 'vitest';
import { dayOf, isTimeZone, startOfDay, startOfNextDay } from '../../domain/calendar.ts';

test.each([
  ['UTC', '2026-12-25', '2026-12-25T00:00:00.000Z'],
  ['Asia/Kathmandu', '2026-12-25', '2026-12-24T18:15:00.000Z'],
  ['Pacific/Kiritimati', '2026-12-25', '2026-12-24T10:00:00.000Z'],
  ['Pacific/Pago_Pago', '2026-12-25', '2026-12-25T11:00:00.000Z'],
  // The clocks went from 23:59:59 to 01:00:00.
  ['America/Sao_Paulo', '2017-10-15', '2017-10-15T03:00:00.000Z'],
])('in %s, %s starts at %s', (zone, day, start) => {
  expect(startOfDay(day, zone)).toBe(start);
  expect(dayOf(start, zone)).toBe(day);
  expect(startOfNextDay(dayOf(Date.parse(start) - 1, zone), zone)).toBe(start);
});

test('a time zone is an IANA name', () => {
  expect(['UTC', 'Europe/Paris', 'Etc/GMT+5'].map(isTimeZone)).toEqual([true, true, true]);
  expect(['', 'Paris', '+01:00', 'Mars/Olympus'].map(isTimeZone)).toEqual([false, false, false, false]);
});
