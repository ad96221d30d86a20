import { type Run, type RunEntry, RunResult } from '@tactica/client';
import { spellDuration } from '../../lib/duration';
import { useLanguage, useMessages } from '../../lib/i18n';
import { milliseconds } from '../../play/run/facts';
import { Icon, icons } from '../../ui/Icon';
import { messages } from './messages';
import type { RunDirector } from '../../play/run/director';
import { accuracyOf } from './runs';

const LOOKS = {
  [RunResult.UNSPECIFIED]: ['plain', icons.next],
  [RunResult.SOLVED]: ['good', icons.check],
  [RunResult.FAILED]: ['bad', icons.cross],
  [RunResult.SKIPPED]: ['plain', icons.next],
} as const;

interface Props {
  run: Run;
  entries: RunEntry[];
  shown: RunEntry | undefined;
  director: RunDirector;
}

/** Every Puzzle of an ended Run. A press puts one on the board. */
export function Entries({ run, entries, shown, director }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const accuracy = accuracyOf(run)?.toLocaleString(language, { style: 'percent' }) ?? '–';
  return (
    <section class="card stack" aria-label={t.entries}>
      <h2 class="caption">
        {`${t.accuracy} ${accuracy} · ${spellDuration(milliseconds(run.solvingTime), language)}`}
      </h2>
      <div class="runs-entries">
        {entries.map((entry) => (
          <button
            key={entry.index}
            class={`badge ${LOOKS[entry.result][0]}`}
            type="button"
            aria-label={t.entry(entry.index + 1, t.results[entry.result])}
            aria-current={entry.index === shown?.index}
            onClick={() => director.look(entry)}
          >
            <Icon path={LOOKS[entry.result][1]} />
            {entry.index + 1}
          </button>
        ))}
      </div>
    </section>
  );
}
