/** Does for the projector what DynamoDB Streams and Lambda's event source mapping do on AWS. */
import { setTimeout } from 'node:timers/promises';
import type { DynamoDBRecord } from 'aws-lambda';
import type { ProjectorHandler } from '../../functions/projector/handler.ts';
import { STREAM_FILTERS } from '../../functions/projector/stream-filters.ts';
import type { WireItem } from './embedded-dynamo.ts';

const BATCH_SIZE = 25;
const MAX_TRIES = 3;
const RETRY_MS = 200;

/** The record that AWS would send for a new item. */
export function insertRecord(item: WireItem, sequence: number): DynamoDBRecord {
  return {
    eventID: String(sequence),
    eventName: 'INSERT',
    eventVersion: '1.1',
    eventSource: 'aws:dynamodb',
    dynamodb: {
      Keys: { stream: item.stream, version: item.version },
      NewImage: item,
      SequenceNumber: String(sequence).padStart(21, '0'),
      StreamViewType: 'NEW_IMAGE',
    },
  };
}

/** Lambda's filter patterns, as far as ours use them: a list gives the values that match. */
export function matchesPattern(pattern: unknown, value: unknown): boolean {
  if (Array.isArray(pattern)) return pattern.includes(value);
  return Object.entries(Object(pattern)).every(([key, inner]) => matchesPattern(inner, Object(value)[key]));
}

export class StreamFeed {
  /** Records were given up on, and only reconciling will book them. */
  hasLostRecords = false;
  private readonly waiting: DynamoDBRecord[] = [];
  private sequence = 0;
  private delivery: Promise<void> | null = null;

  constructor(private readonly projector: ProjectorHandler) {}

  add(item: WireItem): void {
    const record = insertRecord(item, ++this.sequence);
    if (!STREAM_FILTERS.some((pattern) => matchesPattern(pattern, record))) return;
    this.waiting.push(record);
    this.delivery ??= this.deliverAll();
  }

  /** Resolves once every record so far is delivered or given up on. */
  async drained(): Promise<void> {
    await this.delivery;
  }

  private async deliverAll(): Promise<void> {
    while (this.waiting.length > 0) await this.deliver(this.waiting.splice(0, BATCH_SIZE));
    this.delivery = null;
  }

  private async deliver(batch: DynamoDBRecord[]): Promise<void> {
    let Records = batch;
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const [failed] = (await this.projector({ Records })).batchItemFailures;
      if (!failed) return;
      Records = Records.slice(Records.findIndex((record) => record.dynamodb?.SequenceNumber === failed.itemIdentifier));
      await setTimeout(RETRY_MS * tries);
    }
    this.hasLostRecords = true;
  }
}
