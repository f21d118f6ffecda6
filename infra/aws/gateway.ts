/** The HTTP API: one route for each entry of the route table, and nothing else. */
import { Annotations, Duration, Stack } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import * as http from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { CfnPermission, type Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { CROSS_ORIGIN } from '../../api/cross-origin.ts';
import { playRoutes } from '../../api/routes/play.ts';
import { gatewayPath, isPublic, routeKey, routeList, routes } from '../../api/routes.ts';
import { expiringLogs } from './logs.ts';
import { uniqueName } from './unique-name.ts';

/** The function's own log line has the same `requestId`. This one also covers requests that never reach it. */
const ACCESS_LOG_LINE = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  route: '$context.routeKey',
  status: '$context.status',
  latencyMs: '$context.responseLatency',
  error: '$context.error.message',
  authorizerError: '$context.authorizer.error',
  integrationError: '$context.integrationErrorMessage',
};

/** Anyone may ask for a proof, which reads some tens of journal entries. So it gets this many times less of the throttle. */
const PROOF_WEIGHT = 20;
const PROOF_ROUTE = routes.getConsistencyProof;

export interface Handlers {
  play: LambdaFunction;
  api: LambdaFunction;
}

export class Gateway extends Construct {
  readonly api: http.HttpApi;
  readonly domainName: string;
  readonly accessLogs: ILogGroup;
  private readonly stage: http.CfnStage;

  constructor(scope: Construct, id: string, requestsPerSecond: number, allowedOrigins: string[]) {
    super(scope, id);
    const { region, urlSuffix, stackName } = Stack.of(this);
    this.api = new http.HttpApi(this, 'Api', {
      apiName: stackName,
      createDefaultStage: false,
      corsPreflight: corsFor(allowedOrigins),
    });
    this.domainName = `${this.api.apiId}.execute-api.${region}.${urlSuffix}`;
    // Each group outside this prefix adds to the account's log policy, and a deploy fails when that policy is full.
    this.accessLogs = expiringLogs(this, 'VendedAccessLogs', `/aws/vendedlogs/${uniqueName(this)}-access`);
    // Nothing writes here, but an upgraded stack may have earlier lines in it, which dropping the group would delete.
    expiringLogs(this, 'AccessLogs');
    // Any other stage would put its name in front of every path.
    const stage = this.api.addStage('Stage', {
      stageName: '$default',
      autoDeploy: true,
      throttle: routeThrottle(this, requestsPerSecond),
      accessLogSettings: {
        destination: new http.LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG_LINE)),
      },
    });
    this.stage = stage.node.defaultChild as http.CfnStage;
    const proofsPerSecond = Math.ceil(requestsPerSecond / PROOF_WEIGHT);
    this.stage.routeSettings = {
      [routeKey(PROOF_ROUTE)]: { ThrottlingRateLimit: proofsPerSecond, ThrottlingBurstLimit: 2 * proofsPerSecond },
    };
  }

  /** A second step, because the sign-in client needs the site's address, and the site needs this API's. */
  addRoutes(handlers: Handlers, issuer: string, audiences: string[]): void {
    const authorizer = new HttpJwtAuthorizer('Authorizer', issuer, { jwtAudience: audiences });
    const integration = (id: string, handler: LambdaFunction) =>
      new HttpLambdaIntegration(id, handler, {
        payloadFormatVersion: http.PayloadFormatVersion.VERSION_2_0,
        // One permission for each route would fill most of the 20 KB that a function's policy may have.
        scopePermissionToRoute: false,
      });
    const [play, api] = [integration('Play', handlers.play), integration('Integration', handlers.api)];
    for (const [name, route] of routeList) {
      const added = this.api.addRoutes({
        path: gatewayPath(route),
        methods: [http.HttpMethod[route.method]],
        integration: name in playRoutes ? play : api,
        authorizer: isPublic(route) ? undefined : authorizer,
      });
      // A stage cannot have settings for a route that does not exist yet.
      if (route === PROOF_ROUTE) this.stage.node.addDependency(...added);
    }
    // Or an upgrade could move a route to a new function before the gateway may invoke it.
    const parts = this.api.node.findAll();
    const permissions = parts.filter((part) => part instanceof CfnPermission);
    for (const part of parts) if (part instanceof http.CfnIntegration) part.node.addDependency(...permissions);
  }
}

/** The gateway then answers preflights by itself, and adds the headers to every answer. */
function corsFor(allowOrigins: string[]): http.CorsPreflightOptions | undefined {
  if (allowOrigins.length === 0) return undefined;
  return {
    allowOrigins,
    allowMethods: CROSS_ORIGIN.methods.map((method) => http.CorsHttpMethod[method]),
    allowHeaders: [...CROSS_ORIGIN.requestHeaders],
    exposeHeaders: [...CROSS_ORIGIN.answerHeaders],
    maxAge: Duration.seconds(CROSS_ORIGIN.maxAgeSeconds),
  };
}

/** An account's default burst quota in thirteen newer regions. In the others it is 5,000. */
const SMALLEST_BURST_QUOTA = 1250;

/** The stage's default for each route. It is not a limit on all routes together. */
function routeThrottle(scope: Construct, rateLimit: number): http.ThrottleSettings {
  const burstLimit = 2 * rateLimit;
  if (burstLimit > SMALLEST_BURST_QUOTA) {
    Annotations.of(scope).addWarningV2(
      'reel-ledger:burstQuota',
      `requestsPerSecond of ${rateLimit} asks for bursts of ${burstLimit}. Some newer regions allow an account only ${SMALLEST_BURST_QUOTA} by default, and the deploy may fail there. Check API Gateway's burst quota in Service Quotas, or set at most ${SMALLEST_BURST_QUOTA / 2}.`,
    );
  }
  return { rateLimit, burstLimit };
}
