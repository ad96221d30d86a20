import './results.css';
import type { MemberResult, PuzzleSet } from '@tactica/client';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useMemo, useState } from 'preact/hooks';
import { queries } from '../../../lib/api';
import { download } from '../../../lib/download';
import { useLanguage, useMessages } from '../../../lib/i18n';
import { Confirm } from '../../../ui/Confirm';
import { Icon, icons } from '../../../ui/Icon';
import { Loading } from '../../../ui/Loading';
import { Refusal } from '../../runs/Refusal';
import { messages as setMessages } from '../messages';
import { Picture, Preview } from '../preview';
import { SetFrame } from '../SetFrame';
import { everyPage, sets, usePuzzles } from '../sets';
import { Grid } from './Grid';
import { Invitation } from './Invitation';
import { messages } from './messages';
import { type Column, csvOf, MOST_MISSED, tally } from './tally';

export default function ResultsPage() {
  return <SetFrame part="/results" content={Members} />;
}

function Members({ set }: { set: PuzzleSet }) {
  return (
    <>
      <Invitation set={set} />
      <Results set={set} />
    </>
  );
}

function useMembers(setId: string) {
  const language = useLanguage();
  return useQuery({
    queryKey: ['set', setId, 'members', language],
    queryFn: async ({ signal }) => {
      const pages = await everyPage((page) => sets.listSetResults({ setId, ...page }, { signal }));
      const { compare } = new Intl.Collator(language, { numeric: true });
      return pages
        .flatMap(({ members }) => members)
        .sort((a, b) => compare(a.displayName, b.displayName));
    },
    gcTime: 0,
  });
}

function Results({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const [puzzles, listed] = [usePuzzles(set), useMembers(set.id)];
  const members = listed.data;
  const columns = useMemo(
    () => puzzles.data && members && tally(puzzles.data, members),
    [puzzles.data, members],
  );
  const [opened, setOpened] = useState<Column | null>(null);
  const [doomed, setDoomed] = useState<MemberResult | null>(null);
  const refresh = () => queries.invalidateQueries({ queryKey: ['set', set.id] });
  const removing = useMutation({
    mutationFn: (memberId: string) => sets.leaveSet({ setId: set.id, memberId }),
    onSuccess: refresh,
  });
  const error = puzzles.error ?? listed.error;
  if (error) return <Refusal error={error} onRetry={refresh} />;
  if (!members || !columns) return <Loading />;
  return (
    <>
      <section class="card stack">
        <div class="page-head">
          <h2>{t.results}</h2>
          <div class="buttons">
            <button
              class="button small"
              type="button"
              aria-busy={listed.isFetching}
              onClick={() => void refresh()}
            >
              <Icon path={icons.retry} />
              {t.refresh}
            </button>
            {members.length > 0 && (
              <button
                class="button small"
                type="button"
                onClick={() => download(`${set.title}.csv`, 'text/csv', csvOf(columns, members))}
              >
                <Icon path={icons.download} />
                {t.csv}
              </button>
            )}
          </div>
        </div>
        {removing.isError && <Refusal error={removing.error} />}
        {members.length > 0 ? (
          <Grid columns={columns} members={members} onOpen={setOpened} onRemove={setDoomed} />
        ) : (
          <p class="muted">{t.noMember}</p>
        )}
      </section>
      <MostMissed columns={columns} onOpen={setOpened} />
      {opened && <Preview {...opened} onClose={() => setOpened(null)} />}
      {doomed && (
        <Confirm
          title={t.removeOne(doomed.displayName)}
          text={t.removeText}
          action={t.remove}
          onConfirm={() => removing.mutate(doomed.memberId)}
          onClose={() => setDoomed(null)}
        />
      )}
    </>
  );
}

/** What to go over in the next lesson. */
function MostMissed({ columns, onOpen }: { columns: Column[]; onOpen: (column: Column) => void }) {
  const t = useMessages(messages);
  const shared = useMessages(setMessages);
  const worst = columns
    .filter(({ isMostMissed }) => isMostMissed)
    .sort((a, b) => b.missedBy.length - a.missedBy.length)
    .slice(0, MOST_MISSED);
  if (worst.length === 0) return null;
  return (
    <section class="stack" aria-label={t.mostMissed}>
      <h2>{t.mostMissed}</h2>
      <ol class="sets-tiles">
        {worst.map((column) => {
          const { puzzle, number, missedBy, solvedBy } = column;
          return (
            <li key={number} class="card">
              <button
                class="sets-tile"
                type="button"
                aria-haspopup="dialog"
                onClick={() => onOpen(column)}
              >
                <Picture puzzle={puzzle} />
                <strong>{shared.puzzle(number)}</strong>{' '}
                <span>{t.missedBy(missedBy.length, missedBy.length + solvedBy.size)}</span>{' '}
                <span class="caption">{missedBy.map((it) => it.displayName).join(', ')}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
