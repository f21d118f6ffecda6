import { useLoad } from '../../../parts/loading.tsx';

export type JsonTools = typeof import('./tools.ts');

let failures = 0;

export const useJsonTools = () =>
  useLoad<JsonTools>(async () => {
    // A browser remembers that an address failed, so each new try has its own.
    const address = `/office/slots/json/tools.js?try=${failures}`;
    return import(address).catch(() => {
      failures++;
      throw new Error('The editor could not be loaded. Check the connection.');
    });
  }, []);
