import { RunKind } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useLocation } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Next } from '../../stage/buttons';
import { messages } from './messages';
import { RunTable } from './RunTable';
import { type Series, useRuns } from './runs';

interface Props extends Series {
  title: string;
  failure: ComponentChildren;
  onStart: () => void;
}

/** Before a race: its rules, the personal best and the latest Runs. No clock runs yet. */
export function Lobby({ title, kind, failure, onStart }: Props) {
  const t = useMessages(messages);
  const [path] = useLocation();
  const { runs = [], best } = useRuns({ kind }).data ?? {};
  const ended = runs.filter((run) => run.endTime);
  return (
    <div class="page runs-lobby">
      <section class="card stack">
        <div class="page-head">
          <h1>{title}</h1>
          {best && <span class="badge good">{`${t.best} ${best.solvedCount}`}</span>}
        </div>
        <ul>
          {(kind === RunKind.STORM ? t.stormRules : t.streakRules).map((rule) => (
            <li key={rule}>{rule}</li>
          ))}
        </ul>
        {failure}
        <Next label={ended.length < runs.length ? t.resume : t.start} onClick={onStart} />
      </section>
      {ended.length > 0 && <RunTable title={t.latest} runs={ended} path={path} />}
    </div>
  );
}
