import * as z from 'zod';
import { count } from '../../domain/core/fields.ts';
import { digits, type Route } from './route.ts';

export const signatureRoutes = {
  getKeys: {
    method: 'GET',
    path: '/keys',
    summary: "The keys that check the house's signatures, the one in use first",
    access: ['public'],
    answer: 'Keys',
  },
  getCheckpoint: {
    method: 'GET',
    path: '/checkpoint',
    summary: 'A signed note that pins the whole journal, and so every commit in it',
    access: ['public'],
    answer: 'Checkpoint',
    isText: true,
  },
  getConsistencyProof: {
    method: 'GET',
    path: '/proofs/consistency',
    summary: 'The RFC 6962 proof that the journal only grew between two sizes, such as those of two checkpoints',
    access: ['public'],
    input: z.strictObject({ from: digits(count), to: digits(count) }),
    answer: 'ConsistencyProof',
  },
} as const satisfies Record<string, Route>;
