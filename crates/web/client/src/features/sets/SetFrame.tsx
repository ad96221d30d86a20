import './sets.css';
import { ErrorReason, type PuzzleSet, reasonOf } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import { Link, useLocation, useParams } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Confirm } from '../../ui/Confirm';
import { Empty } from '../../ui/Empty';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { StandIn } from '../../ui/StandIn';
import { Refusal } from '../runs/Refusal';
import { Facts } from './facts';
import { setAddress, SETS, setsIcon } from './feature';
import { messages } from './messages';
import { EditSetDialog } from './SetForm';
import { forgetSet, sets, useSet } from './sets';

const PARTS = ['', '/puzzles', '/results', '/worksheet'] as const;

interface Props {
  /** All but the first are the owner's. */
  part: (typeof PARTS)[number];
  content: ComponentType<{ set: PuzzleSet }>;
}

/** A page about the Set that the URL names: its head and tabs, and then `content`. */
export function SetFrame({ part, content: Content }: Props) {
  const t = useMessages(messages);
  const { id = '' } = useParams<{ id?: string }>();
  const { data: set, error, refetch } = useSet(id);
  if (!set || reasonOf(error) === ErrorReason.SET_NOT_FOUND) {
    return (
      <StandIn title={t.set}>
        {error && (
          <Refusal error={error} onRetry={refetch}>
            <Link class="button small" href={SETS}>
              {t.sets}
            </Link>
          </Refusal>
        )}
      </StandIn>
    );
  }
  return (
    <div class="page sets">
      <div class="stack sets-head">
        <Head set={set} />
        {set.owned && (
          <nav class="segments" aria-label={t.set}>
            {PARTS.map((each) => (
              <Link
                key={each}
                href={setAddress(id, each)}
                aria-current={each === part || undefined}
              >
                {t.parts[each]}
              </Link>
            ))}
          </nav>
        )}
      </div>
      {set.owned || part === '' ? (
        <Content key={id} set={set} />
      ) : (
        <Notice
          tone="info"
          icon={icons.info}
          buttons={
            <Link class="button small" href={setAddress(id)}>
              {t.parts['']}
            </Link>
          }
        >
          {t.ownersOnly}
        </Notice>
      )}
    </div>
  );
}

function Head({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'edit' | 'part' | null>(null);
  const close = (): void => setDialog(null);
  const request = { setId: set.id };
  const parting = useMutation({
    mutationFn: async () => {
      try {
        await (set.owned ? sets.deleteSet(request) : sets.leaveSet(request));
      } catch (error) {
        // An earlier try did it, and its answer was lost.
        if (reasonOf(error) !== ErrorReason.SET_NOT_FOUND) throw error;
      }
      navigate(SETS, { replace: true });
      forgetSet(set.id);
    },
  });
  const question = set.owned
    ? { title: t.deleteQuestion, text: t.deleteText, action: t.delete }
    : { title: t.leaveQuestion, text: t.leaveText, action: t.leave };
  return (
    <>
      <div class="page-head">
        <div>
          <h1>{set.title}</h1>
          <Facts set={set} />
        </div>
        <div class="buttons">
          {set.owned && (
            <button class="button small" type="button" onClick={() => setDialog('edit')}>
              {t.edit}
            </button>
          )}
          <button class="button small" type="button" onClick={() => setDialog('part')}>
            {question.action}
          </button>
        </div>
      </div>
      {parting.isError && <Refusal error={parting.error} onRetry={parting.mutate} />}
      {dialog === 'edit' && <EditSetDialog set={set} onClose={close} />}
      {dialog === 'part' && <Confirm {...question} onConfirm={parting.mutate} onClose={close} />}
    </>
  );
}

export function EmptySet({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  return (
    <Empty icon={setsIcon} title={t.noPuzzle} text={set.owned ? t.addSome : t.ownerMustAdd}>
      {set.owned && (
        <Link class="button primary" href={setAddress(set.id, '/puzzles')}>
          {t.addPuzzles}
        </Link>
      )}
    </Empty>
  );
}
