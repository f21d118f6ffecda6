/** An export is JSON Lines: a commit or a journal entry on each line, and last every stream's head, so that a cut is noticed. */
import * as z from 'zod';
import { hex64, positive } from '../core/fields.ts';
import { playerStream, RULES_STREAM, slotIdOf } from '../streams.ts';

export type Heads = Map<string, { version: number; hash: string }>;

/** About 130 KB a line, well inside the longest line that is read. */
const HEADS_PER_LINE = 1000;

/** `player` marks one player's export, which has no prize book. */
export function* headsLines(heads: Heads, player?: string): Generator<string> {
  const entries = [...heads];
  for (let start = 0; start === 0 || start < entries.length; start += HEADS_PER_LINE) {
    const end = start + HEADS_PER_LINE >= entries.length ? { end: true, player } : {};
    yield `${JSON.stringify({ heads: Object.fromEntries(entries.slice(start, start + HEADS_PER_LINE)), ...end })}\n`;
  }
}

export const HeadsLine = z.object({
  heads: z.record(z.string(), z.object({ version: positive, hash: hex64 })),
  end: z.literal(true).optional(),
  player: z.string().optional(),
});

export function isInExportOf(player: string, stream: string): boolean {
  return stream === playerStream(player) || stream === RULES_STREAM || slotIdOf(stream) !== null;
}
