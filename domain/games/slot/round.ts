/**
 * The one engine, for playing, verifying and simulating. A round is a paid spin and all of its free spins. It takes one
 * nonce, and is stored in one commit. The numbers below are those of the steps in docs/slots.md.
 */
import type { Offer, Slot, Spin } from './compile.ts';
import type { Drawn } from './drawn.ts';
import { boost } from './features/booster.ts';
import { holdAndWin } from './features/hold-and-win.ts';
import { reveal } from './features/mystery.ts';
import { paySpecial } from './features/special.ts';
import { MAX_TUMBLES, tumble, tumbleMultiplier } from './features/tumble.ts';
import { coverWithSticky, expand, keepSticky } from './features/wilds.ts';
import { cellAt, hasBit, lowestBit } from './grid.ts';
import { payScatters } from './pays/scatters.ts';
import type { Play } from './play.ts';

/** A round ends after the spin in which it has drawn this many values that are not stops. */
export const MAX_DRAWS = 10_000;

/** Gives the round's coins. */
export function playRound(play: Play, slot: Slot, { paid, freeSpins }: Offer): number {
  const { free, mostFreeSpins, maxWinCoins } = slot;
  play.roundCoins = play.draws = play.windows = play.work = play.pickedCount = 0;
  let awarded = freeSpins;
  for (let played = 0; played === 0 || play.freeSpinsLeft > 0; played++) {
    play.isFree = played > 0;
    if (played <= 1) forgetWhatCarries(play);
    if (played === 1 && free.special) play.special = play.draw(free.special.symbol);
    playSpin(play, play.isFree ? free : paid);

    const coins = Math.min(play.coins, maxWinCoins - play.roundCoins);
    play.roundCoins += coins;
    awarded = Math.min(awarded + play.freeSpinsWon, mostFreeSpins);
    const isAtMaxWin = play.roundCoins === maxWinCoins;
    play.freeSpinsLeft = isAtMaxWin || play.draws >= MAX_DRAWS ? 0 : awarded - played;
    if (isAtMaxWin) play.step('maxWin');
    play.watcher.spinEnded?.(play, coins);
  }
  return play.roundCoins;
}

/** Nothing carries from the paid spin into the free spins. */
export function forgetWhatCarries(play: Play): void {
  play.windowsWon = play.boosterTotal = 0;
  play.special = -1;
  play.stuck.clear();
}

/** Leaves what it won in `play.coins` and `play.freeSpinsWon`. */
export function playSpin(play: Play, spin: Spin): void {
  play.coins = play.freeSpinsWon = 0;
  if (!spin.tumble?.carries) play.windowsWon = 0;

  // 1 and 2.
  stopReels(play, spin);
  const becomes = spin.mystery ? play.draw(spin.mystery.becomes) : 0;
  const multiplier = play.draw(spin.multiplier);
  if (spin.sticky !== 0) coverWithSticky(play);
  play.step('land', multiplier);

  // 3 to 6.
  for (let tumbles = 0; ; tumbles++) {
    if (spin.mystery) reveal(play, spin.mystery, becomes);
    if (play.grid.countOf(spin.valued) > 0) giveValues(play, spin);
    play.watcher.settled?.(play);
    if (!payWindow(play, spin) || !spin.tumble || tumbles === MAX_TUMBLES) break;
    tumble(play, spin.strips);
  }

  // 7 to 11.
  play.windowMultiplier = 1;
  if (spin.booster) boost(play, spin.booster);
  if (payScatters(play, spin.scatters, false)) play.step('scatters');
  if (spin.special) paySpecial(play, spin.special, spin.pays);
  if (multiplier > 1 && play.coins > 0) {
    play.coins *= multiplier;
    play.step('multiplier', multiplier);
  }
  if (spin.holdAndWin) holdAndWin(play, spin.holdAndWin);
}

function stopReels(play: Play, { heights, plainHeights, strips, counted }: Spin): void {
  const { grid, source, drawnHeights } = play;
  const { reels } = grid;
  grid.heights = plainHeights ?? drawnHeights;
  if (!plainHeights) for (let reel = 0; reel < reels; reel++) drawnHeights[reel] = play.draw(heights[reel] as Drawn);
  grid.land(source, strips, counted);
  play.work += 40 + 20 * reels;
}

function giveValues(play: Play, { valued, values }: Spin): void {
  const { reels, heights, symbols, newCells } = play.grid;
  for (let reel = 0; reel < reels; reel++) {
    const onReel = (1 << (heights[reel] as number)) - 1;
    for (let rows = newCells.rowsOn(reel) & onReel; rows !== 0; rows &= rows - 1) {
      const cell = cellAt(reel, lowestBit(rows));
      const symbol = symbols[cell] as number;
      if (hasBit(valued, symbol)) play.grid.values[cell] = play.draw(values[symbol] as Drawn);
    }
  }
  play.work += 15 * reels;
}

/** True if it won. */
function payWindow(play: Play, spin: Spin): boolean {
  const { grid } = play;
  const isExpanding = grid.countOf(spin.expanding) > 0;
  if (isExpanding) expand(play, spin.expanding);
  if (play.isFree && spin.sticky !== 0) keepSticky(play, spin.sticky);

  play.windows++;
  play.hasWon = false;
  play.windowMultiplier = spin.tumble ? tumbleMultiplier(spin.tumble, play.windowsWon) : 1;
  spin.payer.pay(play);
  if (spin.hasTumblingScatters) payScatters(play, spin.scatters, true);
  if (play.hasWon) {
    play.windowsWon++;
    play.step('pay', play.windowMultiplier);
  }

  if (isExpanding) grid.copyCells(play.unexpanded);
  return play.hasWon;
}
