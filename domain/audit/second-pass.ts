/** Shares the streams among judges, and takes their rulings in the order of the lines. So any number give one verdict. */
import type { Brief, Judge, Ruling } from './judge.ts';
import { refuseIfNewer } from './parse-commit.ts';
import type { DrawCounts } from './player-audit.ts';
import { type CommitLine, commitIn, type History, readHistory } from './read-history.ts';

/** Lines go to the judges in waves. Several are under way, so that no judge waits for the reading or for another. */
const CHARACTERS_PER_WAVE = 200_000;
const WAVES_UNDER_WAY = 12;

interface SecondPass {
  brief: Brief;
  startJudges: ((brief: Brief) => Judge)[];
  onJournalEntry: ((entry: unknown) => void) | undefined;
  onRuling(ruling: NonNullable<Ruling>, line: CommitLine): void;
}

/** Gives each judge's count of draws. */
export async function secondPass(history: History, { brief, startJudges, onJournalEntry, onRuling }: SecondPass) {
  function shareOf(stream: string): number {
    let mixed = 0;
    for (let at = 0; at < stream.length; at++) mixed = (mixed * 31 + stream.charCodeAt(at)) % 1_000_003;
    return mixed % startJudges.length;
  }
  const judges = startJudges.map((start, share) =>
    start({ ...brief, seeds: new Map([...brief.seeds].filter(([stream]) => shareOf(stream) === share)) }),
  );
  let draws: DrawCounts[] = [];
  let [wave, characters] = [[] as CommitLine[], 0];
  const underWay: (() => Promise<void>)[] = [];

  function send(lines: CommitLine[]): void {
    const shares = lines.map(({ stream }) => shareOf(stream));
    const texts = lines.map(({ text }) => text);
    const answered = Promise.all(judges.map((judge, share) => judge(texts.filter((_, at) => shares[at] === share))));
    // A failure is thrown when this wave's turn comes.
    answered.catch(() => {});
    underWay.push(async () => {
      const answers = await answered;
      const rulings = answers.map((answer) => answer.rulings.values());
      draws = answers.map((answer) => answer.draws);
      for (const [at, line] of lines.entries()) {
        const ruling = rulings[shares[at] as number]?.next().value;
        // An error does not cross from a thread whole, so it is met again here.
        if (ruling?.stream === line.stream) onRuling(ruling, line);
        else refuseIfNewer(commitIn(line));
      }
    });
    [wave, characters] = [[], 0];
  }

  await readHistory(history, {
    onJournalEntry,
    onCommit(line) {
      wave.push(line);
      characters += line.text.length;
    },
    async pause() {
      if (characters >= CHARACTERS_PER_WAVE) send(wave);
      if (underWay.length > WAVES_UNDER_WAY) await underWay.shift()?.();
    },
  });
  send(wave);
  for (const finish of underWay) await finish();
  return draws;
}
