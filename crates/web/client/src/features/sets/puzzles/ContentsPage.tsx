import type { PuzzleSet } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { download } from '../../../lib/download';
import { useMessages } from '../../../lib/i18n';
import { Confirm } from '../../../ui/Confirm';
import { Icon, icons } from '../../../ui/Icon';
import { IconButton } from '../../../ui/IconButton';
import { Loading } from '../../../ui/Loading';
import { Refusal } from '../../runs/Refusal';
import { messages as setMessages } from '../messages';
import { usePager } from '../Pager';
import { type Numbered, Picture, Preview } from '../preview';
import { SetFrame } from '../SetFrame';
import { keepSet, sets, usePuzzles } from '../sets';
import { messages } from './messages';
import { Sources } from './Sources';

const PAGE_SIZE = 30;

export default function ContentsPage() {
  return <SetFrame part="/puzzles" content={Contents} />;
}

function Contents({ set }: { set: PuzzleSet }) {
  return (
    <>
      <Sources set={set} />
      {set.puzzleCount > 0 && <Tiles set={set} />}
    </>
  );
}

function Tiles({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const shared = useMessages(setMessages);
  const puzzles = usePuzzles(set);
  const { shown, pager } = usePager(puzzles.data ?? [], PAGE_SIZE);
  const [opened, setOpened] = useState<Numbered | null>(null);
  const [doomed, setDoomed] = useState<Numbered | null>(null);
  const setId = set.id;
  const removing = useMutation({
    mutationFn: (id: string) => sets.removeSetPuzzles({ setId, puzzleIds: [id] }).then(keepSet),
  });
  const exporting = useMutation({
    mutationFn: async () =>
      download(
        `${set.title}.pgn`,
        'application/x-chess-pgn',
        (await sets.exportSet({ setId })).pgn,
      ),
  });
  const error = removing.error ?? exporting.error;
  return (
    <section class="stack" aria-label={shared.parts['/puzzles']}>
      <div class="page-head">
        {pager || <h2>{shared.puzzleCount(set.puzzleCount)}</h2>}
        <button class="button small" type="button" onClick={() => exporting.mutate()}>
          <Icon path={icons.download} />
          {t.export}
        </button>
      </div>
      {error && <Refusal error={error} />}
      {puzzles.isError && <Refusal error={puzzles.error} onRetry={puzzles.refetch} />}
      {puzzles.isPending && <Loading />}
      <ol class="sets-tiles" tabIndex={-1}>
        {shown.map((each) => (
          <li key={each.puzzle.puzzleId} class="card">
            <button
              class="sets-tile"
              type="button"
              aria-haspopup="dialog"
              onClick={() => setOpened(each)}
            >
              <Picture puzzle={each.puzzle} />
              <strong>{shared.puzzle(each.number)}</strong>{' '}
              <span class="caption">{each.puzzle.prompt || each.puzzle.details?.difficulty}</span>
            </button>
            <IconButton
              icon={icons.trash}
              label={t.removeOne(each.number)}
              onClick={() => setDoomed(each)}
            />
          </li>
        ))}
      </ol>
      {opened && <Preview {...opened} onClose={() => setOpened(null)} />}
      {doomed && (
        <Confirm
          title={t.removeOne(doomed.number)}
          text={t.removeText}
          action={t.remove}
          onConfirm={() => removing.mutate(doomed.puzzle.puzzleId)}
          onClose={() => setDoomed(null)}
        />
      )}
    </section>
  );
}
