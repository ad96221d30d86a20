/** What the coach offers, as far as this server can. */

import './coach.css';
import { DrillGoal } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { Link } from 'wouter-preact';
import { MiniBoard } from '../../board/MiniBoard';
import { sideToMove } from '../../board/notation';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { Notice } from '../../ui/Notice';
import { useDrills, useHasNoEngine } from './coach';
import { DRILLS } from './feature';
import { messages } from './messages';

export function NoEngineNotice() {
  const t = useMessages(messages);
  if (!useHasNoEngine()) return null;
  return (
    <Notice tone="warn" icon={icons.info}>
      {t.noEngine}
    </Notice>
  );
}

export function DrillCards() {
  const t = useMessages(messages);
  const hasNoEngine = useHasNoEngine();
  const drills = useDrills();
  return (
    <>
      {drills.isPending && <Loading />}
      {drills.isError && <Failure error={drills.error} onRetry={drills.refetch} />}
      <div class="coach-drills">
        {drills.data?.map(({ id, title, goal, board }) => (
          <Card key={id} href={hasNoEngine ? undefined : `${DRILLS}/${id}`}>
            {board && <MiniBoard fen={board.fen} orientation={sideToMove(board.fen)} />}
            <strong>{title}</strong>{' '}
            <span class={`badge ${goal === DrillGoal.WIN ? 'good' : 'info'}`}>
              {goal === DrillGoal.WIN ? t.win : t.draw}
            </span>
          </Card>
        ))}
      </div>
    </>
  );
}

/** With no `href`, it shows what a server with an engine would offer. */
export function Card({
  href,
  children,
}: {
  href: string | undefined;
  children: ComponentChildren;
}) {
  return href ? (
    <Link class="card" href={href}>
      {children}
    </Link>
  ) : (
    <div class="card coach-off">{children}</div>
  );
}
