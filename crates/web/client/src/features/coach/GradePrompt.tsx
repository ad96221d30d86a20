import { Grade, type GradedMove, type Step } from '@tactica/client';
import { localSan, sideToMove } from '../../board/notation';
import { type Language, useLanguage, useMessages } from '../../lib/i18n';
import { Prompt } from '../../stage/Prompt';
import { toneOf } from './grades';
import { messages } from './messages';

const LOOKS = { good: 'right', warn: 'doubtful', bad: 'wrong' } as const;

interface Props {
  played: GradedMove;
  best: GradedMove;
  /** The answer that punishes the Move, if the board shows it. */
  reply?: Step | undefined;
  /** How the Move ended the game, in words. */
  end?: string | undefined;
}

/** Moves until mate: by the side that plays this one if positive. 0 if none is in sight. */
function mateIn({ step, evaluation }: GradedMove): number {
  const byWhite = evaluation?.score.case === 'mateIn' ? evaluation.score.value : 0;
  return sideToMove(step?.fen ?? '') === 'black' ? byWhite : -byWhite;
}

/** What the Move loses, then what the best one does. Either may go without saying. */
function compare({ played, best, reply }: Props, language: Language): [string, string] {
  const t = messages[language];
  const other = localSan(best.step?.san ?? '', language);
  const [own, ideal] = [mateIn(played), mateIn(best)];
  if (played.step?.uci === best.step?.uci) return [t.noBetter, ''];
  if (played.grade === Grade.BEST) return [t.asGood(other), ''];
  if (own > 0) return [t.slowerMate, t.mates(other, ideal)];
  if (ideal < 0) return ['', t.holdsLonger(other)];
  const points = played.winPercentLost.toLocaleString(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return [
    reply ? t.punished(localSan(reply.san, language)) : t.loses(points),
    ideal > 0 ? t.mates(other, ideal) : t.bestIs(other),
  ];
}

export function GradePrompt(props: Props) {
  const { played, end } = props;
  const t = useMessages(messages);
  const language = useLanguage();
  const graded = t.graded(localSan(played.step?.san ?? '', language), t.grades[played.grade]);
  const [cost, advice] = compare(props, language);
  return (
    <Prompt
      look={LOOKS[toneOf(played.grade)]}
      title={end ?? graded}
      text={`${end ? `${graded}.` : cost} ${advice}`.trim()}
    />
  );
}
