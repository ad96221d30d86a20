import { useLayoutEffect } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { colorOf, numbered, squaresOf } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { Grade } from '../../gen/tactica/v1/coach_pb';
import { ErrorReason } from '../../gen/tactica/v1/errors_pb';
import { reasonOf } from '../../lib/api';
import { useDirector } from '../../lib/director';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { useQueryParameter } from '../../lib/url';
import { Action } from '../../stage/buttons';
import { Prompt } from '../../stage/Prompt';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { CoachFailure } from './CoachFailure';
import { GRADING } from './feature';
import { FenForm } from './FenForm';
import { EvaluationCard, GradePrompt, toneOf } from './grades';
import { GradingDirector } from './grading';
import { LessonView } from './LessonView';
import { messages } from './messages';
import { NeedsEngine } from './NeedsEngine';

export default function GradingPage() {
  return (
    <NeedsEngine title={useMessages(messages).grading}>
      <GradingView />
    </NeedsEngine>
  );
}

function GradingView() {
  const t = useMessages(messages);
  const language = useLanguage();
  const fen = useQueryParameter('fen');
  const director = useDirector(() => new GradingDirector());
  const game = useStore(director.state);
  const setback = useStore(director.setback);
  useLayoutEffect(() => director.open(fen), [director, fen]);

  if (!game) {
    return (
      <StandIn title={t.grading}>
        {setback &&
          (reasonOf(setback.error) === ErrorReason.INVALID_FIELD ? (
            <>
              <Failure error={setback.error} reasons={{ [ErrorReason.INVALID_FIELD]: t.badFen }}>
                <Link class="button small" href={GRADING}>
                  {t.startPosition}
                </Link>
              </Failure>
              <FenForm fen={fen} />
            </>
          ) : (
            <CoachFailure {...setback} />
          ))}
      </StandIn>
    );
  }

  const { played, best, bestLine = [] } = game.grades[game.shown - 1] ?? {};
  const color = colorOf(game.start.turn);
  let prompt = <TurnPrompt color={color} title={t.toMove(color)} text={t.toMoveText} />;
  if (game.phase === 'sending')
    prompt = <Prompt look="thinking" title={t.thinking} text={t.thinkingText} />;
  else if (played && best) prompt = <GradePrompt played={played} best={best} />;
  else if (game.start.legalMoves.length === 0) {
    prompt = <TurnPrompt color={color} title={t.gameOver} text={t.gameOverText} />;
  }
  const tone = played && toneOf(played.grade);
  return (
    <LessonView
      caption={t.title}
      title={t.grading}
      director={director}
      lesson={game}
      withMoveList
      arrow={played?.grade === Grade.BEST ? undefined : best?.step?.uci}
      marks={tone === 'bad' && played?.step ? { [squaresOf(played.step.uci)[1]]: tone } : {}}
      prompt={prompt}
      notes={
        <>
          {played?.evaluation && <EvaluationCard evaluation={played.evaluation} />}
          {bestLine.length > 0 && (
            <section class="card" aria-label={t.bestLine}>
              <h2 class="caption">{t.bestLine}</h2>
              <p>{numbered(bestLine, language)}</p>
            </section>
          )}
          <FenForm key={fen} fen={fen} />
        </>
      }
    >
      <div class="actions">
        <Action
          icon={icons.left}
          label={t.takeBack}
          disabled={game.line.length === 0}
          onClick={() => director.takeBack()}
        />
        <Action icon={icons.retry} label={t.restart} onClick={() => director.open(fen)} />
      </div>
    </LessonView>
  );
}
