import './picker.css';
import { useMessages } from '../../../lib/i18n';
import type { Choice } from '../../../play/puzzle/choice';
import { Icon, icons } from '../../../ui/Icon';
import { messages } from './messages';
import { useSummary } from './summary';

interface Props {
  choice: Choice;
  /** Takes the caption's place: on a phone, the notice that explains it is out of view. */
  warning: string | undefined;
  onClick: () => void;
}

/** Names the choice, and opens the picker. */
export function ChoiceCard({ choice, warning, onClick }: Props) {
  const t = useMessages(messages);
  return (
    <button class="card side-button" type="button" aria-haspopup="dialog" onClick={onClick}>
      <span class={warning ? 'caption picker-warning' : 'caption'}>{warning ?? t.theme}</span>{' '}
      <strong>{useSummary(choice)}</strong>
      <Icon path={icons.down} />
    </button>
  );
}
