/** What is said of a Set, in the list and on its own pages. */

import { timestampDate } from '@bufbuild/protobuf/wkt';
import type { PuzzleSet } from '@tactica/client';
import { useLanguage, useMessages } from '../../lib/i18n';
import { messages } from './messages';

export function Facts({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const facts = [
    !set.owned && set.ownerName && t.by(set.ownerName),
    t.puzzleCount(set.puzzleCount),
    set.memberCount > 0 && t.memberCount(set.memberCount),
  ];
  const due = set.dueTime && timestampDate(set.dueTime);
  const isOwed = !set.owned && set.solvedCount + set.failedCount < set.puzzleCount;
  return (
    <p class="muted">
      {facts.filter(Boolean).join(' · ')}{' '}
      {due && (
        <span class={isOwed && due.getTime() < Date.now() ? 'badge bad' : 'badge info'}>
          {t.due(due.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' }))}
        </span>
      )}
    </p>
  );
}

/** The Player's first results. */
export function Progress({ set: { solvedCount, failedCount, puzzleCount } }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const played = solvedCount + failedCount;
  return (
    <div class="sets-progress">
      <svg viewBox={`0 0 ${puzzleCount} 1`} preserveAspectRatio="none" aria-hidden="true">
        <rect class="bad" width={played} height={1} />
        <rect class="good" width={solvedCount} height={1} />
      </svg>
      <p class="caption">
        {t.played(played, puzzleCount)}
        {played > 0 && ` · ${t.firstTry(solvedCount)}`}
      </p>
    </div>
  );
}
