import { type RunEntry, RunKind, RunResult } from '@tactica/client';
import { colorOf, localSan } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { spellDuration } from '../../lib/duration';
import { type Language, useLanguage, useMessages } from '../../lib/i18n';
import { Prompt } from '../../stage/Prompt';
import { messages as puzzleMessages } from '../puzzle/messages';
import { hasLongPrompt, milliseconds } from './facts';
import { messages } from './messages';
import type { Play } from './director';

const LOOKS = {
  [RunResult.UNSPECIFIED]: 'solution',
  [RunResult.SOLVED]: 'right',
  [RunResult.FAILED]: 'wrong',
  [RunResult.SKIPPED]: 'solution',
} as const;

/** How a Puzzle went, in a sentence or two. */
function account({ result, lastMove, solution, progress, time }: RunEntry, language: Language) {
  const t = messages[language];
  if (result === RunResult.SOLVED) return t.foundIn(spellDuration(milliseconds(time), language));
  const right = t.rightMove(localSan(solution[progress]?.san ?? '', language));
  return lastMove ? `${t.youPlayed(localSan(lastMove.san, language))} ${right}` : right;
}

export function NewsPrompt({ play, isRecord }: { play: Play; isRecord: boolean }) {
  const { news, run, board, entry, stray } = play;
  const t = useMessages(messages);
  const shared = useMessages(puzzleMessages);
  const language = useLanguage();
  const color = colorOf(board.playerColor);
  if (!entry) {
    if (news === 'timeUp') return <Prompt look="thinking" title={t.timeUp} text="" />;
    if (news === 'correct')
      return <Prompt look="right" title={shared.correct} text={shared.keepGoing} />;
    if (news === 'solved')
      return <Prompt look="right" title={shared.solved} text={t.score(run.solvedCount)} />;
    if (stray) {
      const title = shared.wrong(localSan(stray.san, language));
      return <Prompt look="wrong" title={title} text={run.timeLeft ? t.penalty : ''} />;
    }
    const turn = { color, title: t.toPlay(color) };
    if (hasLongPrompt(run)) return <TurnPrompt {...turn} text={t.readBelow} spoken={run.prompt} />;
    return <TurnPrompt {...turn} text={run.prompt || shared.findBest(color)} />;
  }

  const told = account(entry, language);
  if (news === 'entry' || run.kind === RunKind.DAILY) {
    const isDaily = run.kind === RunKind.DAILY;
    const result = t.results[entry.result];
    return (
      <Prompt
        look={LOOKS[entry.result]}
        title={isDaily ? result : t.entry(entry.index + 1, result)}
        text={isDaily ? `${told} ${t.tomorrow}` : told}
        spoken={entry.explanation}
      />
    );
  }
  if (run.kind === RunKind.SET) {
    const time = spellDuration(milliseconds(run.solvingTime), language);
    const text = t.cycleText(run.solvedCount, run.puzzleCount, time);
    return <Prompt look="right" title={t.cycleOver} text={text} />;
  }
  const isMiss = run.kind === RunKind.STREAK && entry.result === RunResult.FAILED;
  return (
    <Prompt
      look={isRecord ? 'right' : 'solution'}
      title={isRecord ? t.record(run.solvedCount) : t.over(run.solvedCount)}
      text={isMiss ? told : t.stepThrough}
    />
  );
}
