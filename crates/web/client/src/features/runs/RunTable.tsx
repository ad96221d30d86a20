import './runs.css';
import { timestampDate } from '@bufbuild/protobuf/wkt';
import type { Run } from '@tactica/client';
import { Link } from 'wouter-preact';
import { present } from '../../lib/present';
import { spellDuration } from '../../lib/duration';
import { useLanguage, useMessages } from '../../lib/i18n';
import { withQuery } from '../../lib/url';
import { milliseconds } from '../../play/run/facts';
import { messages } from './messages';
import { accuracyOf } from './runs';

/** Ended Runs. Each opens at `path`, to be stepped through. */
export function RunTable({ title, runs, path }: { title: string; runs: Run[]; path: string }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const dates = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <section class="card stack">
      <h2>{title}</h2>
      <table class="runs-table">
        <thead>
          <tr>
            {[t.date, t.solvedCount, t.accuracy, t.time].map((name) => (
              <th key={name} scope="col" class="caption">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <tr key={run.id}>
              <td>
                <Link href={withQuery(path, { id: run.id })}>
                  {dates.format(timestampDate(present(run.startTime)))}
                </Link>{' '}
                {run.failedOnly && <span class="badge">{t.missesOnly}</span>}
              </td>
              <td>{run.setId ? `${run.solvedCount}/${run.puzzleCount}` : run.solvedCount}</td>
              <td>{accuracyOf(run)?.toLocaleString(language, { style: 'percent' }) ?? '–'}</td>
              <td>{spellDuration(milliseconds(run.solvingTime), language)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
