import './coach.css';
import type { ComponentChildren } from 'preact';
import { Link } from 'wouter-preact';
import { MiniBoard } from '../../board/MiniBoard';
import { sideToMove } from '../../board/notation';
import { DrillGoal } from '../../gen/tactica/v1/coach_pb';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { Notice } from '../../ui/Notice';
import { useCoach, useDrills } from './coach';
import { DRILLS, EXERCISES, GRADING } from './feature';
import { messages } from './messages';

const SCALES = 'M12 4v16M7 20h10M5 7h14M5 7l-3 7c1.5 2 4.5 2 6 0zM19 7l-3 7c1.5 2 4.5 2 6 0z';
const CHART = 'M5 20v-6M12 20V9M19 20V4';

export default function CoachPage() {
  const t = useMessages(messages);
  const hasNoEngine = useCoach().data?.engineAvailable === false;
  const drills = useDrills();
  return (
    <div class="page">
      <div>
        <h1>{t.title}</h1>
        <p class="muted">{t.intro}</p>
      </div>
      {hasNoEngine && (
        <Notice tone="warn" icon={icons.info}>
          {t.noEngine}
        </Notice>
      )}
      <div class="coach-offers">
        <Offer href={EXERCISES} icon={SCALES} title={t.exercises} text={t.exercisesText} />
        <Offer
          href={hasNoEngine ? undefined : GRADING}
          icon={CHART}
          title={t.grading}
          text={t.gradingText}
        />
      </div>
      <div>
        <h2>{t.drills}</h2>
        <p class="muted">{t.drillsText}</p>
      </div>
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
    </div>
  );
}

interface OfferProps {
  href: string | undefined;
  icon: string;
  title: string;
  text: string;
}

function Offer({ href, icon, title, text }: OfferProps) {
  return (
    <Card href={href}>
      <Icon path={icon} />
      <div>
        <h2>{title}</h2>
        <p class="muted">{text}</p>
      </div>
    </Card>
  );
}

/** With no `href`, it shows what a server with an engine would offer. */
function Card({ href, children }: { href: string | undefined; children: ComponentChildren }) {
  return href ? (
    <Link class="card" href={href}>
      {children}
    </Link>
  ) : (
    <div class="card coach-off">{children}</div>
  );
}
