// A served house with a little of everything in it, for backing up.
import { readFileSync } from 'node:fs';
import { exportText } from '../../../api/client/export.ts';
import { collect, winPrize } from '../../support/house.ts';

export const exportOf = async ({ manager }, options = {}) => (await collect(exportText(manager, options))).join('');

export const GRANT = { amountCents: 500, reason: 'Für\u00a0Zoë 🎰' };

export async function playALittle({ as, manager, caughtUp }) {
  const definition = JSON.parse(readFileSync('examples/lantern-night.json', 'utf8'));
  await manager.publishSlot({ game: 'lantern', revision: 0, open: true, definition });
  const ann = as('ann');
  await ann.enrol({ name: 'Ann' });
  await ann.spin({ id: 'me', game: 'lantern' });
  const [walt, gone] = await Promise.all(['Walt', 'Gone'].map((name) => manager.addWalkIn({ name })));
  const { id } = walt.player;
  await winPrize(manager, id);
  await manager.removePlayer({ id: gone.player.id });
  const granted = await manager.grantCredit({ id, ...GRANT }, { key: 'grant' });
  await caughtUp();
  return { id, granted };
}
