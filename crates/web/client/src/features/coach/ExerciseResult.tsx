import { type AnswerExerciseResponse, AssessmentVerdict } from '@tactica/client';
import { localSan } from '../../board/notation';
import { useLanguage, useMessages } from '../../lib/i18n';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { scoreText, toneOf } from './grades';
import { messages } from './messages';

const LISTED_MOVES = 4;

interface Props {
  result: AnswerExerciseResponse;
}

/** On the assessment. */
export function Verdict({ result }: Props) {
  const t = useMessages(messages);
  const verdict = result.assessmentVerdict;
  const isRight = verdict === AssessmentVerdict.RIGHT;
  const tone = isRight ? 'good' : verdict === AssessmentVerdict.CLOSE ? 'warn' : 'bad';
  return (
    <Notice tone={tone} icon={isRight ? icons.check : icons.info} urgent>
      {t.verdicts[verdict]} {t.beforeYourMove}{' '}
      <strong>{t.assessments[result.rightAssessment]}.</strong>
    </Notice>
  );
}

/** The Player's Move among the best. */
export function Ranking({ result }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const mine = result.played?.step?.uci;
  const listed = result.moves.filter(
    (move, rank) => rank < LISTED_MOVES || move.step?.uci === mine,
  );
  return (
    <section class="card coach-ranking" aria-label={t.bestMoves}>
      <h2 class="caption">{t.bestMoves}</h2>
      <ol>
        {listed.map(({ step, grade, evaluation }) => (
          <li key={step?.uci}>
            <span>
              <strong>{localSan(step?.san ?? '', language)}</strong>{' '}
              {step?.uci === mine && <span class="caption">{t.yours}</span>}
            </span>
            <span class={`badge ${toneOf(grade)}`}>{t.grades[grade]}</span>
            <span>{scoreText(evaluation, language)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
