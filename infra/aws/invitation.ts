import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import { PolicyDocument, PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  AwsCustomResource,
  AwsCustomResourcePolicy,
  type AwsSdkCall,
  PhysicalResourceId,
} from 'aws-cdk-lib/custom-resources';
import { Construct } from 'constructs';
import type { Role as HouseRole } from '../../api/access.ts';
import { expiringLogs } from './logs.ts';

/**
 * Invites a manager. It is two calls and not a `CfnUserPoolUser`, because CloudFormation would delete that account,
 * and with it the way to its player, on the first deploy that named another manager or none.
 */
export class Invitation extends Construct {
  constructor(scope: Construct, id: string, { pool, email }: { pool: IUserPool; email: string }) {
    super(scope, id);
    const logGroup = expiringLogs(this, 'Logs');
    const mayInvite = new PolicyStatement({
      actions: ['cognito-idp:AdminCreateUser', 'cognito-idp:AdminAddUserToGroup'],
      resources: [pool.userPoolArn],
    });
    // Part of the role from the start: a policy attached just before the call may not have reached Cognito.
    const role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
      inlinePolicies: { invite: new PolicyDocument({ statements: [mayInvite] }) },
    });
    logGroup.grantWrite(role);

    const call = (action: string, parameters: object, more?: Pick<AwsSdkCall, 'ignoreErrorCodesMatching'>) =>
      new AwsCustomResource(this, action, {
        // It runs on creation too.
        onUpdate: {
          service: 'cognito-identity-provider',
          action,
          parameters: { UserPoolId: pool.userPoolId, Username: email, ...parameters },
          physicalResourceId: PhysicalResourceId.of(action),
          ...more,
        },
        installLatestAwsSdk: false,
        logGroup,
        role,
        // A stack's custom calls share one function. If another made it first, it has that one's role and needs this.
        policy: AwsCustomResourcePolicy.fromStatements([mayInvite]),
      });

    const account = call(
      'AdminCreateUser',
      {
        DesiredDeliveryMediums: ['EMAIL'],
        // Only a verified address can reset its password.
        UserAttributes: [
          { Name: 'email', Value: email },
          { Name: 'email_verified', Value: 'true' },
        ],
      },
      { ignoreErrorCodesMatching: 'UsernameExistsException' },
    );
    call('AdminAddUserToGroup', { GroupName: 'manager' satisfies HouseRole }).node.addDependency(account);
  }
}
