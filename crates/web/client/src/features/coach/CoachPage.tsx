import './coach.css';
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
        <Offer href={GRADING} icon={CHART} title={t.grading} text={t.gradingText} />
      </div>
      <div>
        <h2>{t.drills}</h2>
        <p class="muted">{t.drillsText}</p>
      </div>
      {drills.isPending && <Loading />}
      {drills.isError && <Failure error={drills.error} onRetry={drills.refetch} />}
      <div class="coach-drills">
        {drills.data?.map(({ id, title, goal, board }) => (
          <Link key={id} class="card" href={`${DRILLS}/${id}`}>
            {board && <MiniBoard fen={board.fen} orientation={sideToMove(board.fen)} />}
            <strong>{title}</strong>{' '}
            <span class={`badge ${goal === DrillGoal.WIN ? 'good' : 'info'}`}>
              {goal === DrillGoal.WIN ? t.win : t.draw}
            </span>
          </Link>
        ))}
      </div>
    </div>
  );
}

function Offer({ href, icon, title, text }: Record<'href' | 'icon' | 'title' | 'text', string>) {
  return (
    <Link class="card" href={href}>
      <Icon path={icon} />
      <div>
        <h2>{title}</h2>
        <p class="muted">{text}</p>
      </div>
    </Link>
  );
}
