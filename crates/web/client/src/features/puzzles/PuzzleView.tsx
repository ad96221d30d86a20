import './puzzles.css';
import type { ComponentChildren } from 'preact';
import { ChessStage } from '../../board/ChessStage';
import { colorOf } from '../../board/notation';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { marksOf } from '../../play/puzzle/marks';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { Actions } from '../../play/puzzle/Actions';
import { useCoach } from '../coach/coach';
import { AttemptCard, Credit, RatingCard } from './cards';
import { messages } from './messages';
import { NewsPrompt } from '../../play/puzzle/NewsPrompt';
import type { Play, PuzzleDirector } from '../../play/puzzle/director';

interface Props {
  title: string;
  director: PuzzleDirector;
  play: Play;
  /** Cards after the Puzzle rating. */
  side: ComponentChildren;
  /** Cards after the Puzzle's details. */
  notes?: ComponentChildren;
  notice?: ComponentChildren;
  /** The primary button, once there is a result. */
  onward: ComponentChildren;
}

/** A Puzzle being played, rated or not. */
export function PuzzleView({ title, director, play, side, notes, notice, onward }: Props) {
  const setback = useStore(director.setback);
  const t = useMessages(messages);
  const hasEngine = useCoach().data?.engineAvailable;
  const { puzzle, news } = play;
  return (
    <ChessStage
      title={title}
      director={director}
      game={String(play.round)}
      orientation={colorOf(puzzle.playerColor)}
      start={{ fen: puzzle.startFen, checkedKing: puzzle.startCheckedKing }}
      state={play}
      withMoveList
      {...marksOf(play)}
      side={
        <>
          <RatingCard play={play} />
          {side}
        </>
      }
      notes={
        <>
          <AttemptCard play={play} />
          {notes}
          <Credit />
        </>
      }
    >
      <NewsPrompt play={play} />
      {setback && (
        <Failure
          error={setback.error}
          unavailable={director.askedEngine ? t.engineFailed : undefined}
          onRetry={setback.retry}
        />
      )}
      <Actions
        key={play.round}
        director={director}
        play={play}
        hasEngine={hasEngine}
        onward={onward}
      />
      {news.kind === 'why' && news.why.finding !== 'fails' && (
        <Notice tone="info" icon={icons.info}>
          {t.onlyOne}
        </Notice>
      )}
      {notice}
    </ChessStage>
  );
}
