/** Stops synthesis at a setting that is misspelt, wrong, or given without the others that it needs. */
import { Token } from 'aws-cdk-lib';
import type { ICertificate } from 'aws-cdk-lib/aws-certificatemanager';
import type { IEventBus } from 'aws-cdk-lib/aws-events';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import * as z from 'zod';
import { isAppOrigin, isIssuer, isOrigin, isPrivateChannel } from '../../api/addresses.ts';
import type { ReelLedgerProps } from './props.ts';

/** Bursts are twice the rate, and an account's default quota for them is at most 5,000. */
const MAX_REQUESTS_PER_SECOND = 2500;

/** S3's own limit, of a hundred years. */
const MAX_LOCK_DAYS = 36_500;

const EMAIL = /^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/;
const STREAM_ARN =
  /^arn:[\w-]+:dynamodb:[\w-]+:\d{12}:table\/[\w.-]{3,255}\/stream\/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}$/;
const BUS_NAME_OR_ARN = /^(arn:[\w-]+:events:[\w-]+:\d{12}:event-bus\/)?[\w.-]{1,256}$/;
const DOMAIN_NAME = /^(?=.{1,253}$)([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]*[a-z\d]$/;
const WEB_ACL_ARN = /^arn:[\w-]+:wafv2:us-east-1:\d{12}:global\/webacl\/[\w-]+\/[\w-]+$/;
const RETENTION_DAYS = Object.values(RetentionDays).filter((days): days is number => Number.isFinite(days));
const CERTIFICATE_ARN = /^arn:[\w-]+:acm:us-east-1:\d{12}:certificate\/[\w-]+$/;

// Each error text finishes the sentence "NAME must be ...".
const flag = z.boolean('true or false');
/** A value that only the deploy resolves cannot be checked. */
const textThat = (isRight: (text: string) => boolean, what: string) =>
  z.string(what).refine((text) => Token.isUnresolved(text) || isRight(text));
const textLike = (pattern: RegExp, what: string) => textThat((text) => pattern.test(text), what);
const upTo = (most: number, what: string) => z.int(`${what} from 1 to ${most}`).min(1).max(most);
const email = textLike(EMAIL, 'one e-mail address');
const word = textLike(/^\S+$/, 'text with no white space');
const origin = textThat(
  (text) => isOrigin(text) && isPrivateChannel(text),
  'one exact origin such as https://play.example.com or http://localhost:5173 (in lower case, with no wildcard, path or slash at the end)',
);

const allowedOrigin = textThat(
  (text) => isAppOrigin(text) || origin.safeParse(text).success,
  'one exact origin such as https://play.example.com, http://localhost:5173 or capacitor://localhost (in lower case, with no wildcard, path or slash at the end)',
);
const streamArn = z
  .string("the ARN of a table's stream (arn:aws:dynamodb:REGION:ACCOUNT:table/NAME/stream/TIME)")
  .regex(STREAM_ARN);

const Props = z
  .strictObject(
    {
      house: z.string('the path of a module').min(1),
      assets: z.string('the path of a folder').min(1),
      managerEmail: email,
      alarmEmail: email,
      selfSignUp: flag,
      requestsPerSecond: upTo(MAX_REQUESTS_PER_SECOND, 'a whole number'),
      keepData: flag,
      archive: flag,
      checkpointLockDays: upTo(MAX_LOCK_DAYS, 'a whole number of days'),
      logStreamArn: streamArn,
      restoredLogStreamArn: streamArn,
      infrequentAccess: flag,
      logRetentionDays: z.literal(RETENTION_DAYS, `one of ${RETENTION_DAYS.join(', ')}`),
      tracing: flag,
      pages: flag,
      webAclArn: textLike(
        WEB_ACL_ARN,
        'the ARN of a web ACL for CloudFront (arn:aws:wafv2:us-east-1:ACCOUNT:global/webacl/NAME/ID)',
      ),
      eventBus: z.custom<IEventBus | string>(
        (bus) =>
          typeof bus === 'string' ? BUS_NAME_OR_ARN.test(bus) : Construct.isConstruct(bus) && 'eventBusArn' in bus,
        'an event bus, its name, or its ARN (arn:aws:events:REGION:ACCOUNT:event-bus/NAME)',
      ),
      eventBusSpins: flag,
      allowedOrigins: z.array(allowedOrigin, 'a list of origins'),
      domainName: textLike(DOMAIN_NAME, 'a host name in lower case, such as play.example.com'),
      certificate: z.custom<ICertificate | string>(
        isCloudFrontCertificate,
        'a certificate in us-east-1, or its ARN (arn:aws:acm:us-east-1:ACCOUNT:certificate/ID)',
      ),
      serviceClient: flag,
      issuer: textThat((text) => isIssuer(text) && text.startsWith('https:'), 'an https address with no query'),
      audience: z.union([word, z.array(word).min(1)], 'text with no white space, or a list of such'),
      clientId: word,
      rolesClaim: word,
      scope: textThat(
        (text) => text.split(' ').includes('openid'),
        'scopes with spaces between them, and openid among them',
      ),
      tokenOrigin: origin,
    } satisfies { [Name in keyof Required<ReelLedgerProps>]: z.ZodType<ReelLedgerProps[Name]> },
    'an object',
  )
  .partial();

function isCloudFrontCertificate(given: unknown): boolean {
  if (typeof given === 'string') return Token.isUnresolved(given) || CERTIFICATE_ARN.test(given);
  if (!Construct.isConstruct(given) || !('certificateArn' in given)) return false;
  const { certificateArn, env } = given as unknown as ICertificate;
  // A certificate that this app makes is in its stack's region. Of an imported one, only the ARN tells.
  const isMadeElsewhere = given.node.defaultChild && !Token.isUnresolved(env.region) && env.region !== 'us-east-1';
  return !isMadeElsewhere && isCloudFrontCertificate(certificateArn);
}

/** The props, with the defaults that several parts need filled in. */
export type Settings = ReelLedgerProps & { requestsPerSecond: number; keepData: boolean };

type PropName = keyof ReelLedgerProps;

/** The settings that mean nothing without others. */
const NEEDS: [PropName, PropName[]][] = [
  ['domainName', ['certificate']],
  ['certificate', ['domainName']],
  ['issuer', ['audience', 'clientId', 'rolesClaim']],
  ['audience', ['issuer']],
  ['clientId', ['issuer']],
  ['rolesClaim', ['issuer']],
  ['scope', ['issuer']],
  ['tokenOrigin', ['issuer']],
];

/** The settings for Cognito, each with what to do in its place where there is an `issuer`. */
const COGNITO_ONLY: [PropName, string][] = [
  ['managerEmail', 'Give the role manager at your issuer, and set alarmEmail for the alarms.'],
  ['selfSignUp', 'Your issuer decides who may sign up.'],
  ['serviceClient', 'Give your backend the role service at your issuer.'],
];

export const PROP_NAMES = Object.keys(Props.shape);

/** The stack cannot be made as asked. `message` is a sentence for the user. */
export class SetupError extends Error {
  override name = 'SetupError';
}

/** Nothing checks the types of a JavaScript caller or a JSON file, and `"false"` would switch self sign-up on. */
export function checkProps(props: object): asserts props is ReelLedgerProps {
  const { data, error } = Props.safeParse(props, { reportInput: true });
  if (data) checkTogether(data);
  const issue = error?.issues[0];
  if (!issue) return;
  const given = Construct.isConstruct(issue.input) ? `the construct ${issue.input}` : JSON.stringify(issue.input);
  throw new SetupError(
    issue.code === 'unrecognized_keys'
      ? `There is no setting ${JSON.stringify(issue.keys[0])}. The settings are ${PROP_NAMES.join(', ')}.`
      : `${issue.path.join('.') || 'The settings'} must be ${issue.message}, not ${given}.`,
  );
}

function checkTogether(props: Partial<Record<PropName, unknown>>): void {
  if (props.eventBusSpins && !props.eventBus) throw new SetupError('eventBusSpins needs an eventBus to send them to.');
  for (const [name, needed] of NEEDS) {
    const missing = needed.filter((other) => !props[other]);
    if (props[name] && missing.length > 0) throw new SetupError(`${name} also needs ${missing.join(', ')}.`);
  }
  for (const [name, instead] of COGNITO_ONLY) {
    if (props[name] && props.issuer) throw new SetupError(`${name} is for Cognito, which issuer replaces. ${instead}`);
  }
}
