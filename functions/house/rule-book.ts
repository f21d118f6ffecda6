/** The house's rules: publishes them, and finds the revision to play under. */
import { Refusal } from '../../domain/refusals.ts';
import { publishRules } from '../../domain/rules/decide.ts';
import { REVISION_0, type Revision, type Rules } from '../../domain/rules/document.ts';
import type { RulesPublished } from '../../domain/rules/events.ts';
import { RULES_STREAM } from '../../domain/streams.ts';
import type { LogTable } from '../core/log-table.ts';
import type { CommandRequest } from '../core/request.ts';
import type { Runtime } from '../core/runtime.ts';
import { StreamStore } from '../core/stream-store.ts';
import { RULES } from '../store/codecs/published.ts';
import { missingRevision, Revisions } from './revisions.ts';

export class RuleBook {
  readonly revisions: Revisions<Revision, RulesPublished>;
  private readonly store: StreamStore<Revision, RulesPublished, Refusal>;

  constructor(log: LogTable, runtime: Runtime) {
    this.revisions = new Revisions(RULES, log, runtime);
    this.store = new StreamStore(RULES, log, runtime);
  }

  /** `atLeast` is the revision that the player has met, maybe on another instance. */
  async inForce(atLeast = 0): Promise<Revision> {
    const found = await this.revisions.inForce(RULES_STREAM, atLeast);
    return found && found.revision >= atLeast ? found : missingRevision(RULES_STREAM, atLeast);
  }

  async readNewest(): Promise<Revision> {
    return (await this.revisions.readNewest(RULES_STREAM)) ?? REVISION_0;
  }

  /** Null if it has not been published. */
  find(number: number): Promise<Revision | null> {
    return this.revisions.find(RULES_STREAM, number);
  }

  /** A revision that an event names, and that therefore exists. */
  async named(number: number): Promise<Revision> {
    return (await this.find(number)) ?? missingRevision(RULES_STREAM, number);
  }

  /** `checkNew` throws if it refuses the rules. It runs after the key is looked up, so an accepted request replays. */
  async publish(replaces: number, rules: Rules, request: CommandRequest, checkNew: (inForce: Rules) => void) {
    const result = await this.store.execute(RULES_STREAM, request, (current) => {
      checkNew(current.rules);
      return publishRules(replaces, rules, current);
    });
    if (!(result instanceof Refusal)) this.revisions.learn(result.commit);
    return result;
  }
}
