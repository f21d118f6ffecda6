/** The API function's entry point on AWS. */

import { existsSync, readFileSync } from 'node:fs';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { adoptHouse } from '../../domain/house.ts';
import { once } from '../../domain/once.ts';
import { systemRuntime } from '../core/runtime.ts';
import { ASSET_NAMES_FILE, ENVIRONMENT, setting } from '../environment.ts';
import { originFrom } from '../house/keyring.ts';
import house from '../house-module.ts';
import { SDK_LIMITS } from '../sdk-limits.ts';
import { dynamoClient, dynamoStorage } from '../store/dynamodb.ts';
import { createApiHandler } from './handler.ts';

const secrets = new SecretsManagerClient(SDK_LIMITS);
const secretId = setting('houseSecret');
const outside = process.env[ENVIRONMENT.outsideIssuer];

const namesFile = new URL(ASSET_NAMES_FILE, import.meta.url);
const namesIn = once((file: URL): string[] => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []));

export const handler = createApiHandler({
  outside: outside ? JSON.parse(outside) : undefined,
  storage: dynamoStorage(dynamoClient(), {
    log: setting('logTable'),
    roster: setting('rosterTable'),
    derived: setting('derivedTable'),
  }),
  secret: async () => (await secrets.send(new GetSecretValueCommand({ SecretId: secretId }))).SecretString ?? '',
  preloadsSecret: true,
  origin: originFrom(secretId),
  runtime: systemRuntime,
  definition: adoptHouse(house),
  hasAsset: (name) => namesIn(namesFile).includes(name),
});
