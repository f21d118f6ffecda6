import type { Command } from 'commander';

export function addServe(program: Command): void {
  program
    .command('serve')
    .option('--port <number>', 'the port on 127.0.0.1', '3000')
    .option('--data <folder>', 'where the house is kept', '.reel-ledger')
    .action(async ({ port, data }: { port: string; data: string }) => {
      const { startLocalHouse } = await import('../../../infra/local/local-house.ts');
      const { packageFile } = await import('../../../infra/package-files.ts');
      const pagesDir = packageFile('dist', 'web');
      const house = await startLocalHouse({ port: Number(port), dataDir: data, pagesDir, notify: console.error });
      console.log(`Reel Ledger is serving on ${house.url}`);
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => house.stop());
    });
}
