const DAY_MS = 86_400_000;

/** Building a formatter costs far more than using one, and a process meets one zone at a time. */
let latest: { timeZone: string; formatter: Intl.DateTimeFormat } | undefined;

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  if (latest?.timeZone !== timeZone) {
    const formatter = new Intl.DateTimeFormat('en-US', {
      timeZone,
      hourCycle: 'h23',
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
    });
    latest = { timeZone, formatter };
  }
  return latest.formatter;
}

/** IANA names only: Node 22 and later also take offsets, which an auditor on Node 20 could not read. */
export function isTimeZone(name: string): boolean {
  if (!/^[A-Za-z][\w+\-/]{0,63}$/.test(name)) return false;
  try {
    formatterFor(name);
    return true;
  } catch {
    return false;
  }
}

/** What the clocks of a zone show at a time, as `2026-12-25 18:30:00`. */
export function wallClock(at: string | number, timeZone: string): string {
  const parts = formatterFor(timeZone).formatToParts(new Date(at));
  const {
    year = '',
    month,
    day,
    hour,
    minute,
    second,
  } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return `${year.padStart(4, '0')}-${month}-${day} ${hour}:${minute}:${second}`;
}

/** The calendar day in a zone, as `2026-12-25`. */
export function dayOf(at: string | number, timeZone: string): string {
  // The default zone, and a tenth of the cost: every turn that starts, or is verified, asks twice.
  return (timeZone === 'UTC' ? new Date(at).toISOString() : wallClock(at, timeZone)).slice(0, 10);
}

/** The first instant of a day in a zone. Bisects, because a clock change may skip midnight. */
export function startOfDay(day: string, timeZone: string): string {
  let before = Date.parse(day) - DAY_MS;
  let within = Date.parse(day) + DAY_MS;
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (dayOf(middle, timeZone) < day) before = middle;
    else within = middle;
  }
  return new Date(within).toISOString();
}

export function startOfNextDay(day: string, timeZone: string): string {
  return startOfDay(new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10), timeZone);
}
