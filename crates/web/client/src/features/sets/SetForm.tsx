/** The dialogs that name a Set. */

import { timestampDate, timestampFromDate } from '@bufbuild/protobuf/wkt';
import { ErrorReason, type PuzzleSet } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { useLocation } from 'wouter-preact';
import { type Fields, submitTo } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';
import { Refusal } from '../runs/Refusal';
import { setAddress } from './feature';
import { messages } from './messages';
import { keepSet, LONGEST_TITLE, sets, useCreateSet } from './sets';

interface Props {
  heading: string;
  action: string;
  title?: string;
  save: (fields: Fields) => Promise<void>;
  onClose: () => void;
  children?: ComponentChildren;
}

function SetForm({ heading, action, title, save, onClose, children }: Props) {
  const t = useMessages(messages);
  const saving = useMutation({ mutationFn: save });
  return (
    <Dialog title={heading} onClose={onClose}>
      <form class="stack" onSubmit={submitTo(saving)}>
        <Field
          label={t.title}
          name="title"
          defaultValue={title}
          maxLength={LONGEST_TITLE}
          autocomplete="off"
          autofocus
          required
        />
        {children}
        {saving.isError && (
          <Refusal error={saving.error} reasons={{ [ErrorReason.INVALID_FIELD]: t.badFields }} />
        )}
        <button class="button primary" aria-busy={saving.isPending}>
          {action}
        </button>
      </form>
    </Dialog>
  );
}

export function NewSetDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const create = useCreateSet();
  const save = async (field: Fields): Promise<void> =>
    navigate(setAddress((await create(field('title'))).id, '/puzzles'));
  return <SetForm heading={t.newSet} action={t.create} save={save} onClose={onClose} />;
}

export function EditSetDialog({ set, onClose }: { set: PuzzleSet; onClose: () => void }) {
  const t = useMessages(messages);
  const save = async (field: Fields): Promise<void> => {
    const due = field('due');
    const request = {
      setId: set.id,
      title: field('title'),
      description: field('description'),
      ...(due ? { dueTime: timestampFromDate(new Date(due)) } : { clearDueTime: true }),
    };
    keepSet(await sets.updateSet(request));
    onClose();
  };
  // Swedish times are YYYY-MM-DD hh:mm:ss, here in the browser's zone.
  const due = set.dueTime && timestampDate(set.dueTime).toLocaleString('sv').slice(0, 16);
  return (
    <SetForm heading={t.editTitle} action={t.save} title={set.title} save={save} onClose={onClose}>
      <div class="field">
        <label for="sets-description">{t.description}</label>
        <textarea
          id="sets-description"
          class="input"
          name="description"
          rows={4}
          maxLength={2000}
          defaultValue={set.description}
        />
      </div>
      <Field
        label={t.dueTime}
        rule={t.dueRule}
        name="due"
        type="datetime-local"
        max="9998-12-31T23:59"
        defaultValue={due?.replace(' ', 'T')}
      />
    </SetForm>
  );
}
