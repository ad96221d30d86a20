import { ErrorReason, reasonOf } from '@tactica/client';
import { useLayoutEffect } from 'preact/hooks';
import { Link, useParams } from 'wouter-preact';
import { useHistoryState } from 'wouter-preact/use-browser-location';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { coach } from '../coach/coach';
import { UnratedCard } from '../puzzles/cards';
import { PuzzleDirector } from '../../play/puzzle/director';
import { PuzzleView } from '../puzzles/PuzzleView';
import { training } from '../puzzles/training';
import { HISTORY } from './feature';
import { messages } from './messages';
import type { Place } from './place';

const REFUSALS = [
  ErrorReason.NOT_REPLAYABLE,
  ErrorReason.PUZZLE_NOT_FOUND,
  ErrorReason.INVALID_FIELD,
];

export default function ReplayPage() {
  const t = useMessages(messages);
  const { id = '' } = useParams<{ id?: string }>();
  const director = useDirector(() => new PuzzleDirector(training, coach));
  const play = useStore(director.state);
  const setback = useStore(director.setback);
  useLayoutEffect(() => {
    director.open(async (signal) => {
      // The Themes would give the idea away, so they wait for the result here too.
      const { puzzle, rating } = await training.startReplay({ puzzleId: id }, { signal });
      return { puzzle, rating };
    });
  }, [director, id]);

  const place = useHistoryState<Place | null>();
  const back = (
    <Link class="button primary" href={place?.href ?? HISTORY} state={place?.state}>
      {t.back}
    </Link>
  );
  if (play) {
    const side = <UnratedCard caption={t.replay} />;
    return (
      <PuzzleView title={t.replay} director={director} play={play} side={side} onward={back} />
    );
  }
  return (
    <StandIn title={t.replay}>
      {setback &&
        (REFUSALS.includes(reasonOf(setback.error)) ? (
          <Empty icon={icons.question} title={t.notReplayable} text={t.notReplayableText}>
            {back}
          </Empty>
        ) : (
          <Failure error={setback.error} onRetry={setback.retry} />
        ))}
    </StandIn>
  );
}
