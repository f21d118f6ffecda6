// Bugs to plant in the real source, to show that the simulation can fail. The product has no hook for them:
// a copy is bundled in memory with one piece of text replaced.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { simulationOver } from './changed-copy.ts';

const STORE = 'functions/core/stream-store.ts';
const LOAD = 'const newest = await this.log.newest(this.aggregate, stream);\n    if (newest)';
const REPLAY = 'if (earlier) return replay(earlier, request);';

/** A booking that is alone in its commit is guarded by its key as well, which would hide these bugs in most runs. */
const WITHOUT_KEY = ["origin: 'projector'", "origin: 'generated'"];

/**
 * `breaks` is the check that must notice; `edits` are pairs of the text that is there and its replacement.
 * `likelySeed` is tried before the others, to save time. `npm test` runs it on the sound code too.
 */
export const PLANTED_BUGS = {
  'a bought round held to the limits at the ordinary stake': {
    breaks: 'limits',
    likelySeed: 213,
    file: 'domain/player/spins.ts',
    edits: [['refuseStake(stakeCents,', 'refuseStake(bet.buy ? stakeCents * 0.3 : stakeCents,']],
  },
  'limits judged only for the first spin of a batch': {
    breaks: 'limits',
    likelySeed: 25,
    file: 'domain/player/spins.ts',
    edits: [
      [
        'player = { ...player, ...afterSpin(player, spun, at) };',
        'player = { ...player, ...afterSpin(player, spun, at), limits: player.limits };',
      ],
    ],
  },
  "the tree built on an instance's own last entry": {
    breaks: 'checkpoints',
    likelySeed: 50,
    file: 'functions/core/journal/journal-writer.ts',
    edits: [['last?.index === index - 1 ?', 'last ?']],
  },
  'any open turn taken for the one that was seen': {
    breaks: 'seen turns',
    likelySeed: 16,
    file: 'domain/booth/turns.ts',
    edits: [['if (!seen.turn && !player.turn) return null;', 'if (player.turn) return null;']],
  },
  'an archive file that is there taken for the one just made': {
    breaks: 'archive',
    likelySeed: 10,
    file: 'functions/archiver/handler.ts',
    edits: [['if (await bucket.add(name, gzipSync(text))) return', 'await bucket.add(name, gzipSync(text)); return']],
  },
  'no write condition': {
    breaks: 'nothing lost',
    file: 'functions/core/log-table.ts',
    edits: [["{ lacks: 'version' }", 'undefined']],
  },
  'the key looked up before the newest commit is read': {
    breaks: 'at most once',
    likelySeed: 10,
    file: STORE,
    edits: [
      [LOAD, `const early = await this.log.findByKey(this.aggregate, stream, indexKeyOf(request)); ${LOAD}`],
      ['(await this.find(request, newest))', 'early'],
    ],
  },
  'a refusal before the replay': {
    breaks: 'refusals',
    file: STORE,
    edits: [
      [
        REPLAY,
        `const again = earlier && (await decide(newest.state, timeAfter(newest, this.runtime.nowMs())));
        if (again instanceof Refusal && stream !== 'rules' && earlier.commit.version > 1) return again;
        ${REPLAY}`,
      ],
    ],
  },
  'a stolen name claim': {
    breaks: 'unique names',
    likelySeed: 9,
    file: 'functions/house/roster.ts',
    edits: [['hasName(await this.ownerOf(held, signal), held)', 'hasName(await this.players.read(held.id), held)']],
  },
  'an award booked twice': {
    breaks: 'prize totals',
    likelySeed: 4,
    file: 'functions/booth/bookkeeper.ts',
    edits: [['waiting = await this.booked.missingOf(waiting);', ''], WITHOUT_KEY],
  },
  'a booking that another projector made meanwhile, made again': {
    breaks: 'prize totals',
    likelySeed: 10,
    file: 'functions/booth/bookkeeper.ts',
    edits: [['since.has(sourceOf(booking))', 'false'], WITHOUT_KEY],
  },
  'a journal entry written over the winner of a race': {
    breaks: 'journal',
    likelySeed: 2,
    file: 'functions/core/journal/journal.ts',
    edits: [['version: 1, value: entry', 'version: Date.parse(entry.at), value: entry']],
  },
  'a lost record that the next does not cover': {
    breaks: 'journal',
    file: 'functions/core/journal/journal-writer.ts',
    edits: [['from: last + 1,', 'from: to,']],
  },
  'journaled versions that are kept though their entries were skipped': {
    breaks: 'journal',
    likelySeed: 22,
    file: 'functions/core/journal/journaled-versions.ts',
    edits: [['this.known.clear();', '']],
  },
  'an entry folded into a view twice': {
    breaks: 'views',
    likelySeed: 2,
    file: 'functions/core/journal/stored-view.ts',
    edits: [['if (index < (stored.get(id)?.version ?? 0)) continue;', '']],
  },
  "a view's rows remembered though another projector has folded since": {
    breaks: 'views',
    likelySeed: 4,
    file: 'functions/core/journal/row-cache.ts',
    edits: [['kept?.entries === entries', 'kept']],
  },
  'a subscription moved on though its work failed': {
    breaks: 'views',
    likelySeed: 26,
    file: 'functions/core/journal/subscriptions.ts',
    edits: [['subscription.handle(entries, signal)', 'subscription.handle(entries, signal).catch(() => true)']],
  },
  'a feed that skips the rest of an entry': {
    breaks: 'feed',
    likelySeed: 7,
    file: 'functions/api/feed.ts',
    edits: [['read === size ? [index + 1, 0] : [index, read]', '[index + 1, 0]']],
  },
  'a resent write not recognised as its own': {
    breaks: 'at most once',
    likelySeed: 16,
    file: STORE,
    edits: [["'generated' ? !request.mayHaveLanded", "'generated' ? true"]],
  },
  'a UUIDv7 compared with the last key, not the greatest': {
    breaks: 'at most once',
    likelySeed: 3,
    file: 'functions/core/request.ts',
    edits: [['uuid > soFar ? uuid : soFar', 'uuid || soFar']],
  },
  'a refusal believed from the remembered copy': {
    breaks: 'refusals',
    likelySeed: 16,
    file: STORE,
    edits: [
      ["if (decision instanceof Refusal) return 'undecided';", 'if (decision instanceof Refusal) return decision;'],
    ],
  },
  'a remembered copy used without regard to the key': {
    breaks: 'at most once',
    likelySeed: 17,
    file: STORE,
    edits: [['!cached || !isNewKey(request, cached)', '!cached']],
  },
  'reads that are not consistent': {
    breaks: 'fresh reads',
    // The house cannot ask for such a read, so this is a port that breaks its contract.
    likelySeed: 5,
    file: 'test/simulation/instance.ts',
    edits: [["scope === 'global' &&", "table.name === 'log' &&"]],
  },
  'rules that are never read again': {
    breaks: 'rules in force',
    likelySeed: 5,
    file: 'functions/house/revisions.ts',
    edits: [
      ['isFresh(known.readAtMs, this.runtime) &&', "(stream === 'rules' || isFresh(known.readAtMs, this.runtime)) &&"],
    ],
  },
  'a slot that is never read again': {
    breaks: 'rules in force',
    likelySeed: 38,
    file: 'functions/house/revisions.ts',
    edits: [
      ['isFresh(known.readAtMs, this.runtime) &&', "(stream !== 'rules' || isFresh(known.readAtMs, this.runtime)) &&"],
    ],
  },
  'a batch whose spins all start from the same state': {
    breaks: 'money',
    likelySeed: 21,
    file: 'domain/player/spins.ts',
    edits: [['...afterSpin(player, spun, at) }', 'nonce: player.nonce + 1 }']],
  },
  'a seed in the log': {
    breaks: 'secrecy',
    file: 'functions/house/seeds.ts',
    edits: [['return seed;', "this.runtime.log({ level: 'info', seed }); return seed;"]],
  },
};

/** `simulate`, on a house that has the bug. Throws if the source no longer holds the text to replace. */
export async function simulationWith({ file, edits }) {
  const path = fileURLToPath(new URL(`../../${file}`, import.meta.url));
  let contents = await readFile(path, 'utf8');
  for (const [text, replacement] of edits) {
    const pieces = contents.split(text);
    if (pieces.length !== 2) throw new Error(`${file} must hold this text exactly once, to plant a bug in: ${text}`);
    contents = pieces.join(replacement);
  }
  return simulationOver(file, contents);
}
