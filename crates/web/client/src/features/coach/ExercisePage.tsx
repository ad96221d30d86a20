import { useLayoutEffect } from 'preact/hooks';
import { navigate } from 'wouter-preact/use-browser-location';
import { colorOf } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { Assessment } from '../../gen/tactica/v1/coach_pb';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { useQueryParameter, withQuery } from '../../lib/url';
import { StandIn } from '../../ui/StandIn';
import { CoachFailure } from './CoachFailure';
import { ExerciseDirector } from './exercise';
import { ExerciseResult } from './ExerciseResult';
import { EXERCISES } from './feature';
import { EvaluationCard, GradePrompt } from './grades';
import { LessonView } from './LessonView';
import { messages } from './messages';

const SIGNS = [
  [Assessment.WHITE_CLEARLY_BETTER, '+−'],
  [Assessment.WHITE_BETTER, '+='],
  [Assessment.EQUAL, '='],
  [Assessment.BLACK_BETTER, '=+'],
  [Assessment.BLACK_CLEARLY_BETTER, '−+'],
] as const;

const address = (number: number): string => withQuery(EXERCISES, { n: String(number) });

export default function ExercisePage() {
  const t = useMessages(messages);
  const wanted = Number(/^\d{1,9}$/.exec(useQueryParameter('n'))?.[0] ?? 0);
  const director = useDirector(() => new ExerciseDirector());
  const exercise = useStore(director.state);
  const setback = useStore(director.setback);
  useLayoutEffect(() => director.open(wanted), [director, wanted]);
  const drawn = exercise?.number;
  useLayoutEffect(() => {
    if (drawn) navigate(address(drawn), { replace: true });
  }, [drawn]);
  if (!exercise) {
    return <StandIn title={t.exercises}>{setback && <CoachFailure {...setback} />}</StandIn>;
  }

  const { number, count, assessment, result } = exercise;
  const color = colorOf(exercise.start.turn);
  const best = result?.moves[0];
  return (
    <LessonView
      caption={t.exercise}
      title={t.outOf(number, count)}
      director={director}
      lesson={exercise}
      arrow={best?.step?.uci === result?.played?.step?.uci ? undefined : best?.step?.uci}
      prompt={
        result?.played && best ? (
          <GradePrompt played={result.played} best={best} />
        ) : assessment ? (
          <TurnPrompt color={color} title={t.pickMove} text={t.pickMoveText(color)} />
        ) : (
          <TurnPrompt color={color} title={t.assess} text={t.assessText(color)} />
        )
      }
      notes={best?.evaluation && <EvaluationCard evaluation={best.evaluation} />}
    >
      {result ? (
        <ExerciseResult result={result} onNext={() => navigate(address((number % count) + 1))} />
      ) : (
        <fieldset class="coach-assessments">
          <legend class="sr-only">{t.assess}</legend>
          {SIGNS.map(([value, sign]) => (
            <label key={value}>
              <input
                type="radio"
                name="assessment"
                checked={value === assessment}
                onChange={() => director.assess(value)}
              />
              {t.assessments[value]}
              <span aria-hidden="true">{sign}</span>
            </label>
          ))}
        </fieldset>
      )}
    </LessonView>
  );
}
