import * as z from 'zod';
import { COMMIT_FORMAT, type Commit, hashOf } from '../core/commit.ts';
import { isKnownEventType } from '../events.ts';
import { pathText } from '../field-errors.ts';
import { unlessThrown } from '../unless-thrown.ts';
import { shown } from './faults.ts';
import { UnreadableExport } from './lines.ts';
import type { UnverifiedCommit } from './read-history.ts';

/** A later release wrote this. It is no fault of the house, and no proof of its honesty either. */
export class NewerReleaseNeeded extends UnreadableExport {
  constructor({ stream, version }: { stream: string; version?: unknown }, unknown: string) {
    super(
      `Version ${shown(version)} of ${shown(stream)} has ${unknown}, which this release does not know. A newer release of Reel Ledger is needed to judge this history.`,
    );
  }
}

const compiled = new WeakMap<z.ZodType, z.ZodType>();

/** Generated code checks a commit several times faster. A page's security policy may forbid it. */
export function quickest<Schema extends z.ZodType>(schema: Schema): Schema {
  if (!compiled.has(schema)) compiled.set(schema, z.config().jitless ? schema : z.compile(schema));
  return compiled.get(schema) as Schema;
}

/** The commit, or what is wrong with its shape. Throws `NewerReleaseNeeded`. */
export function parseCommit<Event>(
  schema: z.ZodType<Commit<Event>>,
  unverified: UnverifiedCommit,
): Commit<Event> | string {
  // A copy drops any field named __proto__, and so fails its hash. Spins need none: each is compared with a new one.
  const needsNoCopy = Object(unverified.events)[0]?.type === 'Spun' && !Object.hasOwn(unverified, '__proto__');
  if (needsNoCopy && quickest(schema).validate(unverified)) return unverified as UnverifiedCommit & Commit<Event>;
  const parsed = quickest(schema).safeParse(unverified);
  if (parsed.success) return parsed.data;
  refuseIfNewer(unverified);
  const { path, message } = firstIssue(parsed.error.issues);
  const found = path.reduce<unknown>((value, key) => Object(value)[key], unverified);
  return `${pathText(path) || 'The commit'} is malformed (${shown(message)}): found ${shown(found)}.`;
}

/** Of a union, the issue of the choice that came closest: one whose `type` and `game` fit, with the fewest issues. */
function firstIssue([issue]: z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  if (issue?.code !== 'invalid_union' || issue.errors.length === 0) return issue ?? { path: [], message: '' };
  const distance = (issues: z.core.$ZodIssue[]) =>
    issues.reduce((sum, { path }) => sum + (path[0] === 'type' ? 100 : path[0] === 'game' ? 10 : 1), 0);
  const closest = firstIssue(issue.errors.reduce((best, next) => (distance(next) < distance(best) ? next : best)));
  return { path: [...issue.path, ...closest.path], message: closest.message };
}

export function refuseIfNewer(unverified: UnverifiedCommit): void {
  const { format, events, hash } = unverified;
  if (typeof format === 'number' && format > COMMIT_FORMAT) {
    throw new NewerReleaseNeeded(unverified, `format ${format}`);
  }
  const types: unknown[] = Array.isArray(events) ? events.map((event) => Object(event).type) : [];
  const unknownType = types.find((type) => typeof type === 'string' && !isKnownEventType(type));
  // If the hash is wrong too, the commit was damaged, and that is a fault.
  if (unknownType !== undefined && hash === unlessThrown(RangeError, () => hashOf(unverified))) {
    throw new NewerReleaseNeeded(unverified, `an event of type ${shown(unknownType)}`);
  }
}
