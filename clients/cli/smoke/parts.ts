/** The parts of a deployed house, and which of them a failure points at. */
import { ApiError, NoAnswerError } from '../../../api/client/errors.ts';
import { playRoutes } from '../../../api/routes/play.ts';
import type { RouteName } from '../../../api/routes.ts';
import { SignInError } from '../failure.ts';

const IF_SILENT = 'If that has no line for the request, read AccessLogs.';

/** Where to look. Each name in CamelCase is an output of the stack. */
export const PARTS = {
  address: 'CloudFront, whose address is Url. AccessLogs shows whether a request reached the gateway.',
  gateway: 'the gateway and its authorizer, in AccessLogs. It takes tokens from the accounts in UserPoolId.',
  accounts: 'the accounts in UserPoolId. Yours must be in the group "manager". Then run "reel-ledger login".',
  api: `the API function, which needs HouseSecret and LogTable. Its log is ApiLogs. ${IF_SILENT}`,
  play: `the Play function, which reads HouseSecret and writes LogTable. Its log is PlayLogs. ${IF_SILENT}`,
  projector: "ProjectorFunction, which LogTable's stream must invoke. Read ProjectorLogs, and look in FailureQueue.",
  subscriber: "SubscriberFunction, which the derived table's stream must invoke. Its log is SubscriberLogs.",
  log: 'the commits in LogTable. If one was changed there, ProjectorLogs has "commit_changed".',
};
export type Part = keyof typeof PARTS;

/** `status` and `id` are those of its answer. Only a function gives an id. */
export interface SentRequest {
  route: RouteName;
  status?: number;
  id?: string | undefined;
}

/** A check that did not hold. Without `blames`, it points at the function that answered last. */
export class CheckFailed extends Error {
  constructor(
    message: string,
    readonly blames?: Part | SentRequest,
  ) {
    super(message);
  }
}

export function blame(error: unknown, last: SentRequest | undefined): { part: Part; request?: SentRequest } {
  const request = (error instanceof CheckFailed && error.blames) || last;
  if (typeof request === 'string') return { part: request };
  if (error instanceof SignInError) return { part: 'accounts' };
  if (!request || error instanceof NoAnswerError) return { part: 'address' };
  if (error instanceof ApiError && error.status < 500 && !request.id) return { part: 'gateway', request };
  if (error instanceof ApiError && [401, 403].includes(error.status)) return { part: 'accounts', request };
  return { part: request.route in playRoutes ? 'play' : 'api', request };
}
