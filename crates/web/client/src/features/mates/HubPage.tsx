import './board.css';
import './mates.css';
import type { MateDepth } from '@tactica/client';
import { useQuery } from '@tanstack/preact-query';
import { Link } from 'wouter-preact';
import { HOME } from '../../app/paths';
import { useLanguage, useMessages } from '../../lib/i18n';
import { withQuery } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { DiscIcon } from './Disc';
import { dayOf } from './due';
import { messages } from './messages';
import { PLAY } from './paths';
import { trail } from './service';

export default function HubPage() {
  const t = useMessages(messages);
  const { data, error, refetch } = useQuery({
    queryKey: ['mate-depths'],
    queryFn: ({ signal }) => trail.listMateDepths({}, { signal }),
    // Counts from before the last Round would flash by.
    gcTime: 0,
  });
  const depths = data?.depths ?? [];
  const hasBegun = depths.some((depth) => depth.solvedCount + depth.missedCount > 0);
  return (
    <div class="page mates-hub">
      <div class="card mates-welcome">
        <DiscIcon side="red" role="general" />
        <div>
          <h1>{t.title}</h1>
          <p class="muted">{t.intro}</p>
        </div>
        {depths.length > 0 && (
          <Link class="button primary" href={PLAY}>
            {hasBegun ? t.resume : t.start}
            <Icon path={icons.next} />
          </Link>
        )}
      </div>
      {error && <Failure error={error} onRetry={refetch} />}
      {!data && !error && <Loading />}
      {data && depths.length === 0 && (
        <Empty icon={icons.info} title={t.none} text={t.noneText}>
          <Link class="button primary" href={HOME}>
            {t.toPuzzles}
          </Link>
        </Empty>
      )}
      {depths.length > 0 && (
        <>
          <ul class="card mates-depths" aria-label={t.depths}>
            {depths.map((depth) => (
              <DepthRow key={depth.plies} depth={depth} />
            ))}
          </ul>
          <p class="caption">{t.depthNote}</p>
        </>
      )}
    </div>
  );
}

function DepthRow({ depth }: { depth: MateDepth }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { plies, solvedCount, problemCount, missedCount, dueCount, nextDueTime } = depth;
  return (
    <li>
      <Link href={withQuery(PLAY, { depth: String(plies) })}>
        <span class="mates-depth">
          <strong>{t.mateIn(plies)}</strong> <span class="caption">{t.checks(plies)}</span>
        </span>
        <span class="mates-progress">
          <span class="mates-solved">{t.solvedOf(solvedCount, problemCount)}</span>{' '}
          {missedCount > 0 && <span class="badge bad">{t.missedCount(missedCount)}</span>}{' '}
          {dueCount > 0 && <span class="badge warn">{t.due(dueCount)}</span>}
          <progress value={solvedCount} max={problemCount} aria-hidden="true" />
          {dueCount === 0 && nextDueTime && (
            <span class="caption">{t.nextReview(dayOf(nextDueTime, language))}</span>
          )}
        </span>
        <Icon path={icons.right} />
      </Link>
    </li>
  );
}
