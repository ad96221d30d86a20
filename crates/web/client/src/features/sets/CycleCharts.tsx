import type { Run } from '@tactica/client';
import { Chart } from '../../chart/Chart';
import { useMessages } from '../../lib/i18n';
import { milliseconds } from '../../play/run/facts';
import { messages as runMessages } from '../runs/messages';
import { accuracyOf } from '../runs/runs';
import { messages } from './messages';

/** From this many seconds, times are told in minutes. */
const LONG = 180;

/** Accuracy and time by cycle. Only those through the whole Set can be compared. */
export function CycleCharts({ runs }: { runs: Run[] }) {
  const t = useMessages(messages);
  const { accuracy } = useMessages(runMessages);
  const cycles = runs
    .filter((run) => !run.failedOnly && run.solvedCount + run.failedCount === run.puzzleCount)
    .reverse();
  if (cycles.length === 0) return null;
  const axis = {
    labelsTitle: t.cycle,
    labels: cycles.map((_, index) => `${t.cycle} ${index + 1}`),
  };
  const seconds = cycles.map((run) => milliseconds(run.solvingTime) / 1000);
  const [name, unit] = Math.max(...seconds) < LONG ? [t.seconds, 1] : [t.minutes, 60];
  return (
    <div class="sets-pair">
      <section class="card stack">
        <h2>{t.accuracyByCycle}</h2>
        <Chart
          {...axis}
          kind="line"
          title={t.accuracyByCycle}
          format={{ style: 'percent' }}
          range={[0, 1]}
          series={[{ name: accuracy, color: 'accent', values: cycles.map(accuracyOf) }]}
        />
      </section>
      <section class="card stack">
        <h2>{t.timeByCycle}</h2>
        <Chart
          {...axis}
          kind="bar"
          title={t.timeByCycle}
          format={{ maximumFractionDigits: 1 }}
          series={[{ name, color: 'info', values: seconds.map((time) => time / unit) }]}
        />
      </section>
    </div>
  );
}
