/** The stack that `npm run deploy` makes: one house, and outputs that say where to go next. */
import { type App, CfnOutput, Stack } from 'aws-cdk-lib';
import { CLI_CALLBACK_URL } from '../../api/sign-in/settings.ts';
import { checkBestPractices } from './best-practices.ts';
import { ReelLedger, type ReelLedgerProps } from './reel-ledger.ts';

export function houseStack(app: App, props: ReelLedgerProps): Stack {
  const stack = new Stack(app, 'ReelLedger', {
    description: 'Reel Ledger: play-money slot games that anyone can audit',
  });
  const house = new ReelLedger(stack, 'House', props);
  const { region } = stack;

  const outputs = {
    Url: house.url,
    NextStep: nextStep(house, props),
    ...(props.domainName && { DomainTarget: house.distribution.distributionDomainName }),
    SignInFromTerminal: `npx reel-ledger login --url ${house.url}`,
    Dashboard: `https://${region}.console.aws.amazon.com/cloudwatch/home?region=${region}#dashboards/dashboard/${house.dashboard.dashboardName}`,
    ...(!props.issuer && { UserPoolId: house.userPool.userPoolId }),
    ...(house.serviceClient && { ServiceClientId: house.serviceClient.userPoolClientId }),
    LogTable: house.logTable.tableName,
    HouseSecret: house.houseSecret.secretArn,
    CheckpointBucket: house.checkpointBucket.bucketName,
    ApiLogs: house.apiFunction.logGroup.logGroupName,
    ProjectorFunction: house.projectorFunction.functionName,
    ProjectorLogs: house.projectorFunction.logGroup.logGroupName,
    ...(house.publisherFunction && { PublisherLogs: house.publisherFunction.logGroup.logGroupName }),
    ...(house.archiverFunction && {
      ArchiveBucket: house.archiveBucket?.bucketName,
      ArchiveDatabase: house.archiveDatabaseName,
      ArchiverLogs: house.archiverFunction.logGroup.logGroupName,
    }),
    CollectorLogs: house.collectorFunction.logGroup.logGroupName,
    AccessLogs: house.accessLogs.logGroupName,
    FailureQueue: house.failureQueue.queueUrl,
  };
  for (const [name, value] of Object.entries(outputs)) if (value) new CfnOutput(stack, name, { value });

  checkBestPractices(app, stack);
  return stack;
}

function nextStep({ url, distribution }: ReelLedger, { domainName, issuer, managerEmail }: ReelLedgerProps): string {
  const dns = domainName ? `Point ${domainName} at ${distribution.distributionDomainName} in your DNS. ` : '';
  if (issuer) return `${dns}At your issuer, allow the callbacks ${url}/ and ${CLI_CALLBACK_URL}. Then open ${url}.`;
  return managerEmail
    ? `${dns}Open ${url} and sign in as ${managerEmail}. A new account is sent its password by e-mail.`
    : `${dns}To invite a manager, set managerEmail under "context" in cdk.json and deploy again.`;
}
