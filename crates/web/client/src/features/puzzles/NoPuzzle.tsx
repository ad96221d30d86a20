import { ErrorReason, reasonOf } from '@tactica/client';
import { Link } from 'wouter-preact';
import { HOME } from '../../app/paths';
import type { Setback } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import type { Choice } from '../../play/puzzle/choice';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { HISTORY } from '../history/feature';
import { isFiltered, lastChoice, trainingAddress } from './choice';
import { messages } from './messages';
import { usePuzzleCount } from './training';

interface Props {
  choice: Choice;
  /** Opens the picker. */
  onChange: () => void;
}

/** Why no Puzzle came, and the ways on. `isNamed` if the URL named one. */
export function NoPuzzle({
  setback,
  isNamed,
  ...props
}: Props & { setback: Setback; isNamed: boolean }) {
  const t = useMessages(messages);
  switch (reasonOf(setback.error)) {
    case ErrorReason.NO_PUZZLE_LEFT:
      return isFiltered(props.choice) ? (
        <NoneLeft {...props} />
      ) : (
        <Empty icon={icons.check} title={t.allDry} text={t.allDryText}>
          <Link class="button primary" href={HISTORY}>
            {t.toHistory}
          </Link>
        </Empty>
      );
    case ErrorReason.UNKNOWN_THEME:
      return (
        <Empty icon={icons.question} title={t.unknownTheme} text={t.badLink}>
          <WaysOut onChange={props.onChange} />
        </Empty>
      );
    case ErrorReason.NO_ATTEMPT:
    case ErrorReason.PUZZLE_NOT_FOUND:
    case ErrorReason.INVALID_FIELD:
      return isNamed ? (
        <Empty icon={icons.question} title={t.notYours} text={t.notYoursText}>
          <Link class="button primary" href={trainingAddress(props.choice)}>
            {t.next}
          </Link>
        </Empty>
      ) : (
        <BadChoice onChange={props.onChange} />
      );
    default:
      return <Failure error={setback.error} onRetry={setback.retry} />;
  }
}

export function BadChoice({ onChange }: Pick<Props, 'onChange'>) {
  const t = useMessages(messages);
  return (
    <Empty icon={icons.question} title={t.badChoice} text={t.badChoiceText}>
      <WaysOut onChange={onChange} />
    </Empty>
  );
}

/** The Player has met all that pass, or none does. */
function NoneLeft({ choice, onChange }: Props) {
  const t = useMessages(messages);
  const isEmpty = usePuzzleCount(choice).data === 0;
  return (
    <Empty
      icon={isEmpty ? icons.question : icons.check}
      title={isEmpty ? t.choiceEmpty : t.choiceDry}
      text={isEmpty ? t.choiceEmptyText : t.choiceDryText}
    >
      <WaysOut onChange={onChange} />
    </Empty>
  );
}

function WaysOut({ onChange }: Pick<Props, 'onChange'>) {
  const t = useMessages(messages);
  return (
    <>
      <button class="button" type="button" aria-haspopup="dialog" onClick={onChange}>
        {t.changeChoice}
      </button>
      <Link class="button primary" href={HOME} onClick={() => lastChoice.set(null)}>
        {t.trainMixed}
      </Link>
    </>
  );
}
