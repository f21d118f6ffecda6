/** On one's own machine the house signs a token for whoever asks, so signing in is choosing a role. */
import * as z from 'zod';
import { ROLES } from '../../../api/access.ts';
import { NoAnswerError } from '../../../api/client-errors.ts';
import { LOCAL_TOKENS_PATH } from '../../../api/sign-in.ts';
import { kept } from '../house/kept.ts';
import { type Session, SignedOut } from './session.ts';

const LocalRole = z.enum(['player', ...ROLES]);
export type LocalRole = z.infer<typeof LocalRole>;

/** A token lasts a day, and a kiosk stays open for longer. */
const RENEW_AFTER_MS = 3_600_000;

export class LocalSession implements Session {
  readonly signOutUrl = null;
  private readonly role = kept('tab', 'local role', LocalRole);
  private issued: { role: LocalRole; accessToken: string; atMs: number } | null = null;

  signIn(role: LocalRole): void {
    this.role.write(role);
  }

  isSignedIn(): boolean {
    return this.role.read() !== null;
  }

  async token(): Promise<string> {
    const role = this.role.read();
    if (!role) throw new SignedOut();
    if (this.issued?.role === role && Date.now() - this.issued.atMs < RENEW_AFTER_MS) return this.issued.accessToken;
    try {
      const body = JSON.stringify({ subject: `local-${role}`, roles: role === 'player' ? [] : [role] });
      const response = await fetch(LOCAL_TOKENS_PATH, { method: 'POST', body });
      const { accessToken } = z.object({ accessToken: z.string() }).parse(await response.json());
      this.issued = { role, accessToken, atMs: Date.now() };
      return accessToken;
    } catch (cause) {
      throw new NoAnswerError(location.origin, undefined, cause);
    }
  }

  forget(): void {
    this.role.write(null);
    this.issued = null;
  }
}
