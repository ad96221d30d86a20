import './insights.css';
import { durationMs } from '@bufbuild/protobuf/wkt';
import type { Tally } from '@tactica/client';
import { Link } from 'wouter-preact';
import { HOME } from '../../app/paths';
import { spellDuration } from '../../lib/duration';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useQueryParameter, withQuery } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { useThemes } from '../puzzles/training';
import { DayCharts } from './DayCharts';
import { INSIGHTS } from './feature';
import { marginOf, PERIODS, useInsights, USUAL_PERIOD, WHOLE_PERIOD } from './insights';
import { messages } from './messages';
import { named, ThemeStandings, WeakThemes } from './themes';

const address = (period: number): string =>
  withQuery(INSIGHTS, { days: period === USUAL_PERIOD ? '' : String(period) });

export default function InsightsPage() {
  const t = useMessages(messages);
  const asked = Number(useQueryParameter('days'));
  const period = PERIODS.find((days) => days === asked) ?? USUAL_PERIOD;
  const insights = useInsights(period);
  const themes = useThemes();
  const failed = [insights, themes].find((query) => query.isError);
  const { data } = insights;

  let content;
  if (failed) {
    content = <Failure error={failed.error} onRetry={failed.refetch} />;
  } else if (!data || !themes.data) {
    content = <Loading />;
  } else if (!data.overall?.attemptCount) {
    const isWhole = data.period === WHOLE_PERIOD;
    content = (
      <Empty icon={icons.target} title={isWhole ? t.empty : t.emptyPeriod} text={t.emptyText}>
        <Link class="button primary" href={HOME}>
          {t.toPuzzles}
        </Link>
      </Empty>
    );
  } else {
    const rows = named(data.themes, themes.data);
    content = (
      <>
        <Totals tally={data.overall} />
        <WeakThemes rows={rows} />
        <DayCharts insights={data} />
        {rows.length > 0 && <ThemeStandings rows={rows} overall={data.overall.performance} />}
      </>
    );
  }

  return (
    <div class="page">
      <div class="page-head">
        <h1>{t.title}</h1>
        <nav class="segments insights-periods" aria-label={t.period}>
          {PERIODS.map((days) => (
            <Link key={days} href={address(days)} aria-current={days === period || undefined}>
              {t.periods[days]}
            </Link>
          ))}
        </nav>
      </div>
      {content}
    </div>
  );
}

function Totals({ tally }: { tally: Tally }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { attemptCount, solvedCount, medianSolveTime: time } = tally;
  const totals = [
    [t.attempts, attemptCount.toLocaleString(language)],
    [t.solved, (solvedCount / attemptCount).toLocaleString(language, { style: 'percent' })],
    [t.performance, tally.performance, ` ±\u00a0${marginOf(tally)}`],
    [t.solveTime, time && solvedCount > 0 ? spellDuration(durationMs(time), language) : '–'],
  ];
  return (
    <dl class="insights-totals">
      {totals.map(([name, value, margin]) => (
        <div key={name} class="card">
          <dt class="caption">{name}</dt>
          <dd>
            {value}
            <span class="caption">{margin}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
