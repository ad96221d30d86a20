import './sets.css';
import type { PuzzleSet } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { Link, useLocation } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { useHasNoEngine } from '../coach/coach';
import { Facts, Progress } from './facts';
import { GAMES, JOIN, setAddress } from './feature';
import { messages } from './messages';
import { addFile, FileDrop, FileRefusal, Report } from './puzzles/files';
import { NewSetDialog } from './SetForm';
import { LONGEST_TITLE, sets, useCreateSet, useSets } from './sets';

export default function SetsPage() {
  const t = useMessages(messages);
  const listed = useSets();
  const [isCreating, setCreating] = useState(false);
  const hasNoEngine = useHasNoEngine();
  const all = listed.data ?? [];
  return (
    <div class="page sets">
      <div class="page-head">
        <h1>{t.sets}</h1>
        <div class="buttons">
          {!hasNoEngine && (
            <Link class="button" href={GAMES}>
              {t.myGames}
            </Link>
          )}
          <Link class="button" href={JOIN}>
            {t.joinTitle}
          </Link>
          <button
            class="button primary"
            type="button"
            aria-haspopup="dialog"
            onClick={() => setCreating(true)}
          >
            <Icon path={icons.plus} />
            {t.newSet}
          </button>
        </div>
      </div>
      {listed.isError && <Failure error={listed.error} onRetry={listed.refetch} />}
      {listed.isPending && <Loading />}
      {listed.data?.length === 0 && <p class="card">{t.pitch}</p>}
      <List title={t.joined} sets={all.filter((set) => !set.owned)} />
      <List title={t.owned} sets={all.filter((set) => set.owned)} />
      {!listed.isPending && <FromFile />}
      {isCreating && <NewSetDialog onClose={() => setCreating(false)} />}
    </div>
  );
}

function List({ title, sets }: { title: string; sets: PuzzleSet[] }) {
  if (sets.length === 0) return null;
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <ul class="sets-list">
        {sets.map((set) => (
          <li key={set.id} class="card">
            <h3>
              <Link href={setAddress(set.id)}>{set.title}</Link>
            </h3>
            <Facts set={set} />
            {set.puzzleCount > 0 && <Progress set={set} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A Set named after a file. If the file gives no Puzzle, no Set stays. */
function FromFile() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const create = useCreateSet();
  const making = useMutation({
    mutationFn: async (file: File) => {
      const name = file.name.replace(/(\.\w{2,4}){1,2}$/, '').replaceAll('_', ' ');
      const title = [...name.trim()].slice(0, LONGEST_TITLE).join('') || t.untitled;
      const { id: setId } = await create(title);
      let isFilled = false;
      try {
        const report = await addFile(setId, file);
        isFilled = report.addedCount > 0;
        if (isFilled) navigate(setAddress(setId, '/puzzles'), { state: report });
        return report;
      } finally {
        if (!isFilled) await sets.deleteSet({ setId });
      }
    },
  });
  return (
    <section class="card stack">
      <FileDrop label={t.fromFile} isBusy={making.isPending} onFile={making.mutate} />
      {making.isError && <FileRefusal error={making.error} />}
      {making.data && <Report report={making.data} />}
    </section>
  );
}
