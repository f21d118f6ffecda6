// The template of a house with an event bus, and otherwise the default settings.
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { isPublic, routeKey, routeList } from '../../../api/routes.ts';
import { CLI_CALLBACK_URL, SignInSettings } from '../../../api/sign-in/settings.ts';
import { PROP_NAMES } from '../../../infra/aws/check-props.ts';
import { contentSecurityPolicy } from '../../../infra/page-headers.ts';
import { assemblyFolder, readAssembly, runApp } from './assembly.ts';
import { allows } from './deployed-function.ts';
import { countedFrom } from './metric-filters.ts';
import { ringsAfter } from './metric-math.ts';
import released from './released-resources.json' with { type: 'json' };
import { statefulResources } from './stateful-resources.ts';

let assembly;
let all;
let one;
beforeAll(async () => {
  const folder = await assemblyFolder();
  const { stderr } = await runApp({ managerEmail: 'mia@example.com', eventBus: 'arcade' }, folder);
  assembly = { ...(await readAssembly(folder)), stderr };
  ({ all, one } = assembly);
  return () => rm(folder, { recursive: true });
});

test("synthesis passes CDK's validation and cdk-nag without a warning", () => {
  expect(assembly.stderr).toBe('');
});

describe('what holds data', () => {
  test('outlives the stack, and a replacement', () => {
    const types = ['DynamoDB::Table', 'SecretsManager::Secret', 'Cognito::UserPool', 'Cognito::UserPoolGroup'];
    const policies = types.flatMap(all).map((resource) => `${resource.DeletionPolicy} ${resource.UpdateReplacePolicy}`);
    expect(new Set(policies)).toEqual(new Set(['Retain Retain']));
  });

  test("the checkpoints' bucket is private, encrypted, versioned and kept, and locked only if asked", () => {
    const bucket = one('S3::Bucket', assembly.outputs.CheckpointBucket);
    expect(bucket).toMatchObject({
      DeletionPolicy: 'Retain',
      UpdateReplacePolicy: 'Retain',
      VersioningConfiguration: { Status: 'Enabled' },
      BucketEncryption: {
        ServerSideEncryptionConfiguration: [{ ServerSideEncryptionByDefault: { SSEAlgorithm: 'AES256' } }],
      },
    });
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(bucket).not.toHaveProperty('ObjectLockEnabled');
  });

  test('is not replaced by an upgrade from the release', () => {
    expect(statefulResources(assembly)).toEqual(expect.objectContaining(released));
  });

  test.each(['Log', 'Roster', 'Derived'])('the %s is on demand with a ceiling, protected and recoverable', (name) => {
    expect(one('DynamoDB::Table', name)).toMatchObject({
      BillingMode: 'PAY_PER_REQUEST',
      OnDemandThroughput: { MaxReadRequestUnits: 4000, MaxWriteRequestUnits: 1000 },
      DeletionProtectionEnabled: true,
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
  });
});

describe('permissions', () => {
  const grants = () => all('IAM::Role').flatMap((role) => assembly.grantsOf(role).map((grant) => ({ role, ...grant })));

  test('no role can update or delete in the log', () => {
    const onData = grants().filter(({ action }) => /^(dynamodb:|\*)/.test(action));
    const roster = `${one('DynamoDB::Table', 'Roster').id}.Arn`;
    const batches = onData.filter(({ action }) => action === 'dynamodb:BatchWriteItem');
    const inViews = {
      resource: `${one('DynamoDB::Table', 'Derived').id}.Arn`,
      Condition: { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': ['view/*', 'booked-sources'] } },
    };
    expect(batches).toMatchObject([inViews, inViews]);
    const actions = onData
      .filter((grant) => grant.resource !== roster && !batches.includes(grant))
      .map(({ action }) => action.split(':')[1]);
    expect(new Set(actions)).toEqual(
      new Set([
        'GetItem',
        'BatchGetItem',
        'Query',
        'PutItem',
        'ListStreams',
        'DescribeStream',
        'GetShardIterator',
        'GetRecords',
      ]),
    );
    const managed = all('IAM::Role').flatMap(({ ManagedPolicyArns = [] }) => ManagedPolicyArns);
    expect(managed.filter((arn) => !JSON.stringify(arn).includes('/AWSLambdaBasicExecutionRole'))).toEqual([]);
  });

  test('only the functions behind the gateway read the secret, and no role writes it', () => {
    const onSecret = grants().filter(({ action }) => action.startsWith('secretsmanager:'));
    expect(onSecret.map(({ role, action, resource }) => [role.id, action, resource])).toEqual(
      ['HousePlay', 'HouseApi'].map((name) => [
        one('IAM::Role', name).id,
        'secretsmanager:GetSecretValue',
        one('SecretsManager::Secret').id,
      ]),
    );
  });

  test.each([
    ['journal-7', '--', 'rw', 'rw', 'r-', 'r-'],
    ['journal-marks', '--', 'rw', 'rw', 'r-', 'r-'],
    ['followers', '--', 'rw', 'r-', 'rw', '--'],
    ['view/daily-totals/1/UTC/0', '--', 'rw', '--', 'rw', '--'],
    ['view-generations', '--', 'rw', '--', 'r-', '--'],
    ['played-games', 'rw', 'rw', '--', '--', '--'],
    ['slots', '--', 'rw', '--', '--', '--'],
    ['slot-places', '--', 'rw', '--', '--', '--'],
    ['slot-odds', '--', 'rw', '--', '--', '--'],
    ['event-bus', '--', '--', '--', '--', 'rw'],
  ])(
    'in the derived table, %s is %s for play, %s for the API, %s for the projector, %s for the subscriber and %s for the publisher',
    (key, ...expected) => {
      const resource = `${one('DynamoDB::Table', 'Derived').id}.Arn`;
      const may = (name, action) =>
        assembly.grantsOf(one('IAM::Role', name)).some((grant) => allows(grant, { action, resource, key }));
      const access = (name) =>
        (may(name, 'dynamodb:GetItem') ? 'r' : '-') + (may(name, 'dynamodb:PutItem') ? 'w' : '-');
      expect(['HousePlay', 'HouseApi', 'HouseProjector', 'HouseSubscriber', 'HousePublisher'].map(access)).toEqual(
        expected,
      );
    },
  );

  test('only the publisher reaches EventBridge, only that bus, and it cannot write the log', () => {
    const publisher = one('IAM::Role', 'HousePublisher');
    const onBus = grants().filter(({ action }) => action.startsWith('events:'));
    expect(new Set(onBus.map(({ role, resource }) => `${role.id} ${resource}`))).toEqual(
      new Set([`${publisher.id} arn:aws:events:eu-west-1:111122223333:event-bus/arcade`]),
    );
    const onLog = assembly
      .grantsOf(publisher)
      .filter(({ resource }) => resource.startsWith(one('DynamoDB::Table', 'Log').id));
    expect(onLog.map(({ action }) => action)).toEqual(['dynamodb:BatchGetItem', 'dynamodb:GetItem', 'dynamodb:Query']);
  });

  test('the collector may only put checkpoints, and no other role reaches them', () => {
    const [collector, bucket] = [one('IAM::Role', 'HouseCollector'), assembly.outputs.CheckpointBucket];
    const put = { action: 's3:PutObject', resource: `${bucket}.Arn/*` };
    expect(assembly.grantsOf(collector).filter(({ action }) => !action.startsWith('logs:'))).toEqual([put]);
    expect(grants().filter(({ resource }) => resource.includes(bucket))).toEqual([{ role: collector, ...put }]);
  });

  test.each([
    ['HousePlay', ['player-w1']],
    ['HouseProjector', []],
    ['HouseSubscriber', ['prizes']],
  ])('in the log %s writes only %j, and it cannot reach the roster', (name, streams) => {
    const held = assembly.grantsOf(one('IAM::Role', name));
    const put = { action: 'dynamodb:PutItem', resource: `${one('DynamoDB::Table', 'Log').id}.Arn` };
    const mayWrite = (key) => held.some((grant) => allows(grant, { ...put, key }));
    expect(['player-w1', 'prizes', 'rules', 'slot-harbour'].filter(mayWrite)).toEqual(streams);
    expect(JSON.stringify(held)).not.toContain('Roster');
  });
});

describe('the functions', () => {
  test.each([
    ['HousePlay', 25],
    ['HouseApi', 25],
    ['HouseSubscriber', 120],
    ['HouseProjector', 120],
    ['HousePublisher', 60],
    ['HouseCollector', 60],
  ])('%s runs on Node 24 and arm64 for %i s, with logs that expire and no reserved concurrency', (name, Timeout) => {
    const lambda = one('Lambda::Function', name);
    expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'], Timeout });
    expect(lambda).not.toHaveProperty('ReservedConcurrentExecutions');
    expect(one('Logs::LogGroup', lambda.LoggingConfig.LogGroup).RetentionInDays).toBe(90);
  });

  test.each(['HouseProjector', 'HouseSubscriber', 'HousePublisher'])(
    '%s is run every minute, and a failed run is not repeated',
    (name) => {
      const [lambda, rule] = [one('Lambda::Function', name), one('Events::Rule', name)];
      expect(rule).toMatchObject({
        ScheduleExpression: 'rate(1 minute)',
        State: 'ENABLED',
        Targets: [{ Arn: `${lambda.id}.Arn` }],
      });
      expect(one('Lambda::Permission', name)).toMatchObject({
        Principal: 'events.amazonaws.com',
        SourceArn: `${rule.id}.Arn`,
      });
      expect(one('Lambda::EventInvokeConfig', name)).toMatchObject({
        FunctionName: lambda.id,
        MaximumRetryAttempts: 0,
      });
    },
  );

  test("the collector is run every hour, on the gateway's own address", () => {
    const lambda = one('Lambda::Function', 'HouseCollector');
    expect(one('Events::Rule', 'HouseCollectorTick')).toMatchObject({
      ScheduleExpression: 'rate(1 hour)',
      State: 'ENABLED',
      Targets: [{ Arn: `${lambda.id}.Arn` }],
      DependsOn: expect.arrayContaining([one('ApiGatewayV2::Route', 'checkpoint').id]),
    });
    expect(lambda.Environment.Variables).toMatchObject({
      API_URL: `https://${one('ApiGatewayV2::Api').id}.execute-api.eu-west-1.amazonaws.com`,
      CHECKPOINT_BUCKET: assembly.outputs.CheckpointBucket,
    });
  });

  test("the subscriber is woken by the derived table's stream, and it and the API have a whole vCPU", () => {
    expect(one('Lambda::EventSourceMapping', 'Subscriber')).toMatchObject({
      EventSourceArn: `${one('DynamoDB::Table', 'Derived').id}.StreamArn`,
      MaximumRetryAttempts: 0,
    });
    expect(['HouseSubscriber', 'HouseApi'].map((name) => one('Lambda::Function', name).MemorySize)).toEqual([
      1769, 1769,
    ]);
  });

  test('the stream has one reader, from its start, with bounded retries and somewhere for failures to go', () => {
    const log = one('DynamoDB::Table', 'Log');
    expect(log.StreamSpecification).toEqual({ StreamViewType: 'NEW_IMAGE' });
    expect(one('Lambda::EventSourceMapping', 'Projector')).toMatchObject({
      EventSourceArn: `${log.id}.StreamArn`,
      FunctionName: one('Lambda::Function', 'Projector').id,
      StartingPosition: 'TRIM_HORIZON',
      FunctionResponseTypes: ['ReportBatchItemFailures'],
      MaximumRetryAttempts: 8,
      DestinationConfig: { OnFailure: { Destination: `${one('SQS::Queue').id}.Arn` } },
    });
  });
});

describe('the HTTP API', () => {
  test("has the route table's routes, all but the public ones behind our own client's authorizer", () => {
    const authorizer = one('ApiGatewayV2::Authorizer');
    const guards = all('ApiGatewayV2::Route').map((route) => [
      route.RouteKey,
      route.AuthorizationType,
      route.AuthorizerId,
    ]);
    const expected = routeList.map(([, route]) =>
      isPublic(route) ? [routeKey(route), 'NONE', undefined] : [routeKey(route), 'JWT', authorizer.id],
    );
    expect(guards.sort()).toEqual(expected.sort());
    expect(authorizer.JwtConfiguration).toEqual({
      Audience: [one('Cognito::UserPoolClient').id],
      Issuer: `${one('Cognito::UserPool').id}.ProviderURL`,
    });
    const integrations = all('ApiGatewayV2::Integration').map((each) => [
      each.IntegrationUri,
      each.PayloadFormatVersion,
    ]);
    expect(integrations).toEqual(
      ['HouseApi', 'HousePlay'].map((name) => [`${one('Lambda::Function', name).id}.Arn`, '2.0']),
    );
  });

  test.each(['HouseApi', 'HousePlay'])('sends %s no request before it may invoke it', (name) => {
    const arn = `${one('Lambda::Function', name).id}.Arn`;
    const permission = all('Lambda::Permission').find(({ FunctionName }) => FunctionName === arn);
    const integration = all('ApiGatewayV2::Integration').find(({ IntegrationUri }) => IntegrationUri === arn);
    expect(integration.DependsOn).toContain(permission.id);
  });

  test('is throttled on its $default stage, and counts the 429s in its access log', () => {
    const { StageName, AutoDeploy, DefaultRouteSettings, AccessLogSettings } = one('ApiGatewayV2::Stage');
    expect([StageName, AutoDeploy]).toEqual(['$default', true]);
    expect(DefaultRouteSettings).toEqual({ ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200 });
    const { RouteSettings, DependsOn } = one('ApiGatewayV2::Stage');
    const { RouteKey, id } = one('ApiGatewayV2::Route', 'proofs');
    expect(RouteSettings).toEqual({ [RouteKey]: { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 10 } });
    expect(DependsOn).toContain(id);
    const lines = [200, 429, 503].map((status) =>
      JSON.parse(AccessLogSettings.Format.replace('$context.status', status)),
    );
    const logGroup = AccessLogSettings.DestinationArn.replace(/\.Arn$/, '');
    expect(countedFrom(assembly, logGroup, lines)).toEqual({ ThrottledRequests: 1 });
  });

  test("writes its access log under AWS's prefix for such logs, to the group that an output names", () => {
    const group = one('Logs::LogGroup', assembly.outputs.AccessLogs);
    expect(one('ApiGatewayV2::Stage').AccessLogSettings.DestinationArn).toBe(`${group.id}.Arn`);
    expect(group).toMatchObject({
      LogGroupName: expect.stringMatching(/^\/aws\/vendedlogs\/[\w-]+$/),
      RetentionInDays: 90,
    });
  });
});

describe('signing in', () => {
  test('is by invitation, with the three roles as groups', () => {
    expect(one('Cognito::UserPool')).toMatchObject({
      AdminCreateUserConfig: { AllowAdminCreateUserOnly: true },
      DeletionProtection: 'ACTIVE',
      IssuerConfiguration: { Type: 'ORIGINAL' },
    });
    expect(all('Cognito::UserPoolGroup').map(({ GroupName }) => GroupName)).toEqual([
      'attendant',
      'manager',
      'auditor',
    ]);
  });

  test('goes through managed login, by the code grant of a public client, back to the site or the terminal', () => {
    const client = one('Cognito::UserPoolClient');
    const site = `${assembly.outputs.Url}/`;
    expect(client).toMatchObject({
      GenerateSecret: false,
      EnableTokenRevocation: true,
      AllowedOAuthFlows: ['code'],
      CallbackURLs: [site, CLI_CALLBACK_URL],
      LogoutURLs: [site],
      ExplicitAuthFlows: ['ALLOW_USER_SRP_AUTH', 'ALLOW_REFRESH_TOKEN_AUTH'],
    });
    expect(one('Cognito::ManagedLoginBranding')).toMatchObject({ ClientId: client.id, UseCognitoProvidedValues: true });
    const { Domain, ManagedLoginVersion } = one('Cognito::UserPoolDomain');
    expect(ManagedLoginVersion).toBe(2);
    expect(Domain).toMatch(/^(?!.*(aws|amazon|cognito))[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$/);
  });

  test("the first manager is sent the site's address and then put in the group, and is never deleted", () => {
    const [create, add] = ['AdminCreateUser', 'AdminAddUserToGroup'].map((action) => one('Custom::AWS', action));
    const pool = one('Cognito::UserPool');
    const account = { UserPoolId: pool.id, Username: 'mia@example.com' };
    expect(JSON.parse(create.Create)).toMatchObject({
      action: 'AdminCreateUser',
      parameters: { ...account, DesiredDeliveryMediums: ['EMAIL'] },
      ignoreErrorCodesMatching: 'UsernameExistsException',
    });
    expect(JSON.parse(add.Create).parameters).toEqual({ ...account, GroupName: 'manager' });
    expect(add.DependsOn).toEqual(expect.arrayContaining([create.id, one('Cognito::UserPoolGroup', 'manager').id]));
    expect([create.Delete, add.Delete]).toEqual([undefined, undefined]);
    const { EmailMessage } = pool.AdminCreateUserConfig.InviteMessageTemplate;
    for (const part of [assembly.outputs.Url, '{username}', '{####}']) expect(EmailMessage).toContain(part);
  });
});

describe('the site', () => {
  // The ids of AWS's managed policies.
  const CACHING_DISABLED = '4135ea2d-6df8-44a3-9df3-4b5a84be39ad';
  const ALL_VIEWER_EXCEPT_HOST_HEADER = 'b689b0a8-53d0-40ab-baf2-68738e2966ac';

  test('passes /v1/* to the API whole, and caches or replaces none of its answers', () => {
    const { CacheBehaviors, Origins, CustomErrorResponses } = one('CloudFront::Distribution').DistributionConfig;
    const api = Origins.find(({ CustomOriginConfig }) => CustomOriginConfig?.OriginProtocolPolicy === 'https-only');
    expect(api.DomainName).toBe(`${one('ApiGatewayV2::Api').id}.execute-api.eu-west-1.amazonaws.com`);
    expect(CacheBehaviors).toMatchObject([
      {
        PathPattern: '/v1/*',
        TargetOriginId: api.Id,
        AllowedMethods: expect.arrayContaining(routeList.map(([, { method }]) => method)),
        CachePolicyId: CACHING_DISABLED,
        OriginRequestPolicyId: ALL_VIEWER_EXCEPT_HOST_HEADER,
      },
    ]);
    expect(CustomErrorResponses).toEqual(
      [404, 500, 502, 503, 504].map((ErrorCode) => ({ ErrorCode, ErrorCachingMinTTL: 0 })),
    );
    expect(one('ApiGatewayV2::Api')).not.toHaveProperty('CorsConfiguration');
  });

  test('is one deployment of the pages and their sign-in settings, which its security policy lets them use', async () => {
    const { SourceObjectKeys, SourceMarkers } = one('Custom::CDKBucketDeployment');
    const [pages, settingsFolder] = SourceObjectKeys.map(assembly.assetFolder);
    expect(await readdir(pages)).toContain('index.html');

    const text = await readFile(join(settingsFolder, 'sign-in.json'), 'utf8');
    const settings = SignInSettings.parse(
      JSON.parse(text.replace(/<<marker:[\w:]+>>/g, (marker) => SourceMarkers[1][marker])),
    );
    const login = `https://${one('Cognito::UserPoolDomain').Domain}.auth.eu-west-1.amazoncognito.com`;
    const client = one('Cognito::UserPoolClient');
    expect(settings).toEqual({
      kind: 'oidc',
      issuer: one('ApiGatewayV2::Authorizer').JwtConfiguration.Issuer,
      clientId: client.id,
      scope: client.AllowedOAuthScopes.join(' '),
      authorizationEndpoint: `${login}/oauth2/authorize`,
      tokenEndpoint: `${login}/oauth2/token`,
      revocationEndpoint: `${login}/oauth2/revoke`,
      logoutEndpoint: `${login}/logout`,
    });

    const headers = one('CloudFront::ResponseHeadersPolicy');
    expect(one('CloudFront::Distribution').DistributionConfig.DefaultCacheBehavior.ResponseHeadersPolicyId).toBe(
      headers.id,
    );
    expect(headers.ResponseHeadersPolicyConfig.SecurityHeadersConfig).toMatchObject({
      ContentSecurityPolicy: { ContentSecurityPolicy: contentSecurityPolicy([login]) },
      ContentTypeOptions: {},
      ReferrerPolicy: { ReferrerPolicy: 'no-referrer' },
      StrictTransportSecurity: { AccessControlMaxAgeSec: 31_536_000 },
    });
  });
});

describe('watching', () => {
  const nameOf = (alarm) => /See (\w+) in/.exec(alarm.AlarmDescription)[1];
  const metricsOf = (alarm) => alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? [alarm];
  const counted = (name) =>
    all('Logs::MetricFilter').find(({ id }) => id.includes(name)).MetricTransformations[0].MetricNamespace;

  test('each alarm watches what its name says', () => {
    const ours = (...names) => names.map((name) => `${counted(name)} ${name}`);
    const watched = all('CloudWatch::Alarm').map((alarm) => [
      nameOf(alarm),
      [...new Set(metricsOf(alarm).map(({ Namespace, MetricName }) => `${Namespace} ${MetricName}`))],
    ]);
    expect(Object.fromEntries(watched)).toEqual({
      ServerErrors: ['AWS/ApiGateway 5xx'],
      ApiThrottled: ours('ThrottledRequests'),
      GameFailing: ours('GameFailures'),
      FunctionsThrottled: ['AWS/Lambda Throttles'],
      TablesThrottled: ['AWS/DynamoDB ReadThrottleEvents', 'AWS/DynamoDB WriteThrottleEvents'],
      ProjectorBehind: ['AWS/Lambda IteratorAge'],
      JournalBehind: ours('JournalLagMs'),
      VersionsUnsaved: ours('UnsavedEntries'),
      ProjectorStopped: ours('CommitsWritten', 'BatchesJournaled'),
      ProjectorFailing: [...ours('ProjectorFailures'), 'AWS/Lambda Errors'],
      FollowersBehind: ours('CommitsWritten', 'FollowersCaughtUp'),
      BatchesGivenUp: ['AWS/SQS ApproximateNumberOfMessagesVisible'],
      CommitChanged: ours('ChangedCommits'),
      CheckpointsStopped: ours('CheckpointsKept'),
      BusFailing: ['AWS/Lambda Errors'],
      BusBehind: ours('CommitsWritten', 'BusCaughtUp'),
    });
    expect(one('CloudWatch::Alarm', 'JournalBehind')).toMatchObject({ Statistic: 'Maximum', Threshold: 60_000 });
    expect(one('CloudWatch::Alarm', 'BusFailing').Dimensions).toEqual([
      { Name: 'FunctionName', Value: one('Lambda::Function', 'Publisher').id },
    ]);
    expect(one('CloudWatch::Alarm', 'CommitChanged')).toMatchObject({
      ComparisonOperator: 'GreaterThanOrEqualToThreshold',
      Threshold: 1,
      EvaluationPeriods: 1,
    });
  });

  test('CheckpointsStopped rings on three hours of silence, which is all that a stopped function sends', () => {
    expect(one('CloudWatch::Alarm', 'CheckpointsStopped')).toMatchObject({
      Statistic: 'Sum',
      Period: 3600,
      ComparisonOperator: 'LessThanThreshold',
      Threshold: 1,
      EvaluationPeriods: 3,
      DatapointsToAlarm: 3,
      TreatMissingData: 'breaching',
    });
  });

  // One character for each five minutes: a count, or a dot for no data. A `!` is a period after which the alarm rings.
  test.each([
    ['nobody plays', '......', '......', '......'],
    ['every commit is journaled', '.31.2.', '.21.1.', '......'],
    ['a commit is journaled just inside the next period', '.1....', '..1...', '......'],
    ['a single commit is never journaled', '.1....', '......', '..!!!.'],
    ['the projector stops during play', '232323', '22....', '...!!!'],
    ['the projector comes back', '2323232', '...9222', '.!!!!..'],
  ])('ProjectorStopped, when %s', (_, written, batches, expected) => {
    const alarm = one('CloudWatch::Alarm', 'ProjectorStopped');
    const values = (text) => [...text].map((count) => (count === '.' ? null : Number(count)));
    const rings = ringsAfter(alarm, { CommitsWritten: values(written), BatchesJournaled: values(batches) });
    expect(rings.map((isRinging) => (isRinging ? '!' : '.')).join('')).toBe(expected);
  });

  test("the alarm on DynamoDB's metrics, which have no zeros of their own, can clear", () => {
    const [sum, ...terms] = one('CloudWatch::Alarm', 'TablesThrottled').Metrics;
    expect(sum.Expression.split(' + ')).toEqual(terms.map(({ Id }) => `FILL(${Id}, 0)`));
  });

  test('every alarm reaches the manager, through a topic that CloudWatch may publish to', () => {
    const topic = one('SNS::Topic');
    for (const { AlarmActions } of all('CloudWatch::Alarm')) expect(AlarmActions).toEqual([topic.id]);
    expect(topic).not.toHaveProperty('KmsMasterKeyId');
    expect(one('SNS::TopicPolicy').PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Effect: 'Allow',
        Action: 'sns:Publish',
        Principal: { Service: 'cloudwatch.amazonaws.com' },
      }),
    );
    expect(one('SNS::Subscription')).toMatchObject({ TopicArn: topic.id, Endpoint: 'mia@example.com' });
  });

  test('the dashboard shows spins, stakes and wins for each game', () => {
    const { widgets } = JSON.parse(one('CloudWatch::Dashboard').DashboardBody);
    const perGame = widgets.flatMap(({ properties }) => properties.metrics ?? []).filter((row) => row[2] === 'game');
    const rows = (name, games) =>
      games.map((game) => [counted(name), name, 'game', game, { label: game, stat: 'Sum' }]);
    expect(perGame).toEqual([
      ...rows('Spins', ['bandit', 'classic', 'prize', 'slots']),
      ...rows('StakeCents', ['bandit', 'classic', 'slots']),
      ...rows('WinCents', ['bandit', 'classic', 'slots']),
    ]);
  });

  test('the runbook has every alarm, and the deployment page every output and setting', async () => {
    const missing = async (page, names) => {
      const text = await readFile(`docs/${page}.md`, 'utf8');
      return names.filter((name) => !text.includes(`\`${name}\``));
    };
    expect(await missing('runbook', all('CloudWatch::Alarm').map(nameOf))).toEqual([]);
    expect(await missing('deploying', [...Object.keys(assembly.outputs), ...PROP_NAMES])).toEqual([]);
  });
});
