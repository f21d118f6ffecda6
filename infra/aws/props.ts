import { Token } from 'aws-cdk-lib';

export interface ReelLedgerProps {
  /** Is invited by e-mail and made a manager. Changing or dropping it later takes nobody's account or role away. */
  readonly managerEmail?: string;
  /** Where alarms are sent, once its owner confirms the subscription. By default, `managerEmail`. */
  readonly alarmEmail?: string;
  /** Lets anyone make an account, and so collect starting money and prizes as often as they like. By default, false. */
  readonly selfSignUp?: boolean;
  /** The throttle on the whole API, which also sets the tables' maximum throughput. 1 to 2,500; by default, 100. */
  readonly requestsPerSecond?: number;
  /** Whether the tables, the house secret and the accounts outlive the stack. By default, true. */
  readonly keepData?: boolean;
  /** Runs the house on a table restored from a backup, named by its stream's ARN, in place of its own log. */
  readonly restoredLogStreamArn?: string;
}

/** Bursts are twice the rate, and an account's default quota for them is 5,000. */
const MAX_REQUESTS_PER_SECOND = 2500;

const EMAIL = /^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/;
const STREAM_ARN = /^arn:[\w-]+:dynamodb:[\w-]+:\d{12}:table\/[\w.-]{3,255}\/stream\/[\d:.T-]+$/;

interface Requirement {
  mustBe: string;
  holds(value: unknown): boolean;
}

const flag: Requirement = { mustBe: 'true or false', holds: (value) => typeof value === 'boolean' };
const email: Requirement = {
  mustBe: 'one e-mail address',
  holds: (value) => typeof value === 'string' && (Token.isUnresolved(value) || EMAIL.test(value)),
};

const REQUIREMENTS: Record<keyof ReelLedgerProps, Requirement> = {
  managerEmail: email,
  alarmEmail: email,
  selfSignUp: flag,
  requestsPerSecond: {
    mustBe: `a whole number from 1 to ${MAX_REQUESTS_PER_SECOND}`,
    holds: (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_REQUESTS_PER_SECOND,
  },
  keepData: flag,
  restoredLogStreamArn: {
    mustBe: "the ARN of a table's stream (arn:aws:dynamodb:REGION:ACCOUNT:table/NAME/stream/TIME)",
    holds: (value) => typeof value === 'string' && STREAM_ARN.test(value),
  },
};

export const PROP_NAMES = Object.keys(REQUIREMENTS);

/** The stack cannot be made as asked. `message` is a sentence for the user. */
export class SetupError extends Error {
  override name = 'SetupError';
}

/** Types do not reach a JavaScript caller or a JSON file, and `"false"` would switch self sign-up on. */
export function checkProps(props: object): asserts props is ReelLedgerProps {
  for (const [name, value] of Object.entries(props)) {
    if (!PROP_NAMES.includes(name)) {
      throw new SetupError(`There is no setting ${JSON.stringify(name)}. The settings are ${PROP_NAMES.join(', ')}.`);
    }
    const { mustBe, holds } = REQUIREMENTS[name as keyof ReelLedgerProps];
    if (value !== undefined && !holds(value)) {
      throw new SetupError(`${name} must be ${mustBe}, not ${JSON.stringify(value)}.`);
    }
  }
}
