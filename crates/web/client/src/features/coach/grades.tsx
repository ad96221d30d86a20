import { localSan } from '../../board/notation';
import { type Evaluation, Grade, type GradedMove } from '../../gen/tactica/v1/coach_pb';
import { type Language, useLanguage, useMessages } from '../../lib/i18n';
import { Prompt } from '../../stage/Prompt';
import { messages } from './messages';

const LOOKS = { good: 'right', warn: 'doubtful', bad: 'wrong' } as const;

export function toneOf(grade: Grade): 'good' | 'warn' | 'bad' {
  if (grade === Grade.INACCURACY) return 'warn';
  return grade === Grade.MISTAKE || grade === Grade.BLUNDER ? 'bad' : 'good';
}

/** In pawns, or Moves to mate, from White's side: +0.35, #−2. */
export function scoreText(evaluation: Evaluation | undefined, language: Language): string {
  const score = evaluation?.score;
  if (!score?.case) return '';
  const text =
    score.case === 'mateIn'
      ? `#${score.value}`
      : (score.value / 100).toLocaleString(language, {
          minimumFractionDigits: 2,
          signDisplay: 'exceptZero',
        });
  return text.replace('-', '−');
}

export function GradePrompt({ played, best }: { played: GradedMove; best: GradedMove }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const san = (move: GradedMove): string => localSan(move.step?.san ?? '', language);
  const lost = played.winPercentLost.toLocaleString(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return (
    <Prompt
      look={LOOKS[toneOf(played.grade)]}
      title={t.graded(san(played), t.grades[played.grade])}
      text={played.grade === Grade.BEST ? t.noBetter : t.loses(lost, san(best))}
    />
  );
}

export function EvaluationCard({ evaluation }: { evaluation: Evaluation }) {
  const t = useMessages(messages);
  const percent = Math.round(evaluation.whiteWinPercent);
  return (
    <section class="card coach-evaluation" aria-label={t.evaluation}>
      <h2 class="caption">{t.evaluation}</h2>
      <strong>{scoreText(evaluation, useLanguage())}</strong>
      <div class="coach-bar">
        <div style={{ width: `${percent}%` }} />
      </div>
      <p class="caption">{t.whiteChances(percent)}</p>
    </section>
  );
}
