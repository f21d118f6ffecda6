/** What the API says about itself. Neither reads the database. */
import { openApiDocument } from '../../../api/openapi.ts';
import type { Operations } from './operation.ts';

let document: ReturnType<typeof openApiDocument> | undefined;

export const serviceOperations = {
  getHealth: async () => ({ status: 'ok' as const }),
  async getOpenApi() {
    document ??= openApiDocument();
    return document;
  },
} satisfies Partial<Operations>;
