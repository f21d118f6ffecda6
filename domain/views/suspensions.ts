/** One row for each player who was ever suspended: whether they still are. */
import { playerIdOf } from '../streams.ts';
import type { View } from './view.ts';

export const suspensions: View<boolean> = {
  name: 'suspensions',
  version: 1,
  initialRow: false,
  rowsOf: ({ stream, events: [first] }) => (first?.type === 'SuspensionChanged' ? [playerIdOf(stream) ?? stream] : []),
  evolve: (_, { events: [first] }) => first?.type === 'SuspensionChanged' && first.suspended,
};
