import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import { PolicyDocument, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { AwsCustomResource, AwsCustomResourcePolicy, PhysicalResourceId } from 'aws-cdk-lib/custom-resources';
import { Construct } from 'constructs';
import type { Role as HouseRole } from '../../api/access.ts';
import { allow } from './grants.ts';
import { expiringLogs } from './logs.ts';

/**
 * Invites a manager. It is two calls and not a `CfnUserPoolUser`, because CloudFormation would delete that account,
 * and with it the way to its player, on the first deploy that named another manager or none.
 */
export function addInvitation(house: Construct, pool: IUserPool, email: string): Construct {
  const scope = new Construct(house, 'Invitation');
  const logGroup = expiringLogs(scope, 'Logs');
  const mayInvite = allow(['cognito-idp:AdminCreateUser', 'cognito-idp:AdminAddUserToGroup'], pool.userPoolArn);
  // Part of the role from the start: a policy attached just before the call may not have reached Cognito.
  const role = new Role(scope, 'Role', {
    assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
    inlinePolicies: { invite: new PolicyDocument({ statements: [mayInvite] }) },
  });
  logGroup.grantWrite(role);

  const call = (action: string, parameters: object, ignoreErrorCodesMatching?: string) =>
    new AwsCustomResource(scope, action, {
      // It runs on creation too.
      onUpdate: {
        service: 'cognito-identity-provider',
        action,
        parameters: { UserPoolId: pool.userPoolId, Username: email, ...parameters },
        physicalResourceId: PhysicalResourceId.of(action),
        ignoreErrorCodesMatching,
      },
      installLatestAwsSdk: false,
      logGroup,
      role,
      // A stack's custom calls share one function. If another made it first, it has that one's role and needs this.
      policy: AwsCustomResourcePolicy.fromStatements([mayInvite]),
    });

  // Only a verified address can reset its password.
  const UserAttributes = [
    { Name: 'email', Value: email },
    { Name: 'email_verified', Value: 'true' },
  ];
  const invitation = { DesiredDeliveryMediums: ['EMAIL'], UserAttributes };
  const account = call('AdminCreateUser', invitation, 'UsernameExistsException');
  call('AdminAddUserToGroup', { GroupName: 'manager' satisfies HouseRole }).node.addDependency(account);
  return scope;
}
