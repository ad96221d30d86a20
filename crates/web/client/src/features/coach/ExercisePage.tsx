import { Assessment } from '@tactica/client';
import { useLayoutEffect } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { navigate } from 'wouter-preact/use-browser-location';
import { colorOf } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { useQueryParameter } from '../../lib/url';
import { Action, Next } from '../../stage/buttons';
import { Icon, icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { EvaluationCard } from './cards';
import { exerciseAddress } from './coach';
import { CoachFailure } from './CoachFailure';
import { ExerciseDirector } from './exercise';
import { Ranking, Verdict } from './ExerciseResult';
import { EXERCISE_LIST } from './feature';
import { GradePrompt } from './GradePrompt';
import { LessonView } from './LessonView';
import { messages } from './messages';

const SIGNS = [
  [Assessment.WHITE_CLEARLY_BETTER, '+−'],
  [Assessment.WHITE_BETTER, '+='],
  [Assessment.EQUAL, '='],
  [Assessment.BLACK_BETTER, '=+'],
  [Assessment.BLACK_CLEARLY_BETTER, '−+'],
] as const;

const GRID = 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z';

export default function ExercisePage() {
  const t = useMessages(messages);
  const wanted = Number(/^\d{1,9}$/.exec(useQueryParameter('n'))?.[0] ?? 0);
  const director = useDirector(() => new ExerciseDirector());
  const exercise = useStore(director.state);
  const setback = useStore(director.setback);
  useLayoutEffect(() => {
    if (!director.resume()) director.open(wanted);
  }, [director, wanted]);
  const drawn = exercise?.number;
  useLayoutEffect(() => {
    if (drawn) navigate(exerciseAddress(drawn), { replace: true });
  }, [drawn]);
  if (!exercise) {
    return <StandIn title={t.exercises}>{setback && <CoachFailure {...setback} />}</StandIn>;
  }

  const { number, count, assessment, result } = exercise;
  const color = colorOf(exercise.start.turn);
  const { played, moves: [best] = [], refutation: [reply] = [] } = result ?? {};
  const isBest = best?.step?.uci === played?.step?.uci;
  return (
    <LessonView
      caption={t.exercise}
      title={t.outOf(number, count)}
      director={director}
      lesson={exercise}
      withMoveList={reply !== undefined}
      arrow={isBest || exercise.shown > 1 ? undefined : best?.step?.uci}
      side={
        <Link class="card coach-all" href={EXERCISE_LIST}>
          <Icon path={GRID} />
          {t.allExercises}
        </Link>
      }
      prompt={
        played && best ? (
          <GradePrompt played={played} best={best} reply={reply} />
        ) : assessment ? (
          <TurnPrompt color={color} title={t.pickMove} text={t.pickMoveText(color)} />
        ) : (
          <TurnPrompt color={color} title={t.assess} text={t.assessText(color)} />
        )
      }
      notes={
        played &&
        best &&
        result && (
          <>
            <Ranking result={result} />
            <EvaluationCard played={played} best={best} />
          </>
        )
      }
    >
      {result ? (
        <>
          <div class="actions">
            <Action icon={icons.retry} label={t.anotherMove} onClick={() => director.retry()} />
            <Next
              label={t.nextExercise}
              onClick={() => navigate(exerciseAddress((number % count) + 1))}
            />
          </div>
          <Verdict result={result} />
        </>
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
