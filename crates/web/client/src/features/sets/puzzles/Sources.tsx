import type { PuzzleSet } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { useHistoryState } from 'wouter-preact/use-browser-location';
import { useMessages } from '../../../lib/i18n';
import { type Choice, filterOf } from '../../../play/puzzle/choice';
import { Field } from '../../../ui/Field';
import { Icon, icons } from '../../../ui/Icon';
import { MIXED } from '../../puzzles/choice';
import { Picker } from '../../puzzles/picker/Picker';
import { keepSet, MOST_PUZZLES, sets } from '../sets';
import { addFile, type Addition, FileDrop, FileRefusal, Report } from './files';
import { messages } from './messages';

/** The ways to add Puzzles to a Set, and what the last one came to. */
export function Sources({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  // A Set that was made from a file comes with the report on it.
  const first = useHistoryState<Addition | null>();
  const [isPicking, setPicking] = useState(false);
  const [choice, setChoice] = useState(MIXED);
  const [count, setCount] = useState('20');
  const adding = useMutation({
    mutationFn: async (source: File | Choice): Promise<Addition & { isShort?: boolean }> => {
      if (source instanceof File) return addFile(set.id, source);
      const value = { filter: filterOf(source), fillTo: set.puzzleCount + Number(count) };
      const answer = await sets.addSetPuzzles({ setId: set.id, source: { case: 'draw', value } });
      return { ...answer, isShort: keepSet(answer).puzzleCount < value.fillTo };
    },
  });
  const draw = (chosen: Choice): void => {
    setPicking(false);
    setChoice(chosen);
    adding.mutate(chosen);
  };
  const settings = (
    <Field
      label={t.howMany}
      rule={t.howManyRule}
      type="number"
      min={1}
      max={Math.max(MOST_PUZZLES - set.puzzleCount, 1)}
      required
      value={count}
      onInput={(event) => setCount(event.currentTarget.value)}
    />
  );
  const report = adding.isIdle ? first : adding.data;
  return (
    <section class="card stack" aria-label={t.add}>
      <div class="sets-pair">
        <FileDrop label={t.drop} isBusy={adding.isPending} onFile={adding.mutate} />
        <div class="sets-source">
          <strong>{t.fromFilter}</strong>
          <p class="caption">{t.filterText}</p>
          <button
            class="button"
            type="button"
            aria-haspopup="dialog"
            onClick={() => setPicking(true)}
          >
            <Icon path={icons.target} />
            {t.filter}
          </button>
        </div>
      </div>
      {adding.isError && <FileRefusal error={adding.error} />}
      {report && <Report report={report} more={adding.data?.isShort && t.fewer} />}
      {isPicking && (
        <Picker
          chosen={choice}
          purpose={{ title: t.add, action: t.draw, settings }}
          onChoose={draw}
          onClose={() => setPicking(false)}
        />
      )}
    </section>
  );
}
