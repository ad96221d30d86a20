import './picker.css';
import type { Theme } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useMessages } from '../../../lib/i18n';
import { type Choice, ROLES } from '../../../play/puzzle/choice';
import { Dialog } from '../../../ui/Dialog';
import { Failure } from '../../../ui/Failure';
import { Loading } from '../../../ui/Loading';
import { MIXED, OFFSETS } from '../choice';
import { useOpenings, usePuzzleCount, useThemes } from '../training';
import { Bounds, Level } from './fields';
import { messages } from './messages';
import { useSummary } from './summary';
import { ThemeList } from './ThemeList';

interface Props {
  chosen: Choice;
  onChoose: (choice: Choice) => void;
  onClose: () => void;
  /** Set if the choice is not for training. Its `settings` stand in place of the level. */
  purpose?: { title: string; action: string; settings: ComponentChildren };
}

/** Drops what the URL may hold and the picker cannot show. Each Theme keeps its first role. */
function mended(choice: Choice, themes: Theme[] | undefined, isOpeningUnknown: boolean): Choice {
  const { min, max, offset } = choice;
  const sound = {
    ...choice,
    opening: isOpeningUnknown ? '' : choice.opening,
    min: Math.max(min || 0, 0),
    max: Math.max(max || 0, 0),
    offset: OFFSETS.find((step) => (offset || 0) < step + 150) ?? OFFSETS[4],
  };
  if (!themes) return sound;
  const free = new Set(themes.map(({ key }) => key));
  for (const role of ROLES) sound[role] = choice[role].filter((key) => free.delete(key));
  return sound;
}

/** A dialog that builds a choice, and counts its Puzzles as it goes. */
export function Picker({ chosen, onChoose, onClose, purpose }: Props) {
  const t = useMessages(messages);
  const [edited, setEdited] = useState(chosen);
  const themes = useThemes();
  const openings = useOpenings(edited.opening, true);
  const choice = mended(edited, themes.data, openings.isUnknown);
  const change = (part: Partial<Choice>): void => setEdited({ ...choice, ...part });

  const isRangeBad = choice.max > 0 && choice.min > choice.max;
  const count = usePuzzleCount(choice, themes.isSuccess && !isRangeBad);
  const isEmpty = isRangeBad || (count.data === 0 && !count.isPlaceholderData);
  const failed = [themes, openings.families, count].find((query) => query.isError);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!isEmpty) onChoose(choice);
  };
  return (
    <Dialog wide title={purpose?.title ?? t.title} onClose={onClose}>
      <form class="picker" onSubmit={submit}>
        <div class="picker-settings">
          {purpose?.settings ?? <Level choice={choice} onChange={change} />}
          <Bounds choice={choice} openings={openings} onChange={change} />
        </div>
        {themes.data && <ThemeList themes={themes.data} choice={choice} onChange={change} />}
        {themes.isPending && <Loading />}
        <div class="picker-foot">
          {failed && <Failure error={failed.error} onRetry={failed.refetch} />}
          <p role="status">
            <strong class={isEmpty ? 'picker-warning' : undefined}>
              {isRangeBad ? t.badRange : count.data === undefined ? '…' : t.count(count.data)}
            </strong>{' '}
            <span class="caption">{useSummary(choice)}</span>
          </p>
          <button class="button quiet" type="button" onClick={() => setEdited(MIXED)}>
            {t.reset}
          </button>
          <button class="button primary" aria-disabled={isEmpty}>
            {purpose?.action ?? t.train}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
