import { timestampDate } from '@bufbuild/protobuf/wkt';
import { ErrorReason, reasonOf } from '@tactica/client';
import { useCallback, useLayoutEffect } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { HOME } from '../../app/paths';
import { useDirector } from '../../lib/director';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Next } from '../../stage/buttons';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { coach } from '../coach/coach';
import { UnratedCard } from './cards';
import { messages } from './messages';
import { type Play, PuzzleDirector } from '../../play/puzzle/director';
import { PuzzleView } from './PuzzleView';
import { useReviewCount, useReviewLabel } from './ReviewEntry';
import { training } from './training';

/** Failed Puzzles that are due again, as Replays. */
export default function ReviewPage() {
  const t = useMessages(messages);
  const director = useDirector(() => new PuzzleDirector(training, coach));
  const play = useStore(director.state);
  const setback = useStore(director.setback);
  const openNext = useCallback(() => {
    director.open(async (signal) => {
      const { puzzle, rating } = await training.nextReview({}, { signal });
      return { puzzle, rating };
    });
  }, [director]);
  useLayoutEffect(openNext, [openNext]);

  if (play) {
    return (
      <PuzzleView
        title={t.review}
        director={director}
        play={play}
        side={<ReviewCard play={play} />}
        onward={<Next label={t.nextReview} onClick={openNext} />}
      />
    );
  }
  return (
    <StandIn title={t.review}>
      {setback &&
        (reasonOf(setback.error) === ErrorReason.NO_REVIEW_DUE ? (
          <NoReview onNext={openNext} />
        ) : (
          <Failure error={setback.error} onRetry={setback.retry} />
        ))}
    </StandIn>
  );
}

function ReviewCard({ play }: { play: Play }) {
  return <UnratedCard caption={useReviewLabel(play)} />;
}

function NoReview({ onNext }: { onNext: () => void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { dueCount, nextDueTime: next } = useReviewCount(null) ?? {};
  if (dueCount) {
    return (
      <Empty icon={icons.clock} title={t.reviewDue} text={t.noReviewText}>
        <Next label={t.nextReview} onClick={onNext} />
      </Empty>
    );
  }
  const time =
    next && timestampDate(next).toLocaleString(language, { dateStyle: 'long', timeStyle: 'short' });
  return (
    <Empty icon={icons.check} title={t.noReview} text={time ? t.reviewAt(time) : t.noReviewText}>
      <Link class="button primary" href={HOME}>
        {t.toPuzzles}
      </Link>
    </Empty>
  );
}
