/** What Lambda does on a cold start: import a bundle, and call its handler once. */
const [bundleUrl, eventJson] = process.argv.slice(2);
const event = JSON.parse(eventJson);

const startedMs = performance.now();
const { handler } = await import(bundleUrl);
const importedMs = performance.now();
const { statusCode, body } = await handler(event, { getRemainingTimeInMillis: () => 25_000 });
const answeredMs = performance.now();

if (statusCode !== 200) throw new Error(`The first request was answered ${statusCode}: ${body}`);
process.on('disconnect', () => process.exit());
process.send({ importMs: importedMs - startedMs, requestMs: answeredMs - importedMs });
