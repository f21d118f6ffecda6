/**
 * A backup is gzipped JSON, a record to a line: a header, the checkpoints, every row of the three tables, and the
 * SHA-256 of all the lines before. Rows are copied as they are, so nothing here knows what a view or a profile is.
 */
import * as z from 'zod';
import type { DynamoJson } from '../local/database/dynamo-json.ts';
import { CHECKPOINT_NAME } from '../local/folder/kept-checkpoints.ts';

export const FORMAT = 1;

/** In the order of the file, and of loading: the journal must be in place before the projector hears of a commit. */
export const TABLES = ['derived', 'roster', 'log'] as const;

export const Header = z.object({
  backup: z.literal('reel-ledger'),
  format: z.number(),
  takenAt: z.iso.datetime(),
  /** The text of the house secret. */
  secret: z.string(),
  /** Null for a house that has never signed anything. */
  origin: z.string().nullable(),
});
export type Header = z.infer<typeof Header>;

/** Its name becomes a file's, so it must not be a path. */
const Checkpoint = z.strictObject({ checkpoint: z.string().regex(CHECKPOINT_NAME), note: z.string() });

const TableRow = z.strictObject({ table: z.enum(TABLES), row: z.custom<DynamoJson>((row) => Object(row) === row) });

/** Any line between the first and the last. */
export const Content = z.union([TableRow, Checkpoint]);
export type Content = z.infer<typeof Content>;
