/** The cards beside the board of a Run. */

import { timestampDate } from '@bufbuild/protobuf/wkt';
import { type Run, RunKind } from '@tactica/client';
import { Link } from 'wouter-preact';
import { present } from '../../lib/present';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useClock } from '../../play/run/clock';
import { Icon, icons } from '../../ui/Icon';
import { setAddress } from '../sets/feature';
import { messages } from './messages';
import type { Play, RunDirector } from '../../play/run/director';

/** The first combos that add time, with their seconds. After them, each 10 add 10. */
const BONUSES = [
  [5, 3],
  [12, 5],
  [20, 7],
] as const;

interface Props {
  title: string;
  director: RunDirector;
  play: Play;
  best: Run | undefined;
}

export function Scores({ title, director, play, best }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { run, board, deadline } = play;
  if (run.kind === RunKind.DAILY) {
    const day = timestampDate(present(run.startTime));
    const date = day.toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' });
    return <Figure caption={title} value={date} isText />;
  }
  if (run.kind === RunKind.SET) {
    return (
      <>
        <Link class="card side-button" href={setAddress(run.setId)}>
          <span class="caption">{run.endTime ? t.toSet : t.later}</span> <strong>{title}</strong>
          <Icon path={icons.exit} />
        </Link>
        <Figure caption={t.puzzle} value={`${board.index + 1}/${run.puzzleCount}`} />
        <Figure caption={t.solvedCount} value={run.solvedCount} />
      </>
    );
  }
  const isTicking = run.kind === RunKind.STORM && !run.endTime;
  return (
    <>
      {isTicking && <Clock deadline={deadline} director={director} />}
      <Figure caption={t.solvedCount} value={run.solvedCount} />
      {isTicking && <Combo combo={run.combo} />}
      <Figure caption={t.best} value={best?.solvedCount ?? '–'} />
    </>
  );
}

function Figure(props: { caption: string; value: string | number; isText?: boolean }) {
  return (
    <p class={props.isText ? 'card side-button' : 'card runs-figure'}>
      <span class="caption">{props.caption}</span> <strong>{props.value}</strong>
    </p>
  );
}

function Clock({ deadline, director }: { deadline: number; director: RunDirector }) {
  const t = useMessages(messages);
  const { seconds, text } = useClock(deadline, director);
  return (
    <p class={seconds <= 30 ? 'card runs-figure bad' : 'card runs-figure'} role="timer">
      <span class="caption">{t.time}</span> <strong>{text}</strong>
    </p>
  );
}

function Combo({ combo }: { combo: number }) {
  const t = useMessages(messages);
  const ten = combo - (combo % 10);
  const [goal, bonus] = BONUSES.find(([at]) => combo < at) ?? [ten + 10, 10];
  const from = goal >= 30 ? ten : (BONUSES.findLast(([at]) => at <= combo)?.[0] ?? 0);
  return (
    <p class="card runs-figure runs-combo">
      <span class="caption">{t.combo}</span> <strong>{combo}</strong>{' '}
      <span class="caption">{`+${bonus}\u00a0s`}</span>
      <progress max={goal - from} value={combo - from} aria-label={t.bonusAt(bonus, goal)} />
    </p>
  );
}
