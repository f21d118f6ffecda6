// Someone's own CDK app, with a house in it.
import { App, Stack } from 'aws-cdk-lib';
import { ReelLedger, type ReelLedgerProps } from 'reel-ledger/cdk';

const app = new App({ outdir: 'cdk.out' });
const props: ReelLedgerProps = { managerEmail: 'manager@example.com' };
new ReelLedger(new Stack(app, 'Fair'), 'House', props);
app.synth();
