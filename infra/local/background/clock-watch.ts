/** Tells whoever runs a local house that commits are dated in the future, as after a start with a wrong clock. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isInFuture } from '../../../domain/ledger/clock.ts';
import { playerIdOf } from '../../../domain/streams.ts';
import type { House } from '../../../functions/house/house.ts';
import type { LogItem } from '../../../functions/store/tables.ts';

const SAVE_EVERY_MS = 60_000;
const MAX_NAMED = 10;

/** A file keeps the latest date of any commit, to the minute, so that a start reads the streams only if one may be ahead. */
export class ClockWatch {
  private readonly path: string;
  private readonly named = new Set<string>();
  private savedMs = 0;
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    dataDir: string,
    private readonly nowMs: () => number,
    private readonly notify: (message: string) => void,
  ) {
    this.path = join(dataDir, 'latest-commit');
  }

  /** Hears of each new commit. */
  add({ stream, commit }: LogItem): void {
    const { at } = JSON.parse(commit);
    this.look(stream, at);
    if (this.savedMs > 0 && Date.parse(at) > this.savedMs + SAVE_EVERY_MS) this.save(Date.parse(at));
  }

  /** Looks at the newest commit of every stream, unless the file shows that there is no need. */
  async checkStreams({ log }: House, signal: AbortSignal): Promise<void> {
    const saved = new Date(await readFile(this.path, 'utf8').catch(() => '')).getTime();
    if (saved <= this.nowMs()) {
      this.savedMs = saved;
      return;
    }
    let latestMs = this.nowMs();
    for await (const streams of log.everyStream()) {
      for (const stream of streams) {
        const at = await log.newestTime(stream);
        if (!at) continue;
        this.look(stream, at);
        latestMs = Math.max(latestMs, Date.parse(at));
      }
      // SQLite's reads never wait, so requests get their turn only here.
      await setImmediate();
      if (signal.aborted) return;
    }
    this.save(latestMs);
  }

  finished(): Promise<unknown> {
    return this.saving;
  }

  /** A failure to save costs no more than a warning that comes with the stream's next commit and not at the start. */
  private save(atMs: number): void {
    this.savedMs = atMs;
    this.saving = this.saving.then(() => writeFile(this.path, new Date(atMs).toISOString())).catch(() => {});
  }

  private look(stream: string, at: string): void {
    if (this.named.has(stream) || !isInFuture(at, new Date(this.nowMs()).toISOString())) return;
    this.named.add(stream);
    const id = playerIdOf(stream);
    const advice = id ? ` If this machine's clock is right, run "reel-ledger players correct-clock ${id}".` : '';
    if (this.named.size <= MAX_NAMED) this.notify(`${stream} has commits dated in the future, at ${at}.${advice}`);
    if (this.named.size === MAX_NAMED + 1)
      this.notify('So have more streams. "reel-ledger verify --json" lists them all.');
  }
}
