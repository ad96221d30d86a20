import type { TrainingDay } from '@tactica/client';
import { Chart } from '../../chart/Chart';
import { useLanguage, useMessages } from '../../lib/i18n';
import type { Insights } from './insights';
import { messages } from './messages';

const DAY_MS = 86_400_000;
const FEWEST_DAYS = 7;

/** Each day from the first Attempt until today, as its midnight in UTC. */
function timeline({ days, today }: Insights): number[] {
  const times = [today, ...days.map(({ date }) => date)].map((date) => Date.parse(date));
  const last = Math.max(...times);
  const length = Math.max((last - Math.min(...times)) / DAY_MS + 1, FEWEST_DAYS);
  return Array.from({ length }, (_, index) => last - (length - 1 - index) * DAY_MS);
}

/** The Puzzle rating and the activity, day by day. */
export function DayCharts({ insights }: { insights: Insights }) {
  const t = useMessages(messages);
  const times = timeline(insights);
  const dates = new Intl.DateTimeFormat(useLanguage(), {
    timeZone: 'UTC',
    day: 'numeric',
    month: 'short',
    year: times.length > 365 ? 'numeric' : undefined,
  });
  const axis = { labelsTitle: t.day, labels: times.map((time) => dates.format(time)) };
  const byTime = new Map(insights.days.map((day) => [Date.parse(day.date), day]));
  const each = (figure: (day: TrainingDay) => number | undefined) =>
    times.map((time) => {
      const day = byTime.get(time);
      return (day && figure(day)) ?? null;
    });
  return (
    <div class="insights-charts">
      <section class="card stack">
        <h2>
          {t.rating} <span class="muted">{insights.days.at(-1)?.rating?.value}</span>
        </h2>
        <Chart
          {...axis}
          kind="line"
          title={t.rating}
          format={{ useGrouping: false }}
          series={[{ name: t.rating, color: 'accent', values: each((day) => day.rating?.value) }]}
        />
      </section>
      <section class="card stack">
        <h2>{t.activity}</h2>
        <Chart
          {...axis}
          kind="bar"
          title={t.activity}
          series={[
            { name: t.solved, color: 'info', values: each((day) => day.solvedCount) },
            {
              name: t.failed,
              color: 'bad',
              values: each((day) => day.attemptCount - day.solvedCount),
            },
          ]}
        />
      </section>
    </div>
  );
}
