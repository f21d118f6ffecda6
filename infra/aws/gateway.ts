/** The HTTP API: one route for each entry of the route table, and nothing else. */
import { Stack } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpMethod, LogGroupLogDestination, PayloadFormatVersion } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpJwtAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { API_PREFIX, isPublic, routeList } from '../../api/routes.ts';
import { expiringLogs } from './logs.ts';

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

export class Gateway extends Construct {
  readonly api: HttpApi;
  readonly domainName: string;
  readonly accessLogs: ILogGroup;

  constructor(scope: Construct, id: string, { requestsPerSecond }: { requestsPerSecond: number }) {
    super(scope, id);
    const { region, urlSuffix, stackName } = Stack.of(this);
    this.api = new HttpApi(this, 'Api', { apiName: stackName, createDefaultStage: false });
    this.domainName = `${this.api.apiId}.execute-api.${region}.${urlSuffix}`;
    this.accessLogs = expiringLogs(this, 'AccessLogs');
    // Any other stage would put its name in front of every path.
    this.api.addStage('Stage', {
      stageName: '$default',
      autoDeploy: true,
      throttle: { rateLimit: requestsPerSecond, burstLimit: 2 * requestsPerSecond },
      accessLogSettings: {
        destination: new LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG_LINE)),
      },
    });
  }

  /** A second step, because the sign-in client needs the site's address, and the site needs this API's. */
  addRoutes(handler: IFunction, { issuer, clientId }: { issuer: string; clientId: string }): void {
    const authorizer = new HttpJwtAuthorizer('Authorizer', issuer, { jwtAudience: [clientId] });
    const integration = new HttpLambdaIntegration('Integration', handler, {
      payloadFormatVersion: PayloadFormatVersion.VERSION_2_0,
      // One permission for each route would fill most of the 20 KB that a function's policy may have.
      scopePermissionToRoute: false,
    });
    for (const [, route] of routeList) {
      this.api.addRoutes({
        path: API_PREFIX + route.path,
        methods: [HttpMethod[route.method]],
        integration,
        authorizer: isPublic(route) ? undefined : authorizer,
      });
    }
  }
}
