/** One sitting at the bandit. Every choice is a command to the house: nothing is decided, or kept, here. */
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { ApiError, isOutcomeUnknown } from '../../../api/client/errors.ts';
import type { Client } from '../../../api/client/methods.ts';
import { wasSeedRenewed } from '../../../api/client/seed-renewal.ts';
import { dollars, MAX_AMOUNT_CENTS } from '../../../domain/money.ts';
import { isForMoney } from '../../../domain/player/spun.ts';
import { readAmount } from '../../amounts.ts';
import { betRefusal } from '../../bet-refusal.ts';
import { ASK_A_MANAGER, cashOutSentence, SEED_RENEWED } from '../../sentences.ts';
import type { Prompts } from '../prompts.ts';
import { toStderr, toStdout } from '../terminal.ts';
import { printBalances, printHowToWin, printSpin } from './screen.ts';

export class Sitting {
  private revision = 0;
  private hasCashedOut = false;

  constructor(
    private readonly client: Client,
    private readonly prompts: Prompts,
    private player: PlayerAnswer,
  ) {}

  async run(): Promise<void> {
    toStdout(`Welcome to the one-armed bandit, ${this.player.name}! It is all play money.`, 'bold');
    await this.explainRules();
    toStdout(`Your bet is ${dollars(this.player.betCents)}.`);

    while (!this.hasCashedOut) {
      printBalances(this.player);
      toStdout('1) Add money   2) Change the bet   3) Play   4) Cash out and leave');
      const choice = await this.prompts.ask('Your choice:');
      if (choice === null) {
        toStdout(`Nothing is lost: the machine keeps your ${dollars(this.player.machineCents)} until you come back.`);
        break;
      }
      await this.choose(choice).catch((error: unknown) => this.explainRefusal(error));
    }
  }

  private async choose(choice: string): Promise<void> {
    const digit = choice.normalize('NFKC');
    if (digit === '1') return this.addMoney();
    if (digit === '2') return this.changeBet();
    if (digit === '3') return this.spin();
    if (digit === '4') return this.cashOut();
    toStdout('That is not on the menu. Type 1, 2, 3 or 4, then Enter.', 'yellow');
  }

  private async addMoney(): Promise<void> {
    const amountCents = await this.askAmount('How much do you want to add?');
    if (amountCents === null) return toStdout('Nothing was added.');
    ({ player: this.player } = await this.client.addMoney({ id: this.player.id, amountCents }));
    const { walletCents, machineCents } = this.player;
    toStdout(
      `Added ${dollars(amountCents)}. The machine holds ${dollars(machineCents)} and your wallet ${dollars(walletCents)}.`,
    );
  }

  private async changeBet(): Promise<void> {
    const amountCents = await this.askAmount('What is your new bet?', MAX_AMOUNT_CENTS);
    const refusal = amountCents && (await betRefusal(this.client, this.player.id, amountCents));
    if (refusal) toStdout(refusal, 'yellow');
    if (!amountCents || refusal) return toStdout(`Your bet remains unchanged at ${dollars(this.player.betCents)}.`);
    ({ player: this.player } = await this.client.changeBet({ id: this.player.id, amountCents }));
    toStdout(`Your bet is now ${dollars(amountCents)}, and holds until changed.`);
  }

  private async spin(): Promise<void> {
    const played = await this.client.spin({ id: this.player.id, game: 'bandit' });
    if (wasSeedRenewed(played)) toStdout(SEED_RENEWED);
    const { events, wins = [], player } = played;
    this.player = player;
    for (const event of events) {
      if (event.type !== 'Spun' || !isForMoney(event)) continue;
      toStdout('The game is starting...');
      printSpin(event.reels, wins, event.stakeCents);
      if (event.rules !== this.revision) {
        toStdout(['', 'The house changed its rules just before that game.'], 'yellow');
        await this.explainRules(event.rules);
      }
    }
  }

  private async cashOut(): Promise<void> {
    const { events, player } = await this.client.cashOut({ id: this.player.id });
    this.hasCashedOut = true;
    for (const event of events) if (event.type === 'CashedOut') toStdout(cashOutSentence(event));
    printBalances(player);
    toStdout('Goodbye!');
  }

  /** Null if there is no usable amount, once that has been explained. */
  private async askAmount(question: string, maxCents = Number.MAX_SAFE_INTEGER): Promise<number | null> {
    const typed = await this.prompts.ask(question);
    if (typed === null) return null;
    const amount = readAmount(typed);
    if ('problem' in amount) toStdout(amount.problem, 'yellow');
    else if (amount.cents === 0) toStdout('The amount must be above zero.', 'yellow');
    else if (amount.cents > maxCents) toStdout(`The most allowed is ${dollars(maxCents)}.`, 'yellow');
    else return amount.cents;
    return null;
  }

  private async explainRules(revision?: number): Promise<void> {
    const games = await this.client.getGames({ revision });
    this.revision = games.revision;
    printHowToWin(games.rules);
  }

  /** A refusal is part of the game. Anything else ends the sitting. */
  private async explainRefusal(error: unknown): Promise<void> {
    if (error instanceof ApiError && error.status === 409 && error.code !== 'player_removed') {
      toStdout(error.message, 'yellow');
      if (error.outcomeUnknown) toStdout('An earlier try got no answer, and may still count, once.', 'yellow');
      // The refusal may come of play in another window, which the balances should then show.
      this.player = await this.client.getPlayer({ id: this.player.id });
      return toStdout(adviceOn(error, this.player));
    }
    if (isOutcomeUnknown(error)) {
      toStderr('Your last choice counted once or not at all. Your balances will show which when you play again.');
    }
    throw error;
  }
}

/** What a player who was refused can do now. */
function adviceOn({ code, retryAt }: ApiError, { walletCents, machineCents }: PlayerAnswer): string[] {
  if (code === 'insufficient_funds' && walletCents + machineCents === 0) return [ASK_A_MANAGER];
  if (code === 'insufficient_funds')
    return [`Choose ${walletCents > 0 ? '1 to add money, or ' : ''}2 to lower your bet.`];
  const retryTime = retryAt && `${new Date(retryAt).toLocaleString()}, your time`;
  const again = retryTime ? [`You can play again from ${retryTime}.`] : [];
  if (code === 'on_break' || code === 'suspended') return [...again, 'Choose 4 to take your money out of the machine.'];
  if (code !== 'play_limit_reached') return [];
  if (!retryTime) return ['Nothing was staked. Choose 2 to lower your bet.'];
  return [`Nothing was staked. The day's count starts afresh at ${retryTime}.`];
}
