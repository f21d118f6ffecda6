/** What a local house keeps on disk beside its tables. */
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isNoteOrigin, originFrom } from '../../../functions/house/keyring.ts';
import { StartError } from '../start-error.ts';

const newKey = () => randomBytes(32).toString('hex');

export class DataFolder {
  readonly path: string;
  readonly databasePath: string;
  readonly secretPath: string;
  readonly runningPath: string;
  readonly originPath: string;
  readonly checkpointsPath: string;
  private readonly newHousePath: string;
  private readonly restoringPath: string;

  constructor(path: string) {
    this.path = resolve(path);
    this.databasePath = join(this.path, 'dynamodb');
    this.secretPath = join(this.path, 'house-secret.json');
    this.runningPath = join(this.path, 'running');
    this.originPath = join(this.path, 'origin');
    this.checkpointsPath = join(this.path, 'checkpoints');
    this.newHousePath = join(this.path, 'new-house');
    this.restoringPath = join(this.path, 'restoring');
  }

  async create(): Promise<void> {
    const firstMade = await this.explained(mkdir(this.path, { recursive: true, mode: 0o700 }));
    if (firstMade) await syncFolder(dirname(firstMade));
  }

  /** Only ever for a new database: a new secret beside old players would hide that theirs is lost. */
  async beginNewHouse(): Promise<void> {
    await this.writePrivately(this.newHousePath, '');
    if (!existsSync(this.secretPath))
      await this.writePrivately(this.secretPath, `${JSON.stringify({ current: newKey() })}\n`);
  }

  /** True from `beginNewHouse` until `finishNewHouse`, however many starts that takes. */
  isNewHouse(): boolean {
    return existsSync(this.newHousePath);
  }

  async finishNewHouse(): Promise<void> {
    await this.explained(rm(this.newHousePath));
    await syncFolder(this.path);
  }

  /** Throws away the house that is here, which must be an empty one or the rest of an interrupted restore. */
  async beginRestore({ secret, origin }: { secret: string; origin: string | null }): Promise<void> {
    await this.create();
    await this.writePrivately(this.restoringPath, '');
    await this.markRunning();
    const paths = [this.databasePath, this.checkpointsPath, this.originPath, this.newHousePath];
    for (const path of paths) await this.explained(rm(path, { recursive: true, force: true }));
    await this.writePrivately(this.secretPath, secret);
    if (origin) await this.writePrivately(this.originPath, `${origin}\n`);
  }

  /** True from `beginRestore` until `finishRestore`. */
  isBeingRestored(): boolean {
    return existsSync(this.restoringPath);
  }

  async finishRestore(): Promise<void> {
    await this.markStopped();
    await this.explained(rm(this.restoringPath));
    await syncFolder(this.path);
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

  /** True if the last run never reached `markStopped`. */
  async markRunning(): Promise<boolean> {
    const wasRunning = existsSync(this.runningPath);
    await this.writePrivately(this.runningPath, `${process.pid}\n`);
    return wasRunning;
  }

  markStopped(): Promise<void> {
    return rm(this.runningPath, { force: true });
  }

  stoppedCleanly(): boolean {
    return !existsSync(this.runningPath) && !this.isNewHouse();
  }

  /** The id of the process that marked the folder as running, if another process with that id is alive. */
  runningProcess(): number | null {
    try {
      const pid = Number(readFileSync(this.runningPath, 'utf8'));
      // Signal 0 sends nothing. It throws if there is no such process.
      return pid > 0 && pid !== process.pid && process.kill(pid, 0) ? pid : null;
    } catch {
      return null;
    }
  }

  /** Whole or not at all, synced, and readable by the owner alone. */
  writePrivately(path: string, text: string, draft = `${path}.new`): Promise<void> {
    const write = async () => {
      const file = await open(draft, 'w', 0o600);
      try {
        await file.writeFile(text);
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(draft, path);
      await syncFolder(dirname(path));
    };
    return this.explained(write());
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
