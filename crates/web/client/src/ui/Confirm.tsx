import { useMessages } from '../lib/i18n';
import { Dialog } from './Dialog';
import { messages } from './messages';

export interface Question {
  title: string;
  text: string;
  action: string;
}

interface Props extends Question {
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before something that has a cost. The focus starts on the harmless answer. */
export function Confirm({ title, text, action, onConfirm, onClose }: Props) {
  const t = useMessages(messages);
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="buttons end">
        <button class="button" type="button" autofocus onClick={onClose}>
          {t.cancel}
        </button>
        <button class="button primary" type="button" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
