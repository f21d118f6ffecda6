/** On one's own machine the house signs a token for whoever asks, so signing in is giving a name and a role. */
import * as z from 'zod';
import { ROLES } from '../../../api/access.ts';
import { ApiError, NoAnswerError } from '../../../api/client/errors.ts';
import { LOCAL_TOKENS_PATH } from '../../../api/sign-in/settings.ts';
import { foldName } from '../../../domain/names.ts';
import { kept } from '../parts/kept.ts';
import { type Session, SignedOut } from './session.ts';

export const LOCAL_ROLES = ['player', ...ROLES] as const;

export const Visitor = z.object({ role: z.enum(LOCAL_ROLES), name: z.string().nullable() });
export type Visitor = z.infer<typeof Visitor>;

/** A token lasts a day, and a kiosk stays open for longer. */
const RENEW_AFTER_MS = 3_600_000;
const TOKEN_TIMEOUT_MS = 10_000;

/** One name is one account, whatever its case. All who give no name share one account for their role. */
export const accountOf = ({ role, name }: Visitor) => (name === null ? `local-${role}` : foldName(name));

export function tokenRequest({ role, name }: Visitor): string {
  return JSON.stringify({ subject: accountOf({ role, name }), roles: role === 'player' ? [] : [role] });
}

export async function localToken(visitor: Visitor): Promise<string> {
  try {
    const request = { method: 'POST', body: tokenRequest(visitor), signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS) };
    const response = await fetch(LOCAL_TOKENS_PATH, request);
    if ([400, 403].includes(response.status)) throw new ApiError(response, await response.json(), undefined);
    return z.object({ accessToken: z.string() }).parse(await response.json()).accessToken;
  } catch (cause) {
    throw cause instanceof ApiError ? cause : new NoAnswerError(location.origin, undefined, cause);
  }
}

export class LocalSession implements Session {
  readonly visitor = kept('tab', 'local visitor', Visitor);
  private issued: { visitor: string; accessToken: string; atMs: number } | null = null;

  get name(): string | null {
    return this.visitor.read()?.name ?? null;
  }

  isSignedIn(): boolean {
    return this.visitor.read() !== null;
  }

  async token(): Promise<string> {
    const visitor = this.visitor.read();
    if (!visitor) throw new SignedOut();
    const who = tokenRequest(visitor);
    if (this.issued?.visitor !== who || Date.now() - this.issued.atMs >= RENEW_AFTER_MS)
      this.issued = { visitor: who, accessToken: await localToken(visitor), atMs: Date.now() };
    return this.issued.accessToken;
  }

  forget(): void {
    this.visitor.write(null);
    this.issued = null;
  }
}
