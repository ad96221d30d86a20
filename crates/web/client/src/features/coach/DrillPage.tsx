import { useLayoutEffect } from 'preact/hooks';
import { Link, useParams } from 'wouter-preact';
import { colorOf, localSan, squaresOf } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { type Drill, DrillGoal } from '../../gen/tactica/v1/coach_pb';
import { useDirector } from '../../lib/director';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Action } from '../../stage/buttons';
import { Prompt } from '../../stage/Prompt';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { useDrills } from './coach';
import { BackButton } from './CoachFailure';
import { DrillDirector, type Drilling, soundMoves } from './drill';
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
    if (drill && drill.id !== director.state.value?.drillId) director.begin(drill);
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

  const { slip, shown, phase } = state;
  const next = drills[index + 1];
  const sinceSlip = slip ? shown - soundMoves(slip) : -1;
  return (
    <LessonView
      caption={t.drill}
      title={drill.title}
      director={director}
      lesson={state}
      withMoveList
      arrow={sinceSlip === 0 ? slip?.better?.uci : undefined}
      marks={sinceSlip === 1 && slip?.played ? { [squaresOf(slip.played.uci)[1]]: 'bad' } : {}}
      prompt={<DrillPrompt drill={drill} state={state} />}
    >
      <div class="actions">
        {slip && (
          <button class="button primary" type="button" onClick={() => director.resumeAt(slip)}>
            {t.fromSlip}
          </button>
        )}
        {!slip && phase === 'over' && (
          <Link class="button primary" href={next ? `${DRILLS}/${next.id}` : COACH}>
            {next ? t.nextDrill : t.back}
            <Icon path={icons.next} />
          </Link>
        )}
        <Action icon={icons.retry} label={t.restart} onClick={() => director.begin(drill)} />
      </div>
      <section class="coach-method">
        <h2 class="caption">{t.method}</h2>
        <p>{drill.method}</p>
      </section>
    </LessonView>
  );
}

function DrillPrompt({ drill, state: { start, slip, phase } }: { drill: Drill; state: Drilling }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const color = colorOf(start.turn);
  const isWin = drill.goal === DrillGoal.WIN;
  if (slip) {
    const where = t.slip(slip.moveNumber, localSan(slip.played?.san ?? '', language));
    return (
      <Prompt
        look="wrong"
        title={isWin ? t.winSlipped : t.drawSlipped}
        text={slip.better ? `${where} ${t.better(localSan(slip.better.san, language))}` : where}
      />
    );
  }
  if (phase === 'over') {
    return <Prompt look="right" title={isWin ? t.won : t.held} text={t.achievedText} />;
  }
  return (
    <TurnPrompt
      color={color}
      title={phase === 'turn' ? t.yourTurn : t.thinking}
      text={isWin ? t.winWith(color) : t.drawWith(color)}
    />
  );
}
