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
  rulesReader: 'any account or service, for the rules and for a slot',
  playersService: "a service, for a player's stream",
  viewReader: 'any account or service, for a view whose readers are accounts',
} as const;
export type Grant = keyof typeof GRANTS;

/** What a request is aimed at. */
interface Target {
  playerId?: string | undefined;
  stream?: string | undefined;
  /** It is a view that any account may read. */
  isOpenView?: boolean;
  /** Only called where the answer matters, so that a stranger's body is never parsed. */
  setsClientSeed(): boolean;
}

/** A manager may do all that an attendant or an auditor may. */
export function hasRole({ roles }: { roles: readonly Role[] }, role: Role): boolean {
  if (roles.includes('service')) return role === 'service';
  return roles.includes(role) || (roles.includes('manager') && role !== 'service');
}

export function isAllowed(grants: readonly Grant[], caller: Caller, target: Target): boolean {
  const isService = hasRole(caller, 'service');
  return grants.some((grant) => {
    switch (grant) {
      case 'public':
        return true;
      case 'account':
        return !isService;
      case 'playersService':
        return isService && playerIdOf(target.stream ?? '') !== null;
      case 'viewReader':
        return target.isOpenView === true;
      case 'holder':
        return !isService && holds(caller, target.playerId ?? playerIdOf(target.stream ?? ''));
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
