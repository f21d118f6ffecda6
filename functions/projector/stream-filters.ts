import type { ListName } from '../store/tables.ts';

/**
 * Which records of the log table's stream reach the projector, as Lambda event filter patterns. A filter
 * cannot look inside the commit's string, so the store marks the commits that matter with an attribute.
 */
export const STREAM_FILTERS = [
  { eventName: ['INSERT'], dynamodb: { NewImage: { list: { S: ['bookings' satisfies ListName] } } } },
  { eventName: ['MODIFY', 'REMOVE'] },
];
