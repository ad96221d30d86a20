import { type PuzzleSet, type Run, RunKind } from '@tactica/client';
import { useState } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { withQuery } from '../../lib/url';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { Refusal } from '../runs/Refusal';
import { useRuns } from '../runs/runs';
import { RunTable } from '../runs/RunTable';
import { CycleCharts } from './CycleCharts';
import { Progress } from './facts';
import { setAddress } from './feature';
import { MiningCard } from './games/MiningCard';
import { isUnderWay, useMining } from './games/mining';
import { messages } from './messages';
import { EmptySet, SetFrame } from './SetFrame';

export default function SetPage() {
  return <SetFrame part="" content={Cycles} />;
}

/** The way into the next cycle, and how the earlier ones went. */
function Cycles({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const { data, error, refetch } = useRuns({ kind: RunKind.SET, setId: set.id });
  const mining = useMining(set);
  if (error) return <Refusal error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  const open = data.runs.find((run) => !run.endTime);
  const ended = data.runs.filter((run) => run.endTime && run.solvedCount + run.failedCount > 0);
  return (
    <>
      {set.description && <p class="card sets-description">{set.description}</p>}
      {set.puzzleCount > 0 || open ? (
        <Start set={set} open={open} ended={ended} />
      ) : (
        !mining && <EmptySet set={set} />
      )}
      {mining && (isUnderWay(mining) || ended.length === 0) && (
        <MiningCard setId={set.id} mining={mining} />
      )}
      <CycleCharts runs={ended} />
      {ended.length > 0 && (
        <RunTable title={t.cycles} runs={ended} path={setAddress(set.id, '/play')} />
      )}
    </>
  );
}

function Start({ set, open, ended }: { set: PuzzleSet; open: Run | undefined; ended: Run[] }) {
  const t = useMessages(messages);
  const [isShuffled, setShuffled] = useState(false);
  const address = (misses = ''): string =>
    withQuery(setAddress(set.id, '/play'), { misses, shuffle: isShuffled ? '1' : '' });
  // A Run with no miss that was played to its end leaves none behind.
  const [last] = ended;
  const isClean = last?.solvedCount === last?.puzzleCount;
  const start = ended.length > 0 ? t.again : t.start;
  return (
    <section class="card stack">
      {set.puzzleCount > 0 && <Progress set={set} />}
      <div class="buttons sets-start">
        <Link class="button primary" href={address()}>
          {open ? t.resume(open.index + 1, open.puzzleCount) : start}
          <Icon path={icons.next} />
        </Link>
        {!open && !isClean && (
          <Link class="button" href={address('1')}>
            {t.misses}
          </Link>
        )}
        {!open && (
          <label class="sets-switch">
            <input
              type="checkbox"
              checked={isShuffled}
              onChange={(event) => setShuffled(event.currentTarget.checked)}
            />
            {t.shuffle}
          </label>
        )}
      </div>
      {!set.owned && <p class="caption">{t.ownerSees}</p>}
    </section>
  );
}
