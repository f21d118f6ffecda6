/**
 * How often each fault strikes in one run. Each is off in some runs and common in others, since a race
 * that needs one fault twice is seldom met while all the others keep getting in its way.
 */
export function weatherFor(random) {
  const rate = (most) => (random.chance(0.35) ? 0 : random.spread(most / 20, most));
  return {
    slowCall: rate(0.3),
    throttled: rate(0.25),
    lostAnswer: rate(0.25),
    lateWrite: rate(0.25),
    death: rate(0.03),
    staleRead: rate(1),
    shortPage: rate(0.8),
    droppedConnection: rate(0.2),
    secretUnreadable: rate(0.2),
    recordLost: rate(0.5),
    recordRepeated: rate(0.8),
    recordDelayed: rate(0.8),
    clockSkewMs: random.pick([0, 50, 10_000, 2 * 86_400_000]),
  };
}

export function calm(weather) {
  for (const fault of Object.keys(weather)) weather[fault] = 0;
}

/** What a handler sees of a fault that the simulation made. Any other error in its log is a bug. */
export class InjectedFault extends Error {
  override name = 'InjectedFault';
}
