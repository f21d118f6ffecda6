/** The files of a local house. */
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { cp, mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isNoteOrigin, originFrom } from '../../../functions/house/keyring.ts';
import { removeSqlite } from '../sqlite/open-sqlite.ts';
import { StartError } from '../start-error.ts';
import { lockFile } from './file-lock.ts';

const newKey = () => randomBytes(32).toString('hex');

export class DataFolder {
  readonly path = resolve(this.givenPath);
  readonly databasePath = join(this.path, 'house.sqlite');
  /** A database that is still being made. */
  readonly draftPath = join(this.path, 'draft.sqlite');
  readonly lockPath = join(this.path, 'lock');
  readonly secretPath = join(this.path, 'house-secret.json');
  readonly originPath = join(this.path, 'origin');
  readonly checkpointsPath = join(this.path, 'checkpoints');
  readonly lostCheckpointsPath = join(this.path, 'lost-checkpoints');
  /** Only if the tables are in a DynamoDB server: what their names start with. */
  readonly tablePrefixPath = join(this.path, 'dynamodb-tables');
  /** A folder of format 1 or 2 has its tables here, and has the file `running` unless it was stopped cleanly. */
  readonly levelDbPath = join(this.path, 'dynamodb');
  readonly runningPath = join(this.path, 'running');
  /** Where those tables wait to be deleted, once SQLite has them. */
  readonly retiredPath = join(this.path, 'dynamodb-moved');

  readonly firstStart = this.marker('new-house');
  readonly restore = this.marker('restoring');
  /** Recovery from lost commits begins before the house is wound back, so that no later start can miss it. */
  readonly recovery = this.marker('wound-back');

  constructor(private readonly givenPath: string) {}

  /** Makes the folder if there is none, and keeps every other server and restore out. `undo` leaves no trace. */
  async lock(): Promise<{ release(): void; undo(): void }> {
    const firstMade = await this.explained(mkdir(this.path, { recursive: true, mode: 0o700 }));
    if (firstMade) await syncFolder(dirname(firstMade));
    const wasThere = existsSync(this.lockPath);
    const release = await this.explained(Promise.resolve(this.lockPath).then(lockFile));
    if (!release) {
      throw new StartError(
        `${this.path} is in use by another reel-ledger. Stop that one, or choose another with --data.`,
      );
    }
    const undo = () => {
      release();
      if (!wasThere) rmSync(this.lockPath, { force: true });
    };
    return { release, undo };
  }

  /** True once a first start has finished, even if the database has been lost since. */
  hasHouse(): boolean {
    return existsSync(this.secretPath) && !this.firstStart.isUnderWay();
  }

  async adoptDraft(): Promise<void> {
    // Files that an earlier database left must not be taken for this one's.
    removeSqlite(this.databasePath);
    await this.explained(rename(this.draftPath, this.databasePath));
    removeSqlite(this.draftPath);
    await syncFolder(this.path);
  }

  /** Copies files to a new folder beside this one, and gives its path. Inside, they would keep what is later erased. */
  async copyOut(files: string[], name: string): Promise<string> {
    const copy = `${this.path}-${name}`;
    try {
      await mkdir(copy, { recursive: true, mode: 0o700 });
      for (const file of files) await cp(file, join(copy, basename(file)), { recursive: true });
      return copy;
    } catch (cause) {
      throw new StartError(
        `Damaged files must be kept beside the data folder, but ${copy} cannot be written: ${(cause as Error).message}. Copy the data folder to a place that has room and can be written, and start there.`,
        { cause },
      );
    }
  }

  /** Only ever for a new database: a new secret beside old players would hide that theirs is lost. */
  async beginNewHouse(): Promise<void> {
    await this.firstStart.begin();
    if (!existsSync(this.secretPath))
      await this.writePrivately(this.secretPath, `${JSON.stringify({ current: newKey() })}\n`);
  }

  /** Throws away the house that is here, which must be an empty one or the rest of an interrupted restore. */
  async beginRestore({ secret, origin }: { secret: string; origin: string | null }): Promise<void> {
    await this.restore.begin();
    removeSqlite(this.databasePath);
    const paths = [this.levelDbPath, this.runningPath, this.checkpointsPath, this.originPath, this.firstStart.path];
    for (const path of paths) await this.explained(rm(path, { recursive: true, force: true }));
    await this.writePrivately(this.secretPath, secret);
    if (origin) await this.writePrivately(this.originPath, `${origin}\n`);
  }

  readSecret(): Promise<string> {
    return readFile(this.secretPath, 'utf8');
  }

  /** Kept, so that a token outlives a restart. Losing it costs nothing but new tokens. */
  async tokenKey(): Promise<string> {
    const path = join(this.path, 'token-key');
    const kept = await readFile(path, 'utf8').catch(() => '');
    if (kept) return kept;
    const key = newKey();
    await this.writePrivately(path, key);
    return key;
  }

  /**
   * The name that the house signs under. It must never change, so it goes wherever the house goes: into a backup, and
   * on AWS into the house secret, as its `origin`.
   */
  async origin(): Promise<string> {
    if (!existsSync(this.originPath)) await this.writePrivately(this.originPath, `${originFrom(newKey())}\n`);
    const origin = (await readFile(this.originPath, 'utf8')).trim();
    if (isNoteOrigin(origin)) return origin;
    throw new StartError(`${this.originPath} is damaged. Put the first line of any of the house's checkpoints in it.`);
  }

  /** A checkpoint that is there already stays as it is. */
  async keepCheckpoint(name: string, note: string): Promise<void> {
    await this.explained(mkdir(this.checkpointsPath, { recursive: true }));
    const path = join(this.checkpointsPath, name);
    if (!existsSync(path)) await this.writePrivately(path, note, join(this.path, 'checkpoint.new'));
  }

  /** Whole or not at all, synced, and readable by the owner alone. */
  async writePrivately(path: string, text: string, draft = `${path}.new`): Promise<void> {
    await this.explained(writeFile(draft, text, { mode: 0o600, flush: true }));
    await this.explained(rename(draft, path));
    await syncFolder(dirname(path));
  }

  /** A file that is there from the start of some work to its end, however many runs that takes. */
  private marker(name: string) {
    const path = join(this.path, name);
    return {
      path,
      begin: () => this.writePrivately(path, newKey()),
      isUnderWay: () => existsSync(path),
      /** Differs each time that the work is begun. */
      id: () => readFile(path, 'utf8'),
      finish: () => this.explained(rm(path)).then(() => syncFolder(this.path)),
    };
  }

  private explained<Value>(work: Promise<Value>): Promise<Value> {
    return work.catch((cause: NodeJS.ErrnoException) => {
      const why = cause.code === 'EEXIST' ? 'it is a file, not a folder' : cause.message;
      throw new StartError(`The data folder ${this.path} cannot be written: ${why}.`, { cause });
    });
  }
}

/** Makes the names in a folder outlast a power cut. Windows and some network file systems cannot, and are let off. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r').catch(() => null);
  await folder?.sync().catch(() => {});
  await folder?.close();
}
