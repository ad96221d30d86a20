import './bookmark.css';
import { ErrorReason, type PuzzleSet, reasonOf } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { submitTo } from '../../lib/form';
import { defineMessages, useMessages } from '../../lib/i18n';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';
import { Icon, icons } from '../../ui/Icon';
import { Loading } from '../../ui/Loading';
import { Refusal } from '../runs/Refusal';
import { setAddress } from './feature';
import { pgnOf, type Solved } from './pgn';
import { keepSet, LONGEST_TITLE, sets, useCreateSet, useSets } from './sets';

// Apart from the other words of Sets, which the Puzzles page need not load.
const messages = defineMessages(
  {
    bookmark: 'Bookmark',
    title: 'Add this Puzzle to a Set',
    usual: 'Bookmarks',
    newSet: 'A new Set',
    create: 'Create and add',
    badTitle: 'Give the Set a title.',
    added: 'Added to',
    held: 'Already in',
  },
  {
    bookmark: 'Garder',
    title: 'Ajouter ce problème à un recueil',
    usual: 'Favoris',
    newSet: 'Un nouveau recueil',
    create: 'Créer et ajouter',
    badTitle: 'Donnez un titre au recueil.',
    added: 'Ajouté à',
    held: 'Déjà dans',
  },
);

interface Props {
  id: string;
  whole: Solved | undefined;
}

interface Added {
  set: PuzzleSet;
  isNew: boolean;
}

async function add(setId: string, { id, whole }: Props): Promise<Added> {
  const answer = await sets
    .addSetPuzzles({ setId, source: { case: 'ids', value: { puzzleIds: [id] } } })
    .catch((error: unknown) => {
      if (!whole || reasonOf(error) !== ErrorReason.PUZZLE_NOT_FOUND) throw error;
      return sets.addSetPuzzles({ setId, source: { case: 'file', value: pgnOf(whole) } });
    });
  return { set: keepSet(answer), isNew: answer.addedCount > 0 };
}

/** A button that adds a resolved Puzzle to one of the Player's Sets, and then says to which. */
export function Bookmark(puzzle: Props) {
  const t = useMessages(messages);
  const [isChoosing, setChoosing] = useState(false);
  const [added, setAdded] = useState<Added | null>(null);
  const finish = (result: Added): void => {
    setChoosing(false);
    setAdded(result);
  };
  return (
    <>
      <button
        class="button small"
        type="button"
        aria-haspopup="dialog"
        onClick={() => setChoosing(true)}
      >
        <Icon path={added ? icons.check : icons.bookmark} />
        {t.bookmark}
      </button>
      <p class="caption sets-bookmarked" aria-live="polite">
        {added && (
          <>
            {added.isNew ? t.added : t.held}{' '}
            <Link href={setAddress(added.set.id)}>{added.set.title}</Link>
          </>
        )}
      </p>
      {isChoosing && (
        <Dialog title={t.title} onClose={() => setChoosing(false)}>
          <Choices puzzle={puzzle} onAdded={finish} />
        </Dialog>
      )}
    </>
  );
}

function Choices({ puzzle, onAdded }: { puzzle: Props; onAdded: (added: Added) => void }) {
  const t = useMessages(messages);
  const listed = useSets();
  const create = useCreateSet();
  const adding = useMutation({
    mutationFn: async (to: PuzzleSet | string) =>
      add((typeof to === 'string' ? await create(to) : to).id, puzzle),
    onSuccess: onAdded,
  });
  if (listed.isError) return <Refusal error={listed.error} onRetry={listed.refetch} />;
  if (!listed.data) return <Loading />;
  const owned = listed.data.filter((set) => set.owned);
  const { isPending } = adding;
  return (
    <>
      {owned.length > 0 && (
        <div class="sets-choices">
          {owned.map((set) => (
            <button
              key={set.id}
              class="button"
              type="button"
              onClick={() => isPending || adding.mutate(set)}
            >
              <bdi>{set.title}</bdi> <span class="caption">{set.puzzleCount}</span>
            </button>
          ))}
        </div>
      )}
      {adding.isError && (
        <Refusal error={adding.error} reasons={{ [ErrorReason.INVALID_FIELD]: t.badTitle }} />
      )}
      <form
        class="stack"
        onSubmit={submitTo({ isPending, mutate: (field) => adding.mutate(field('title')) })}
      >
        <Field
          label={t.newSet}
          name="title"
          required
          maxLength={LONGEST_TITLE}
          autocomplete="off"
          defaultValue={owned.some(({ title }) => title === t.usual) ? '' : t.usual}
        />
        <button class={owned.length > 0 ? 'button' : 'button primary'} aria-busy={isPending}>
          <Icon path={icons.plus} />
          {t.create}
        </button>
      </form>
    </>
  );
}
