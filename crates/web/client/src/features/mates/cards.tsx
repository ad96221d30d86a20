/** The cards beside the board. */

import { type MateOutcome, type MateRound, MateRoundKind } from '@tactica/client';
import { Link } from 'wouter-preact';
import { useLanguage, useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Icon, icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { DiscIcon, pieceSet } from './Disc';
import { dayOf } from './due';
import { messages } from './messages';
import { HUB } from './paths';

export function RoundCard({ round }: { round: MateRound }) {
  const t = useMessages(messages);
  const [tone, label] =
    round.kind === MateRoundKind.REVIEW
      ? ['warn', t.kinds.review]
      : round.kind === MateRoundKind.SEEN
        ? ['plain', t.kinds.seen]
        : ['good', t.kinds.new];
  return (
    <section class="card mates-round">
      <Link class="button quiet square" href={HUB} aria-label={t.allDepths} title={t.allDepths}>
        <Icon path={icons.left} />
      </Link>
      <h2>{t.mateIn(round.plies)}</h2>
      <p class={`badge ${tone}`}>{label}</p>
    </section>
  );
}

export function PieceSetCard() {
  const t = useMessages(messages);
  const chosen = useStore(pieceSet);
  return (
    <section class="card mates-note">
      <h2 class="caption">{t.pieceSet}</h2>
      <div class="segments mates-sets" role="group" aria-label={t.pieceSet}>
        {(['chinese', 'western'] as const).map((set) => (
          <button
            key={set}
            type="button"
            aria-pressed={set === chosen}
            onClick={() => pieceSet.set(set)}
          >
            <DiscIcon side="red" role="horse" set={set} />
            {t.sets[set]}
          </button>
        ))}
      </div>
    </section>
  );
}

export function SourceCard({ outcome }: { outcome: MateOutcome | undefined }) {
  const t = useMessages(messages);
  return (
    <section class="card mates-note">
      <h2 class="caption">{t.source}</h2>
      {outcome?.title && (
        <p class="mates-title" lang={/\p{sc=Han}/u.test(outcome.title) ? 'zh' : undefined}>
          {outcome.title}
        </p>
      )}
      {outcome ? <p>{creditOf(t, outcome.credit)}</p> : <p class="muted">{t.sourceHidden}</p>}
    </section>
  );
}

/** Says when a problem that was ever missed comes back. */
export function DueNotice({ outcome }: { outcome: MateOutcome | undefined }) {
  const t = useMessages(messages);
  const language = useLanguage();
  if (!outcome?.dueTime) return null;
  return (
    <Notice tone="plain" icon={icons.clock}>
      {t.comesBack(dayOf(outcome.dueTime, language))}
    </Notice>
  );
}

/** A credit of an unknown form is shown as it is. */
function creditOf(t: typeof messages.en, credit: string): string {
  if (credit === 'original') return t.original;
  const [, kind, book = '', number = ''] = /^(\w+):(.+)#(.+)$/.exec(credit) ?? [];
  if (kind !== 'classical' && kind !== 'after' && kind !== 'diagram') return credit;
  const name = book.replaceAll('_', ' ').replace(/(?<=^| )[a-z]/g, (first) => first.toUpperCase());
  return t.credits[kind](name, number);
}
