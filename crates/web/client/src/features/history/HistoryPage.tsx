import './history.css';
import { ErrorReason } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useLayoutEffect } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { useHistoryState } from 'wouter-preact/use-browser-location';
import { HOME } from '../../app/paths';
import { useMessages } from '../../lib/i18n';
import { useQueryParameter } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { training } from '../puzzles/training';
import { messages } from './messages';
import { address } from './place';
import { Row } from './Row';

const PAGE_SIZE = 12;

export default function HistoryPage() {
  const t = useMessages(messages);
  const failedOnly = useQueryParameter('failed') === '1';
  const pageToken = useQueryParameter('page');
  // Tokens only lead to older pages, so the way back is kept with the browser's history.
  const trail = useHistoryState<string[] | null>() ?? [];
  const place = { href: address(failedOnly, pageToken), state: trail };
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ['history', failedOnly, pageToken],
    queryFn: () => training.listHistory({ failedOnly, pageToken, pageSize: PAGE_SIZE }),
    placeholderData: keepPreviousData,
    // A copy from before the last Attempt would show, then jump.
    gcTime: 0,
  });
  useLayoutEffect(() => scrollTo(0, 0), [pageToken]);

  let content;
  if (error) {
    content = (
      <Failure error={error} reasons={{ [ErrorReason.INVALID_FIELD]: t.badPage }} onRetry={refetch}>
        {pageToken && (
          <Link class="button small" href={address(failedOnly)}>
            {t.newest}
          </Link>
        )}
      </Failure>
    );
  } else if (!data) {
    content = <Loading />;
  } else if (data.entries.length === 0) {
    content = (
      <Empty
        icon={icons.clock}
        title={failedOnly ? t.noFailure : t.empty}
        text={failedOnly ? t.noFailureText : t.emptyText}
      >
        <Link class="button primary" href={HOME}>
          {t.toPuzzles}
        </Link>
      </Empty>
    );
  } else {
    content = (
      <>
        <ol class="history" aria-label={t.title}>
          {data.entries.map((entry) => (
            <Row key={entry.puzzleId} entry={entry} place={place} />
          ))}
        </ol>
        {/* While the last page's rows stand in, its token is not this page's. */}
        <nav class="history-pages" aria-label={t.pages} hidden={isPlaceholderData}>
          {pageToken && (
            <Link
              class="button"
              href={address(failedOnly, trail.at(-1))}
              state={trail.slice(0, -1)}
            >
              <Icon path={icons.left} />
              {t.newer}
            </Link>
          )}
          {data.nextPageToken && (
            <Link
              class="button history-older"
              href={address(failedOnly, data.nextPageToken)}
              state={[...trail, pageToken]}
            >
              {t.older}
              <Icon path={icons.right} />
            </Link>
          )}
        </nav>
      </>
    );
  }

  return (
    <div class="page">
      <div class="page-head">
        <h1>{t.title}</h1>
        <nav class="segments" aria-label={t.filter}>
          {[false, true].map((only) => (
            <Link key={only} href={address(only)} aria-current={only === failedOnly || undefined}>
              {only ? t.failedOnly : t.all}
            </Link>
          ))}
        </nav>
      </div>
      {content}
    </div>
  );
}
