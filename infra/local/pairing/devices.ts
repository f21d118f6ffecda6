/** The life of a device: a code waits for it, it pairs, and it is revoked. Codes are kept in memory only. */
import { problem } from '../../../api/problems.ts';
import { CODE_MINUTES, type CodeRequest, type Device, type PairingRequest } from '../../../api/sign-in/devices.ts';
import { sha256Hex } from '../../../domain/core/hash.ts';
import { Rejection } from '../../../functions/api/http.ts';
import { forbidden } from '../http/origins.ts';
import { foldCode, newCode, newDeviceId } from './codes.ts';
import type { StoredDevice } from './device-file.ts';
import { GuessLimit } from './guess-limit.ts';

const CODE_MS = CODE_MINUTES * 60_000;

/** A name holds no brackets, so no name can pass for another device's actor. */
const actorOf = (name: string, id: string) => `${name} (device ${id})`;

interface Entry {
  device: Device;
  codeHash?: string;
  /** Set once it has paired. */
  tokenHash?: string;
}

export class Devices {
  private readonly guesses = new GuessLimit(this.nowMs);
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(
    private entries: Entry[],
    private readonly write: (devices: StoredDevice[]) => Promise<void>,
    private readonly nowMs: () => number,
  ) {}

  /** Newest first. */
  list(): Device[] {
    this.dropExpiredCodes();
    return this.entries.map(({ device }) => device).reverse();
  }

  /** The paired device that has this access token. */
  holderOf(token: string): Device | undefined {
    const device = this.withToken(token)?.device;
    return device?.status === 'paired' ? device : undefined;
  }

  makeCode({ name, role }: CodeRequest): { device: Device; code: string; expiresAt: string } {
    let id = newDeviceId();
    while (this.withId(id)) id = newDeviceId();
    const device: Device = { id, name, role, actor: actorOf(name, id), status: 'waiting', since: this.now() };
    const code = newCode();
    this.entries.push({ device, codeHash: sha256Hex(foldCode(code)) });
    return { device, code, expiresAt: new Date(Date.parse(device.since) + CODE_MS).toISOString() };
  }

  /** A request whose token is paired already is a repeat, and gets the same answer. */
  async pair({ code, token }: PairingRequest, fromAddress: string): Promise<Device> {
    this.guesses.check(fromAddress);
    const entry = this.withToken(token) ?? this.useCode(code, token);
    if (entry?.device.status !== 'paired') {
      this.guesses.countWrong(fromAddress);
      throw forbidden('That code is wrong, used or expired. Check it, or ask the manager for a new one.');
    }
    await this.save('The pairing cannot be saved.');
    return entry.device;
  }

  /** It takes effect before it is saved, so that a full disk keeps nobody in. */
  async revoke(id: string): Promise<Device> {
    this.dropExpiredCodes();
    const entry = this.withId(foldCode(id));
    if (!entry) throw new Rejection(problem('not_found', 'No device has that id.'));
    if (entry.device.status !== 'revoked') entry.device = { ...entry.device, status: 'revoked', since: this.now() };
    await this.save('The device is shut out, but a restart would let it in until this is saved.');
    return entry.device;
  }

  private useCode(code: string, token: string): Entry | undefined {
    this.dropExpiredCodes();
    const hash = sha256Hex(foldCode(code));
    const entry = this.entries.find(({ device, codeHash }) => device.status === 'waiting' && codeHash === hash);
    if (!entry) return undefined;
    entry.device = { ...entry.device, status: 'paired', since: this.now() };
    entry.tokenHash = sha256Hex(token);
    return entry;
  }

  /** A code from the future goes too, or setting the clock back would lengthen its life. */
  private dropExpiredCodes(): void {
    this.entries = this.entries.filter(({ device: { status, since } }) => {
      const ageMs = this.nowMs() - Date.parse(since);
      return status !== 'waiting' || (ageMs >= 0 && ageMs < CODE_MS);
    });
  }

  /** One write at a time, each of the devices as they are when it starts. */
  private async save(ifItFails: string): Promise<void> {
    const saving = this.lastSave.then(() =>
      this.write(this.entries.flatMap(({ device, tokenHash }) => (tokenHash ? { device, tokenHash } : []))),
    );
    this.lastSave = saving.catch(() => {});
    await saving.catch((error: Error) => {
      throw new Rejection(problem('try_again', `${ifItFails} ${error.message} Put that right, and try again.`));
    });
  }

  private withId(id: string): Entry | undefined {
    return this.entries.find(({ device }) => device.id === id);
  }

  private withToken(token: string): Entry | undefined {
    const hash = sha256Hex(token);
    return this.entries.find(({ tokenHash }) => tokenHash === hash);
  }

  private now(): string {
    return new Date(this.nowMs()).toISOString();
  }
}
