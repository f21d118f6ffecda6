import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { assetUrl } from '../../../../domain/games/slot/assets.ts';
import { startHouse } from '../../../../testing/index.ts';
import { artFolder, SERVED } from '../../../support/assets.ts';
import { HARBOUR } from '../../../support/slots.ts';

async function houseWithArt(options = {}) {
  const assets = artFolder();
  const house = await startHouse({ assets, ...options });
  onTestFinished(house.stop);
  return { house, assets, get: (path, init = {}) => fetch(house.url + path, init) };
}

test('pictures and sounds are served, to an allowed origin too, and nothing else in or beside their folder is', async () => {
  const origin = 'http://localhost:5173';
  const { get, assets } = await houseWithArt({ allowedOrigins: [origin] });
  for (const [name, type] of Object.entries(SERVED)) {
    const { headers } = await get(assetUrl(name.normalize('NFD')), { headers: { origin } });
    expect(Object.fromEntries(headers), name).toMatchObject({
      'content-type': type,
      'x-content-type-options': 'nosniff',
      'access-control-allow-origin': origin,
    });
  }
  expect(await (await get('/assets/café+crème 100%25.WEBP')).text()).toBe('café+crème 100%.WEBP');

  const strays = ['', 'main.js', 'index.html', '.env', 'dragon.psd', '._dragon.png', '.git/old.png', 'folder.png'];
  const waysOut = ['..%2fprivate.png', '%2e%2e%5cprivate.png', 'out.png', 'up/private.png', 'env.png', 'loop.png'];
  for (const name of [...strays, ...waysOut, 'Dragon.png', '%ff.png', 'dragon.png%00.png']) {
    expect((await get(`/assets/${name}`)).status, name).toBe(404);
  }
  await expect(startHouse({ assets: join(assets, 'dragon.png') })).rejects.toThrow('it is a file, not a folder');
});

test('a file is sent again only once it has changed', async () => {
  const { get, assets } = await houseWithArt();
  const { headers } = await get('/assets/dragon.png', { method: 'HEAD' });
  expect(headers.get('content-length')).toBe('10');
  const again = () => get('/assets/dragon.png', { headers: { 'if-none-match': headers.get('etag') } });
  expect((await again()).status).toBe(304);
  writeFileSync(join(assets, 'dragon.png'), 'DRAGON.PNG');
  expect(await (await again()).text()).toBe('DRAGON.PNG');
  rmSync(assets, { recursive: true });
  expect((await again()).status).toBe(404);
});

test('a preview and a publication name the files that the folder lacks at the time', async () => {
  const { house, assets } = await houseWithArt();
  const mia = house.client('mia', 'manager');
  const pictures = ['assets/dragon.png', 'assets/Dragon.png', 'assets/café+crème 100%.WEBP'.normalize('NFD'), 'seven'];
  const symbols = HARBOUR.symbols.map(({ id }, index) => ({ id, picture: pictures[index] }));
  const definition = { ...HARBOUR, symbols, theme: { sounds: { win: 'assets/win.ogg' } } };
  expect((await mia.previewSlot({ definition })).missingAssets).toEqual(['assets/Dragon.png', 'assets/win.ogg']);
  writeFileSync(join(assets, 'win.ogg'), '');
  const published = await mia.publishSlot({ game: 'harbour', revision: 0, open: true, definition });
  expect(published.missingAssets).toEqual(['assets/Dragon.png']);
});
