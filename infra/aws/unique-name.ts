import { Fn, Stack } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

/**
 * A name that no other construct, stack, region or account has, and that lasts as long as the stack. CDK's generated
 * names repeat across regions. But CloudFront's names are global, and a login domain must differ from every customer's.
 */
export function uniqueName(scope: Construct): string {
  const stackUuid = Fn.select(2, Fn.split('/', Stack.of(scope).stackId));
  return `reel-ledger-${scope.node.addr.slice(-8)}-${stackUuid}`;
}
