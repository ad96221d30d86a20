import { Mode } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useMessages } from '../../lib/i18n';
import { Action, Help } from '../../stage/buttons';
import { icons } from '../../ui/Icon';
import { messages } from './messages';
import type { Play, PuzzleDirector } from './director';

interface Props {
  director: PuzzleDirector;
  play: Play;
  /** Whether "Why?" can be answered. */
  hasEngine?: boolean | undefined;
  onward: ComponentChildren;
}

/** The buttons. While the Attempt is pending, each kind of help says first what it costs. */
export function Actions({ director, play, hasEngine, onward }: Props) {
  const t = useMessages(messages);
  const isPending = play.mode !== Mode.REPLAY;
  const costs = {
    hint: { title: t.hintQuestion, text: t.hintWarning, action: t.hintConfirm },
    solution: t.failureWarning,
  };
  // One button that changes, so that it keeps its place and the focus.
  const third = () => {
    const { kind } = play.news;
    if (isPending) {
      const question = { title: t.giveUpQuestion, text: t.failureWarning, action: t.giveUp };
      return { icon: icons.flag, label: t.giveUp, question, onClick: () => director.giveUp() };
    }
    if (kind === 'why')
      return { icon: icons.retry, label: t.tryAgain, onClick: () => director.takeBack() };
    if (kind === 'wrong' && hasEngine)
      return { icon: icons.question, label: t.why, onClick: () => director.showWhy() };
    return {
      icon: icons.retry,
      label: t.retry,
      disabled: kind === 'start',
      onClick: () => director.retry(),
    };
  };
  return (
    <div class="actions">
      <Help
        director={director}
        costs={isPending ? costs : undefined}
        disabled={play.legalMoves.length === 0 && play.news.kind !== 'why'}
      />
      <Action {...third()} />
      {(play.outcome ?? play.details) && onward}
    </div>
  );
}
