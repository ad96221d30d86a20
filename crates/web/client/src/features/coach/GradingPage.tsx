import { type CoachBoard, GameEnd, Grade } from '@tactica/client';
import { useLayoutEffect } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { navigate } from 'wouter-preact/use-browser-location';
import { colorOf, squaresOf } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { useQueryParameter, withQuery } from '../../lib/url';
import { Action } from '../../stage/buttons';
import { Prompt } from '../../stage/Prompt';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { EvaluationCard, LineCard } from './cards';
import { CoachFailure } from './CoachFailure';
import { GRADING } from './feature';
import { FenForm } from './FenForm';
import { GradePrompt } from './GradePrompt';
import { toneOf } from './grades';
import { type Game, GradingDirector } from './grading';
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
  const fen = useQueryParameter('fen');
  const director = useDirector(() => new GradingDirector());
  const game = useStore(director.state);
  const setback = useStore(director.setback);
  const fault = useStore(director.fault);
  useLayoutEffect(() => {
    if (!director.resume()) director.open(fen);
  }, [director, fen]);
  const setUp = (wanted: string): void => {
    if (wanted === fen) director.open(fen);
    else navigate(withQuery(GRADING, { fen: wanted }));
  };

  if (!game) {
    return (
      <StandIn title={t.grading}>
        {fault ? (
          <>
            <FenForm key={fen} fen={fen} fault={fault} onSetUp={setUp} />
            <Link class="button" href={GRADING}>
              {t.startPosition}
            </Link>
          </>
        ) : (
          setback && <CoachFailure {...setback} />
        )}
      </StandIn>
    );
  }

  const { played, best, board, bestLine = [], refutation = [] } = game.grades[game.shown - 1] ?? {};
  const tone = played && toneOf(played.grade);
  return (
    <LessonView
      caption={t.title}
      title={t.grading}
      director={director}
      lesson={game}
      withMoveList
      usesEngine
      arrow={played?.grade === Grade.BEST ? undefined : best?.step?.uci}
      marks={tone === 'bad' && played?.step ? { [squaresOf(played.step.uci)[1]]: tone } : {}}
      prompt={<GamePrompt game={game} />}
      notes={
        <>
          {played && best && <EvaluationCard played={played} best={best} end={board?.end} />}
          {tone !== 'good' && <LineCard title={t.refutation} line={refutation} />}
          <LineCard title={t.bestLine} line={bestLine} />
          <FenForm key={fen} fen={fen} onSetUp={setUp} />
        </>
      }
    >
      <div class="actions">
        <Action
          icon={icons.left}
          label={t.takeBack}
          disabled={game.line.length === 0 && game.phase !== 'sending'}
          onClick={() => director.takeBack()}
        />
        <Action icon={icons.retry} label={t.restart} onClick={() => director.open(fen)} />
      </div>
    </LessonView>
  );
}

function GamePrompt({ game: { start, grades, shown, phase } }: { game: Game }) {
  const t = useMessages(messages);
  const endOf = ({ end, turn }: CoachBoard): string | undefined => {
    if (end === GameEnd.CHECKMATE) return t.mated(colorOf(turn));
    return end ? t.drawnBy(t.ends[end]) : undefined;
  };
  if (phase === 'sending')
    return <Prompt look="thinking" title={t.thinking} text={t.thinkingText} />;
  const { played, best, board = start } = grades[shown - 1] ?? {};
  const end = endOf(board);
  if (played && best) return <GradePrompt played={played} best={best} end={end} />;
  const color = colorOf(start.turn);
  return (
    <TurnPrompt
      color={color}
      title={end ?? t.toMove(color)}
      text={end ? t.gameOver : t.toMoveText}
    />
  );
}
