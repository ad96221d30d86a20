import { DrillStatus } from '@tactica/client';
import { useLayoutEffect } from 'preact/hooks';
import { Link, useParams } from 'wouter-preact';
import { squaresOf } from '../../board/notation';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Action } from '../../stage/buttons';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { useDrills } from './coach';
import { BackButton } from './CoachFailure';
import { DrillDirector, soundMoves } from './drill';
import { DrillPrompt } from './DrillPrompt';
import { COACH, DRILLS } from './feature';
import { LessonView } from './LessonView';
import { messages } from './messages';
import { NeedsEngine } from './NeedsEngine';

export default function DrillPage() {
  return (
    <NeedsEngine title={useMessages(messages).drills}>
      <DrillView />
    </NeedsEngine>
  );
}

function DrillView() {
  const t = useMessages(messages);
  const { id } = useParams<{ id?: string }>();
  const { data: drills, error, refetch } = useDrills();
  const director = useDirector(() => new DrillDirector());
  const state = useStore(director.state);
  const index = drills?.findIndex((drill) => drill.id === id) ?? -1;
  const drill = drills?.[index];
  useLayoutEffect(() => {
    // The same drill in another language goes on.
    if (!drill || drill.id === director.state.value?.drillId) return;
    if (!director.resume()) director.begin(drill);
  }, [director, drill]);

  if (!drill || !state) {
    return (
      <StandIn title={t.drills}>
        {error ? (
          <Failure error={error} onRetry={refetch} />
        ) : (
          drills &&
          !drill && (
            <Empty icon={icons.question} title={t.noDrill} text={t.noDrillText}>
              <BackButton />
            </Empty>
          )
        )}
      </StandIn>
    );
  }

  const { line, shown, phase, help } = state;
  const { status, slip, sequel } = state.turns.at(-1) ?? {};
  const isAchieved = status === DrillStatus.ACHIEVED;
  const nextMove = sequel ? sequel[0] : drill.keyMove;
  const hint = help === 'hint' && phase === 'turn' && shown === line.length ? nextMove : undefined;
  const next = drills[index + 1];
  const sinceSlip = slip && !slip.tooSlow ? shown - soundMoves(slip) : -1;
  return (
    <LessonView
      caption={t.drill}
      title={drill.title}
      director={director}
      lesson={state}
      withMoveList
      usesEngine
      arrow={sinceSlip === 0 ? slip?.better?.uci : hint?.uci}
      marks={sinceSlip === 1 && slip?.played ? { [squaresOf(slip.played.uci)[1]]: 'bad' } : {}}
      prompt={<DrillPrompt drill={drill} state={state} hint={hint} />}
    >
      <div class="actions">
        <Action
          {...(slip || isAchieved
            ? { icon: icons.eye, label: t.showSequel, onClick: () => director.showSequel() }
            : { icon: icons.bulb, label: t.hint, onClick: () => director.hint() })}
          disabled={!nextMove || help === 'sequel' || phase === 'sending' || phase === 'watching'}
        />
        <Action icon={icons.retry} label={t.restart} onClick={() => director.begin(drill)} />
        {slip && (
          <button class="button primary" type="button" onClick={() => director.resumeAt(slip)}>
            {slip.tooSlow ? t.tryAgain : t.fromSlip}
          </button>
        )}
        {isAchieved && (
          <Link class="button primary" href={next ? `${DRILLS}/${next.id}` : COACH}>
            {next ? t.nextDrill : t.back}
            <Icon path={icons.next} />
          </Link>
        )}
      </div>
      <section class="coach-method">
        <h2 class="caption">{t.method}</h2>
        <p>{drill.method}</p>
      </section>
    </LessonView>
  );
}
