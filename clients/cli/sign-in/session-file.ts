import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { configFolder, saveSecret } from '../config-folder.ts';
import { SignInError } from '../failure.ts';

const Session = z.object({
  format: z.literal(1),
  /** Who gave the tokens. The refresh token is sent nowhere else, whatever the house says later. */
  tokenEndpoint: z.string(),
  clientId: z.string(),
  accessToken: z.string(),
  expiresAtMs: z.number(),
  refreshToken: z.string().optional(),
});
export type Session = z.infer<typeof Session>;

function sessionPath(origin: string): string {
  return join(configFolder(), `${encodeURIComponent(new URL(origin).origin)}.json`);
}

function cannotBe(done: string, origin: string) {
  return ({ message }: Error): never => {
    throw new SignInError(`The sign-in cannot be ${done} ${sessionPath(origin)}: ${message}`);
  };
}

/** Null if there is none, or if it is damaged: signing in again cures both. */
export function readSession(origin: string): Promise<Session | null> {
  return readFile(sessionPath(origin), 'utf8')
    .then((text) => Session.safeParse(JSON.parse(text)).data ?? null)
    .catch((error) =>
      error instanceof SyntaxError || error.code === 'ENOENT' ? null : cannotBe('read from', origin)(error),
    );
}

export function writeSession(origin: string, session: Session): Promise<void> {
  return saveSecret(sessionPath(origin), session).catch(cannotBe('saved in', origin));
}

export function removeSession(origin: string): Promise<void> {
  return rm(sessionPath(origin), { force: true }).catch(cannotBe('removed from', origin));
}
