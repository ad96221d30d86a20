/** Taking a file from the Player, and telling what came of it. */

import { Code, ConnectError } from '@connectrpc/connect';
import { type AddSetPuzzlesResponse, ErrorReason, type FileNote, reasonOf } from '@tactica/client';
import type { ComponentProps } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useMessages } from '../../../lib/i18n';
import { Icon, icons } from '../../../ui/Icon';
import { Notice } from '../../../ui/Notice';
import { Refusal } from '../../runs/Refusal';
import { keepSet, sets } from '../sets';
import { messages } from './messages';

/** No server reads more, whatever its `--max-upload-bytes`. */
const MOST_BYTES = 32 << 20;
const UPLOAD_DEADLINE_MS = 120_000;
const MOST_NOTES = 100;

/** What a file or a draw came to. */
export type Addition = Pick<AddSetPuzzlesResponse, 'addedCount' | 'rejectedCount' | 'notes'>;

/** Makes a call that carries a file. `FileRefusal` words its failures. */
export async function upload<Answer>(
  file: File,
  send: (bytes: Uint8Array, options: { timeoutMs: number }) => Promise<Answer>,
): Promise<Answer> {
  if (file.size > MOST_BYTES) throw new ConnectError('too large', Code.ResourceExhausted);
  return send(new Uint8Array(await file.arrayBuffer()), { timeoutMs: UPLOAD_DEADLINE_MS });
}

export async function addFile(setId: string, file: File): Promise<Addition> {
  const answer = await upload(file, (value, options) =>
    sets.addSetPuzzles({ setId, source: { case: 'file', value } }, options),
  );
  keepSet(answer);
  const { addedCount, rejectedCount, notes } = answer;
  return { addedCount, rejectedCount, notes };
}

interface DropProps {
  label: string;
  /** Says which files it takes; by default, those of Puzzles. */
  formats?: string;
  isBusy: boolean;
  onFile: (file: File) => void;
}

export function FileDrop({ label, formats, isBusy, onFile }: DropProps) {
  const t = useMessages(messages);
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null | undefined): void => {
    if (files?.[0] && !isBusy) onFile(files[0]);
  };
  // The browser would leave the page for a file that is dropped beside the mark.
  useEffect(() => {
    const ignore = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    const events = ['dragover', 'drop'] as const;
    events.forEach((name) => addEventListener(name, ignore));
    return () => events.forEach((name) => removeEventListener(name, ignore));
  }, []);
  return (
    <div
      class={isOver ? 'sets-source sets-drop good' : 'sets-source sets-drop'}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        take(event.dataTransfer?.files);
      }}
    >
      <strong>{label}</strong>
      <p class="caption">{formats ?? t.formats}</p>
      <button
        class="button"
        type="button"
        aria-busy={isBusy}
        onClick={() => input.current?.click()}
      >
        <Icon path={icons.upload} />
        {isBusy ? t.reading : t.chooseFile}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Or the same file, once mended, could not be chosen again.
          currentTarget.value = '';
        }}
      />
    </div>
  );
}

export function FileRefusal({ error, reasons }: ComponentProps<typeof Refusal>) {
  const t = useMessages(messages);
  const isTooLarge =
    ConnectError.from(error).code === Code.ResourceExhausted &&
    reasonOf(error) === ErrorReason.UNSPECIFIED;
  if (!isTooLarge && !(error instanceof DOMException))
    return (
      <Refusal error={error} reasons={{ [ErrorReason.INVALID_FIELD]: t.badFile, ...reasons }} />
    );
  return (
    <Notice tone="bad" icon={icons.warning} urgent>
      {isTooLarge ? t.tooLarge : t.unreadable}
    </Notice>
  );
}

export function Report({ report, more }: { report: Addition; more?: string | false }) {
  const t = useMessages(messages);
  const { addedCount, rejectedCount, notes } = report;
  const isClean = addedCount > 0 && rejectedCount === 0;
  const said = [t.added(addedCount), rejectedCount > 0 && t.rejected(rejectedCount), more];
  return (
    <>
      <Notice tone={isClean ? 'good' : 'warn'} icon={isClean ? icons.check : icons.info} urgent>
        {said.filter(Boolean).join(' ')}
      </Notice>
      <Notes notes={notes} />
    </>
  );
}

/** The server's own words on a file's games, which are English. */
export function Notes({ notes }: { notes: FileNote[] }) {
  const t = useMessages(messages);
  if (notes.length === 0) return null;
  return (
    <section class="sets-notes" aria-label={t.notes} tabIndex={0}>
      <h3 class="caption">{t.notes}</h3>
      <ul>
        {notes.map(({ line, message, rejected }, index) => (
          <li key={index}>
            <span class={rejected ? 'badge bad' : 'badge'}>
              {line > 0 ? t.line(line) : t.wholeFile}
              {rejected && `, ${t.leftOut}`}
            </span>{' '}
            <span lang="en">{message}</span>
          </li>
        ))}
      </ul>
      {notes.length >= MOST_NOTES && <p class="caption">{t.moreNotes}</p>}
    </section>
  );
}
