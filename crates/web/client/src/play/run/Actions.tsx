import { RunKind } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useMessages } from '../../lib/i18n';
import { Action, Next } from '../../stage/buttons';
import { messages as stageMessages } from '../../stage/messages';
import { icons } from '../../ui/Icon';
import { messages } from './messages';
import type { Play, RunDirector } from './director';

interface Props {
  director: RunDirector;
  play: Play;
  /** The primary button, once the Run has ended. */
  onward: ComponentChildren;
}

/** The buttons of an ended Run. Its Puzzles go round, so that the first is one step from the result. */
function Afterwards({ director, play: { entry, entries = [] }, onward }: Props) {
  const t = useMessages(messages);
  const step = (by: number) => (): void => {
    const wanted = entries.at(((entry?.index ?? 0) + by) % entries.length);
    if (wanted) director.look(wanted);
  };
  return (
    <div class="actions">
      {entries.length > 1 && (
        <>
          <Action icon={icons.left} label={t.previous} onClick={step(-1)} />
          <Action icon={icons.right} label={t.next} onClick={step(1)} />
        </>
      )}
      {onward}
    </div>
  );
}

export function Actions(props: Props) {
  const { director, play } = props;
  const { run, entry } = play;
  const t = useMessages(messages);
  const shared = useMessages(stageMessages);
  if (play.entries) return <Afterwards {...props} />;

  const solution = {
    title: shared.solutionQuestion,
    text: t.skipCost,
    action: shared.showSolution,
  };
  const skip =
    run.kind === RunKind.STORM
      ? { icon: icons.next, label: t.costlySkip }
      : run.kind === RunKind.STREAK
        ? { icon: icons.next, label: t.freeSkip, disabled: !run.freeSkip }
        : { icon: icons.eye, label: shared.showSolution, question: solution, disabled: !!entry };
  const ending = { title: t.endQuestion, text: run.setId ? t.endSet : t.endRace, action: t.end };
  return (
    <div class="actions">
      <Action {...skip} onClick={() => director.skip()} />
      {run.kind !== RunKind.DAILY && (
        <Action
          icon={icons.flag}
          label={t.end}
          question={ending}
          disabled={!run.puzzle}
          onClick={() => director.end()}
        />
      )}
      {entry && <Next label={run.puzzle ? t.next : t.toResult} onClick={() => director.onward()} />}
    </div>
  );
}
