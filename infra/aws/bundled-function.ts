/** A Lambda function from one of our bundles, with a role and a log group of its own. */
import type { Duration } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { builtFolder } from './built.ts';
import { expiringLogs } from './logs.ts';

/** The key of the context through which the construct's `tracing` reaches every function. */
export const TRACING = 'reel-ledger:tracing';

interface BundleProps extends Pick<lambda.FunctionProps, 'memorySize' | 'timeout' | 'environment' | 'initialPolicy'> {
  /** Runs it on a schedule. A run that fails or is late is not repeated, since the next does the same work. */
  every?: Duration;
  /** It reads its source map only at its first error, which spares its cold starts. */
  mapsOwnStacks?: true;
  /** Its code. By default, as it was built. */
  folder?: string;
}

/** `scope` is named after the bundle, as `Play` is after `play`. */
export function bundledFunction(scope: Construct, { every, folder, mapsOwnStacks, ...props }: BundleProps) {
  const bundle = scope.node.id.toLowerCase();
  const logGroup = expiringLogs(scope, 'Logs');
  // The default role could write to every log group in the account.
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  const isTraced = scope.node.tryGetContext(TRACING);
  const made = new lambda.Function(scope, 'Function', {
    ...props,
    description: `Reel Ledger ${bundle}`,
    runtime: lambda.Runtime.NODEJS_24_X,
    architecture: lambda.Architecture.ARM_64,
    code: lambda.Code.fromAsset(folder ?? builtFolder('functions', bundle)),
    handler: 'index.handler',
    environment: {
      ...props.environment,
      // The bundles are minified, so without this a logged stack names no file.
      ...(!mapsOwnStacks && { NODE_OPTIONS: '--enable-source-maps' }),
      ...(isTraced && { [ENVIRONMENT.tracing]: 'true' }),
    },
    tracing: isTraced ? lambda.Tracing.ACTIVE : undefined,
    logGroup,
    role,
  });
  if (every) {
    const once = { retryAttempts: 0, maxEventAge: every };
    made.configureAsyncInvoke(once);
    new Rule(scope, 'Tick', { schedule: Schedule.rate(every), targets: [new LambdaFunction(made, once)] });
  }
  return made;
}
