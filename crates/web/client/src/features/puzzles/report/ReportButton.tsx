import './report.css';
import { ErrorReason, reasonOf, ReportReason } from '@tactica/client';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useId, useState } from 'preact/hooks';
import { type Fields, submitTo } from '../../../lib/form';
import { useMessages } from '../../../lib/i18n';
import { announce } from '../../../ui/Announcer';
import { Dialog } from '../../../ui/Dialog';
import { Failure } from '../../../ui/Failure';
import { Icon, icons } from '../../../ui/Icon';
import { training } from '../training';
import { messages } from './messages';

const LONGEST_COMMENT = 1000;
const REASONS = [
  ReportReason.SECOND_SOLUTION,
  ReportReason.WRONG_SOLUTION,
  ReportReason.WRONG_THEME,
  ReportReason.OTHER,
] as const;

interface Props {
  id: string;
  /** It may then be the Set's own, which the operator cannot retire. */
  isFromSet: boolean;
}

interface Sent {
  reason: ReportReason;
  comment: string;
}

/** A button that tells the operator what is wrong with a resolved Puzzle. */
export function ReportButton(puzzle: Props) {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  const [sent, setSent] = useState<Sent>();
  const finish = (report: Sent): void => {
    setOpen(false);
    setSent(report);
    announce(t.thanks);
  };
  return (
    <>
      <button
        class="button small"
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon path={sent ? icons.check : icons.warning} />
        {sent ? t.reported : t.report}
      </button>
      {isOpen && (
        <Dialog title={t.title} onClose={() => setOpen(false)}>
          <Form {...puzzle} earlier={sent} onSent={finish} />
        </Dialog>
      )}
    </>
  );
}

interface FormProps extends Props {
  earlier: Sent | undefined;
  onSent: (report: Sent) => void;
}

function Form({ id, isFromSet, earlier, onSent }: FormProps) {
  const t = useMessages(messages);
  const commentId = useId();
  // Only a refusal tells a Set's own Puzzle, and it should come before the Player has typed.
  const lookUp = useQuery({
    queryKey: ['reportable', id],
    queryFn: () => training.getAttempt({ puzzleId: id }),
    enabled: isFromSet,
  });
  const sending = useMutation({
    mutationFn: async (field: Fields): Promise<Sent> => {
      const report = { reason: Number(field('reason')), comment: field('comment') };
      await training.reportPuzzle({ puzzleId: id, ...report });
      return report;
    },
    onSuccess: onSent,
  });
  if ([lookUp.error, sending.error].map(reasonOf).includes(ErrorReason.PUZZLE_NOT_FOUND))
    return <p role="status">{t.own}</p>;
  const refusals = {
    [ErrorReason.RATE_LIMITED]: t.tooMany,
    [ErrorReason.INVALID_FIELD]: t.badComment,
  };
  return (
    <form class="stack report" onSubmit={submitTo(sending)}>
      <fieldset>
        <legend>{t.question}</legend>
        {REASONS.map((reason) => (
          <label key={reason}>
            <input
              type="radio"
              name="reason"
              value={reason}
              required
              defaultChecked={reason === earlier?.reason}
            />
            {t.reasons[reason]}
          </label>
        ))}
      </fieldset>
      <div class="field">
        <label for={commentId}>{t.comment}</label>
        <textarea
          id={commentId}
          class="input"
          name="comment"
          rows={3}
          maxLength={LONGEST_COMMENT}
          defaultValue={earlier?.comment}
        />
        <p class="caption">{earlier ? t.replaces : t.readBy}</p>
      </div>
      {sending.isError && <Failure error={sending.error} reasons={refusals} />}
      <button class="button primary" aria-busy={sending.isPending}>
        {t.send}
      </button>
    </form>
  );
}
