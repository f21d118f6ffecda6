/** Who may do what. The route table names these grants, and `isAllowed` is the only judge of them. */
import { accountPlayerId, kindOf, playerIdOf, RULES_STREAM, slotIdOf } from '../domain/streams.ts';

/** The roles that people have. They are the user pool's groups. */
export const STAFF_ROLES = ['attendant', 'manager', 'auditor'] as const;

/** A `service` is an operator's own backend. It is no account, holds no player, and any other role it has is ignored. */
export const ROLES = [...STAFF_ROLES, 'service'] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  subject: string;
  roles: Role[];
  /** The operator's own issuer, if that is who signed the caller in. */
  issuer?: string;
}

/** Each grant, as it reads in "This needs ...". */
const GRANTS = {
  public: 'no token',
  account: 'any signed-in account',
  holder: "the player's holder (the account that enrolled it, or an attendant for a walk-in)",
  attendant: 'an attendant',
  manager: 'a manager',
  auditor: 'an auditor',
  service: 'a service',
  revealingManager: 'a manager who sends no clientSeed',
  rulesReader: 'any account, for the rules and for a slot',
} as const;
export type Grant = keyof typeof GRANTS;

/** What a request is aimed at. */
export interface Target {
  playerId?: string | undefined;
  stream?: string | undefined;
  /** Only called where the answer matters, so that a stranger's body is never parsed. */
  setsClientSeed(): boolean;
}

/** A manager may do all that an attendant or an auditor may. */
export function hasRole({ roles }: { roles: readonly Role[] }, role: Role): boolean {
  if (roles.includes('service')) return role === 'service';
  return roles.includes(role) || (roles.includes('manager') && role !== 'service');
}

export function isAllowed(grants: readonly Grant[], caller: Caller, target: Target): boolean {
  if (hasRole(caller, 'service')) return grants.includes('service') || grants.includes('public');
  return grants.some((grant) => {
    switch (grant) {
      case 'public':
      case 'account':
        return true;
      case 'holder':
        return holds(caller, target.playerId ?? playerIdOf(target.stream ?? ''));
      case 'revealingManager':
        return hasRole(caller, 'manager') && !target.setsClientSeed();
      case 'rulesReader':
        return target.stream === RULES_STREAM || slotIdOf(target.stream ?? '') !== null;
      default:
        return hasRole(caller, grant);
    }
  });
}

/** Staff pass for an id that is nobody's, and hear "not found"; others cannot tell it from a real one. */
export function holds(caller: Caller, playerId: string | null): boolean {
  if (playerId === null) return false;
  return kindOf(playerId) === 'account' ? playerId === accountPlayerId(caller.subject) : hasRole(caller, 'attendant');
}

export function whoMay(grants: readonly Grant[]): string {
  return grants.map((grant) => GRANTS[grant]).join(', or ');
}
