/** What the routes about one player have in common. */

export const readsPlayer = {
  method: 'GET',
  access: ['holder', 'attendant', 'auditor', 'service'],
  refusals: ['not_found'],
} as const;

export const changesPlayer = { method: 'POST', command: true, answer: 'Played' } as const;

export const anyPlayerRefusal = ['not_found', 'player_removed', 'limit_reached'] as const;

/** For the commands that a break or a suspension stops. */
export const anyPlayRefusal = [...anyPlayerRefusal, 'on_break', 'suspended', 'clock_wrong'] as const;
