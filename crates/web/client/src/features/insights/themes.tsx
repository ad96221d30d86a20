/** How the Player does on each Theme. */

import { Standing, type Tally, type Theme, type ThemeInsight } from '@tactica/client';
import { Link } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Icon, icons } from '../../ui/Icon';
import { trainingAddress } from '../puzzles/choice';
import { marginOf } from './insights';
import { messages } from './messages';

/** The server calls no Theme weak or strong with fewer Attempts. */
const ENOUGH = 10;
/** The bars' scale runs this far on each side of the overall performance. */
const REACH = 700;

interface Row {
  theme: Theme;
  tally: Tally;
  standing: Standing;
}

export function named(insights: ThemeInsight[], themes: Theme[]): Row[] {
  return insights.flatMap(({ theme: key, tally, standing }) => {
    const theme = themes.find((each) => each.key === key);
    return theme && tally ? [{ theme, tally, standing }] : [];
  });
}

export function WeakThemes({ rows }: { rows: Row[] }) {
  const t = useMessages(messages);
  const weak = rows.filter(({ standing }) => standing === Standing.WEAK);
  const title = weak.length > 0 ? t.weakTitle : t.noWeakTitle;
  return (
    <section class="card stack" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p class="muted">{weak.length > 0 ? t.weakText : t.noWeakText}</p>
      </div>
      {weak.length > 0 && (
        <div class="buttons">
          {weak.map(({ theme }) => (
            <Link
              key={theme.key}
              class="button primary"
              href={trainingAddress({ required: [theme.key] })}
            >
              {t.train(theme.displayName)}
            </Link>
          ))}
          <Link class="button" href={trainingAddress({ favorsWeak: true })}>
            {t.favorWeak}
          </Link>
        </div>
      )}
    </section>
  );
}

export function ThemeStandings({ rows, overall }: { rows: Row[]; overall: number }) {
  const t = useMessages(messages);
  const common = rows.filter(({ tally }) => tally.attemptCount >= ENOUGH);
  const rare = rows.filter((row) => !common.includes(row));
  const list = (part: Row[]) => (
    <ol class="insights-themes">
      {part.map((row) => (
        <ThemeRow key={row.theme.key} row={row} overall={overall} />
      ))}
    </ol>
  );
  return (
    <section class="card stack" aria-label={t.themes}>
      <div>
        <h2>{t.themes}</h2>
        <p class="caption">{t.themesText(overall)}</p>
      </div>
      {common.length > 0 && list(common)}
      {rare.length > 0 && (
        <details class="insights-rare" open={common.length === 0}>
          <summary>{t.rare(rare.length)}</summary>
          {list(rare)}
        </details>
      )}
    </section>
  );
}

function ThemeRow({ row: { theme, tally, standing }, overall }: { row: Row; overall: number }) {
  const t = useMessages(messages);
  const { performance } = tally;
  const margin = marginOf(tally);
  const at = (strength: number): string =>
    `${50 + 50 * Math.min(Math.max((strength - overall) / REACH, -1), 1)}%`;
  const tone = standing === Standing.WEAK ? 'bad' : standing === Standing.STRONG ? 'good' : '';
  return (
    <li class={tone}>
      <div class="insights-name">
        <strong>{theme.displayName}</strong>{' '}
        {tone && <span class="badge">{tone === 'bad' ? t.weak : t.strong}</span>}{' '}
        <p class="caption">{t.score(tally.solvedCount, tally.attemptCount)}</p>
      </div>
      <svg class="insights-bar" aria-hidden="true">
        <line class="insights-overall" x1="50%" x2="50%" y1="0" y2="100%" />
        <line x1={at(performance - margin)} x2={at(performance + margin)} y1="50%" y2="50%" />
        <circle cx={at(performance)} cy="50%" r="5" />
      </svg>
      <p class="insights-figure">
        <span class="sr-only">{t.performance} </span>
        <strong>{performance}</strong> <span class="caption">±&nbsp;{margin}</span>
      </p>
      <Link
        class="button small"
        href={trainingAddress({ required: [theme.key] })}
        aria-label={t.train(theme.displayName)}
      >
        {t.trainShort}
        <Icon path={icons.right} />
      </Link>
    </li>
  );
}
