import { localSan } from '../../board/notation';
import { type AnswerExerciseResponse, AssessmentVerdict } from '../../gen/tactica/v1/coach_pb';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Next } from '../../stage/buttons';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { scoreText, toneOf } from './grades';
import { messages } from './messages';

const LISTED_MOVES = 4;

interface Props {
  result: AnswerExerciseResponse;
  onNext: () => void;
}

/** The verdict on the assessment, and the Player's Move among the best. */
export function ExerciseResult({ result, onNext }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const verdict = result.assessmentVerdict;
  const isRight = verdict === AssessmentVerdict.RIGHT;
  const tone = isRight ? 'good' : verdict === AssessmentVerdict.CLOSE ? 'warn' : 'bad';
  const mine = result.played?.step?.uci;
  const listed = result.moves.filter(
    (move, rank) => rank < LISTED_MOVES || move.step?.uci === mine,
  );
  return (
    <>
      <Notice tone={tone} icon={isRight ? icons.check : icons.info} urgent>
        {t.verdicts[verdict]} <strong>{t.assessments[result.rightAssessment]}.</strong>
      </Notice>
      <div class="actions">
        <Next label={t.nextExercise} onClick={onNext} />
      </div>
      <div class="coach-ranking">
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
      </div>
    </>
  );
}
