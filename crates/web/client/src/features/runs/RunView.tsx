import { RunKind } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useLocation } from 'wouter-preact';
import { ChessStage } from '../../board/ChessStage';
import { colorOf } from '../../board/notation';
import { useMessages } from '../../lib/i18n';
import { hasLongPrompt, isRace } from '../../play/run/facts';
import { marksOf } from '../../play/run/marks';
import { Next } from '../../stage/buttons';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { Credit } from '../puzzles/cards';
import { DetailsCard } from '../puzzles/DetailsCard';
import { Actions } from '../../play/run/Actions';
import { setAddress } from '../sets/feature';
import { Entries } from './Entries';
import { Lesson } from '../../play/run/Lesson';
import { STORM } from './feature';
import { messages } from './messages';
import { NewsPrompt } from '../../play/run/NewsPrompt';
import type { Play, RunDirector } from '../../play/run/director';
import { type Series, useRuns } from './runs';
import { Scores } from './Scores';

interface Props {
  title: string;
  series: Series;
  director: RunDirector;
  play: Play;
  failure: ComponentChildren;
  onAgain: () => void;
}

/** A Run of any kind, while it is played and afterwards. */
export function RunView({ title, series, director, play, failure, onAgain }: Props) {
  const t = useMessages(messages);
  const { run, board, entry, entries, refusal } = play;
  const past = useRuns(series, run.endTime ? run.id : '').data;
  const isRecord = past?.best?.id === run.id && past.runs.length > 1 && run.solvedCount > 0;
  const [, navigate] = useLocation();
  const onward = (
    <>
      {isRace(run.kind) && <Next label={t.again} onClick={onAgain} />}
      {run.kind === RunKind.DAILY && <Next label={t.toStorm} onClick={() => navigate(STORM)} />}
      {run.setId && <Next label={t.toSet} onClick={() => navigate(setAddress(run.setId))} />}
    </>
  );
  return (
    <div class={run.kind === RunKind.SET ? 'runs runs-set' : 'runs'}>
      <ChessStage
        title={title}
        director={director}
        game={`${run.id} ${board.index}`}
        orientation={colorOf(board.playerColor)}
        start={{ fen: board.startFen, checkedKing: board.startCheckedKing ?? '' }}
        state={play}
        withMoveList
        {...marksOf(play)}
        side={<Scores title={title} director={director} play={play} best={past?.best} />}
        notes={
          <>
            {entries && entries.length > 1 && (
              <Entries run={run} entries={entries} shown={entry} director={director} />
            )}
            {entry && (
              <DetailsCard
                id={entry.puzzleId}
                details={entry.details}
                whole={run.setId ? entry : undefined}
              />
            )}
            {run.kind !== RunKind.SET && <Credit />}
          </>
        }
      >
        <NewsPrompt play={play} isRecord={isRecord} />
        {failure}
        {refusal && (
          <Notice tone="warn" icon={icons.info} urgent>
            {t[refusal]}
          </Notice>
        )}
        <Actions director={director} play={play} onward={onward} />
        {board.index === run.index && hasLongPrompt(run) && <p class="runs-lesson">{run.prompt}</p>}
        {entry && <Lesson puzzle={entry} withPrompt={entries !== undefined} />}
      </ChessStage>
    </div>
  );
}
