// The archiver's bundle, into moto's S3.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { beforeAll, expect, test } from 'vitest';
import { A_DAY_AHEAD } from '../infra/aws/deployed-function.ts';
import { wholeText } from '../support/archived-house.ts';
import { runCli, scratchFolder } from '../support/cli.ts';
import { commitsOf } from '../support/forgery.ts';
import { wholeFeed } from '../support/house.ts';
import { startMotoHouse } from './moto-house.ts';

const Bucket = 'archive';

let house;
beforeAll(async () => {
  house = await startMotoHouse({ archive: true });
  return house.stop;
});

test('runs that overlap or forget their place leave each commit once, in files that are never replaced', async () => {
  const s3 = new S3(house.moto.clientConfig);
  const archiver = await house.run('Archiver', { ARCHIVE_BUCKET: Bucket, ...A_DAY_AHEAD });
  const add = async (name) => {
    await house.manager.addWalkIn({ name });
    await house.project();
  };
  await add('Ann');
  await expect(archiver.invoke({})).rejects.toThrow('bucket does not exist');
  await s3.createBucket({ Bucket });
  await s3.putBucketVersioning({ Bucket, VersioningConfiguration: { Status: 'Enabled' } });
  await archiver.invoke({});

  await add('Bo');
  const TableName = house.assembly.one('DynamoDB::Table', 'Derived').id;
  await house.moto.call('dynamodb', 'DeleteItem', {
    TableName,
    Key: { collection: { S: 'archive' }, id: { S: Bucket } },
  });
  expect(await Promise.all([archiver.invoke({}), archiver.invoke({})])).toEqual(Array(2).fill({ isCaughtUp: true }));

  const { path, file } = scratchFolder();
  const { Versions } = await s3.listObjectVersions({ Bucket });
  expect(Versions).toHaveLength(2);
  for (const { Key } of Versions) {
    mkdirSync(dirname(file(Key)), { recursive: true });
    writeFileSync(file(Key), await (await s3.getObject({ Bucket, Key })).Body.transformToByteArray());
  }
  expect(commitsOf(wholeText(path))).toEqual((await wholeFeed(house.manager)).items);
  expect((await runCli(['verify', path, '--checkpoint', await house.manager.getCheckpoint()])).code).toBe(0);
});
