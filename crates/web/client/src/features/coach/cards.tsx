/** What the engine makes of a Move, beside the board. */

import { GameEnd, type GradedMove, type Step } from '@tactica/client';
import { localSan, numbered } from '../../board/notation';
import { useLanguage, useMessages } from '../../lib/i18n';
import { scoreText } from './grades';
import { messages } from './messages';

interface Props {
  played: GradedMove;
  /** Its evaluation is that of the position before. */
  best: GradedMove;
  /** How the played Move ended the game, if it did. */
  end?: GameEnd | undefined;
}

export function EvaluationCard({ played, best, end }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const san = localSan(played.step?.san ?? '', language);
  const isDrawn = end && end !== GameEnd.CHECKMATE;
  const percent = isDrawn ? 50 : Math.round(played.evaluation?.whiteWinPercent ?? 50);
  const result = isDrawn ? '½–½' : percent > 50 ? '1–0' : '0–1';
  return (
    <section class="card coach-evaluation" aria-label={t.evaluation}>
      <h2 class="caption">{t.evaluation}</h2>
      <dl>
        <dt>{t.before(san)}</dt>
        <dd>{scoreText(best.evaluation, language)}</dd>
        <dt>{t.after(san)}</dt>
        <dd>{end ? result : scoreText(played.evaluation, language)}</dd>
      </dl>
      <div class="coach-bar">
        <div style={{ width: `${percent}%` }} />
      </div>
      <p class="caption">{t.whiteChances(san, percent)}</p>
    </section>
  );
}

export function LineCard({ title, line }: { title: string; line: Step[] }) {
  const language = useLanguage();
  if (line.length === 0) return null;
  return (
    <section class="card" aria-label={title}>
      <h2 class="caption">{title}</h2>
      <p>{numbered(line, language)}</p>
    </section>
  );
}
