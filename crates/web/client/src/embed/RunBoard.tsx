import { ErrorReason, reasonOf, RunKind, RunResult, RunService, SetService } from '@tactica/client';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { colorOf } from '../board/notation';
import { useDirector } from '../lib/director';
import { useMessages } from '../lib/i18n';
import { useStore } from '../lib/store';
import { Actions } from '../play/run/Actions';
import { useClock } from '../play/run/clock';
import { NothingPlayed, RunDirector } from '../play/run/director';
import { hasLongPrompt } from '../play/run/facts';
import { Lesson } from '../play/run/Lesson';
import { marksOf } from '../play/run/marks';
import { messages } from '../play/run/messages';
import { NewsPrompt } from '../play/run/NewsPrompt';
import { Next } from '../stage/buttons';
import type { Tell } from './events';
import { Figure, Playing, Waiting } from './Frame';
import { Problem } from './Problem';
import type { Service } from './service';
import type { RunSettings } from './settings';

interface Props {
  settings: RunSettings;
  service: Service;
  tell: Tell;
  /** Goes back to before the start. */
  onLeave: () => void;
}

/** A storm, a streak, the Puzzle of the day or a Set. */
export function RunBoard({
  settings: { mode, kind, joinCode, name },
  service,
  tell,
  onLeave,
}: Props) {
  const t = useMessages(messages);
  const [runs] = useState(() => service.client(RunService));
  const director = useDirector(() => new RunDirector(runs));
  const play = useStore(director.state);
  const setback = useStore(director.setback);
  const start = useCallback(() => {
    director.open(async (signal) => {
      const joining = { joinCode, displayName: name };
      const joined =
        kind === RunKind.SET
          ? await service.client(SetService).joinSet(joining, { signal })
          : undefined;
      return runs.startRun({ kind, setId: joined?.set?.id }, { signal });
    });
  }, [director, service, runs, kind, joinCode, name]);
  useEffect(start, [start]);

  useEffect(() => {
    director.onLeft = ({ puzzleId, result }) =>
      tell('tactica-result', { mode, puzzleId, solved: result === RunResult.SOLVED });
    let openId = '';
    return director.state.subscribe((now) => {
      if (!now) return;
      const { id, endTime, solvedCount, failedCount } = now.run;
      // Not for a Run that had ended before this page saw it.
      if (endTime && id === openId) tell('tactica-end', { mode, solvedCount, failedCount });
      openId = endTime ? '' : id;
    });
  }, [director, mode, tell]);

  const isVoid = setback?.error instanceof NothingPlayed;
  useEffect(() => {
    if (isVoid) onLeave();
  }, [isVoid, onLeave]);
  const needsOtherName = reasonOf(setback?.error) === ErrorReason.INVALID_FIELD;
  const problem = setback && !isVoid && (
    <Problem error={setback.error} retry={needsOtherName ? onLeave : setback.retry} tell={tell} />
  );
  if (!play) return <Waiting>{problem}</Waiting>;
  const { run, board, entry } = play;
  return (
    <Playing
      director={director}
      game={`${run.id} ${board.index}`}
      orientation={colorOf(board.playerColor)}
      start={{ fen: board.startFen, checkedKing: board.startCheckedKing ?? '' }}
      state={play}
      {...marksOf(play)}
      status={
        <>
          {kind === RunKind.STORM && !run.endTime && (
            <Clock deadline={play.deadline} director={director} />
          )}
          {kind === RunKind.SET && (
            <Figure caption={t.puzzle}>{`${board.index + 1}/${run.puzzleCount}`}</Figure>
          )}
          {kind === RunKind.DAILY ? (
            <strong>{t.kinds[kind]}</strong>
          ) : (
            <Figure caption={t.solvedCount}>{run.solvedCount}</Figure>
          )}
        </>
      }
    >
      <NewsPrompt play={play} isRecord={false} />
      {problem}
      <Actions
        director={director}
        play={play}
        onward={kind !== RunKind.DAILY && <Next label={t.again} onClick={start} />}
      />
      {board.index === run.index && hasLongPrompt(run) && <p class="runs-lesson">{run.prompt}</p>}
      {entry && <Lesson puzzle={entry} withPrompt={play.entries !== undefined} />}
    </Playing>
  );
}

function Clock({ deadline, director }: { deadline: number; director: RunDirector }) {
  const { text } = useClock(deadline, director);
  return (
    <Figure caption={useMessages(messages).time}>
      <span role="timer">{text}</span>
    </Figure>
  );
}
