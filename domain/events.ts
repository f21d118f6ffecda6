import * as z from 'zod';
import { PlayerEvent } from './player/events.ts';
import { BookEvent } from './prize-book.ts';
import { RulesPublished } from './rules.ts';

/** An event of any stream. */
export const AnyEvent = z.discriminatedUnion('type', [PlayerEvent, BookEvent, RulesPublished]);
export type AnyEvent = z.infer<typeof AnyEvent>;
