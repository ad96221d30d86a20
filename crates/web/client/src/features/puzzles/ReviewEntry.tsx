import { timestampMs } from '@bufbuild/protobuf/wkt';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { Link } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Icon, icons } from '../../ui/Icon';
import { REVIEW } from './feature';
import { messages } from './messages';
import type { Play } from '../../play/puzzle/director';
import { training } from './training';

/** The bounds of the wait for the next review to fall due: the device's clock may be wrong. */
const SOONEST_MS = 10_000;
const LATEST_MS = 3_600_000;

/** The reviews that are due. They are counted again when a try ends, and when one falls due. */
export function useReviewCount(play: Play | null) {
  const news = play?.news.kind;
  const ending = news === 'start' || news === 'correct' ? undefined : news;
  return useQuery({
    queryKey: ['reviews', play?.round, ending],
    queryFn: () => training.countReviews({}),
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval: ({ state: { data, dataUpdatedAt } }) => {
      if (!data?.nextDueTime) return false;
      const wait = timestampMs(data.nextDueTime) - dataUpdatedAt;
      return Math.min(Math.max(wait, SOONEST_MS), LATEST_MS);
    },
  }).data;
}

/** "Review", with the count once it is known. */
export function useReviewLabel(play: Play): string {
  const t = useMessages(messages);
  const due = useReviewCount(play)?.dueCount;
  return due === undefined ? t.review : t.reviewEntry(due);
}

export function ReviewEntry({ play }: { play: Play }) {
  const t = useMessages(messages);
  return (
    <Link class="card side-button" href={REVIEW}>
      <strong>{useReviewLabel(play)}</strong> <span class="caption">{t.reviewAbout}</span>
      <Icon path={icons.right} />
    </Link>
  );
}
