import { beforeAll, expect, test } from 'vitest';
import { REGION } from '../infra/aws/assembly.ts';
import { synthesizePrizeEmail } from '../infra/aws/prize-email.ts';
import { winPrize } from '../support/house.ts';
import { startMotoHouse } from './moto-house.ts';

/** In moto's one account. */
const BUS_ARN = `arn:aws:events:${REGION}:123456789012:event-bus/arcade`;

let house;
beforeAll(async () => {
  house = await startMotoHouse({ eventBus: BUS_ARN });
  return house.stop;
});

test('a prize that is won while the bus is missing reaches the documented rule once the bus is there', async () => {
  const { EventPattern, Targets } = (await synthesizePrizeEmail()).one('Events::Rule', 'PrizeWon');
  const { call } = house.moto;
  const publisher = await house.run('Publisher');

  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  const { prize, receipt, events } = await winPrize(house.manager, id);
  await house.project();
  await expect(publisher.invoke({})).rejects.toThrow('does not exist');

  const { QueueUrl } = await call('sqs', 'CreateQueue', { QueueName: 'prizes' });
  const { Attributes } = await call('sqs', 'GetQueueAttributes', { QueueUrl, AttributeNames: ['QueueArn'] });
  await call('events', 'CreateEventBus', { Name: 'arcade' });
  const EventBusName = 'arcade';
  await call('events', 'PutRule', { EventBusName, Name: 'won', EventPattern: JSON.stringify(EventPattern) });
  await call('events', 'PutTargets', { EventBusName, Rule: 'won', Targets: [{ Id: 'q', Arn: Attributes.QueueArn }] });
  for (let runs = 0; runs < 2; runs++) expect(await publisher.invoke({})).toEqual({ isCaughtUp: true });

  const { Messages } = await call('sqs', 'ReceiveMessage', { QueueUrl, MaxNumberOfMessages: 10 });
  const received = Messages.map(({ Body }) => JSON.parse(Body));
  const index = events.findIndex(({ type }) => type === 'PrizeAwarded');
  expect(received).toMatchObject([
    { source: 'reel-ledger', 'detail-type': 'PrizeAwarded', detail: { ...receipt, index, event: { prize } } },
  ]);
  // Each field that the e-mail quotes is in the event.
  for (const path of Object.values(Targets[0].InputTransformer.InputPathsMap)) {
    expect(received[0]).toHaveProperty(path.slice('$.'.length));
  }
});
