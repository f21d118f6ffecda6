import { parseAndHash } from '../contenders/parse-and-hash.ts';

console.log(JSON.stringify({ lines: await parseAndHash(process.argv[2]) }));
