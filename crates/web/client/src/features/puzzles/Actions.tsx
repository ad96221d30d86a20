import type { ComponentChildren } from 'preact';
import { Mode } from '../../gen/tactica/v1/training_pb';
import { useMessages } from '../../lib/i18n';
import { Action, Help } from '../../stage/buttons';
import { icons } from '../../ui/Icon';
import { messages } from './messages';
import type { Play, PuzzleDirector } from './play';

interface Props {
  director: PuzzleDirector;
  play: Play;
  onward: ComponentChildren;
}

/** The buttons. While the Attempt is pending, each kind of help says first what it costs. */
export function Actions({ director, play, onward }: Props) {
  const t = useMessages(messages);
  const isPending = play.mode !== Mode.REPLAY;
  const costs = {
    hint: { title: t.hintQuestion, text: t.hintWarning, action: t.hintConfirm },
    solution: t.failureWarning,
  };
  return (
    <div class="actions">
      {(play.outcome ?? play.details) && onward}
      {play.legalMoves.length > 0 && (
        <Help director={director} costs={isPending ? costs : undefined} />
      )}
      {isPending && (
        <Action
          icon={icons.flag}
          label={t.giveUp}
          question={{ title: t.giveUpQuestion, text: t.failureWarning, action: t.giveUp }}
          onClick={() => director.giveUp()}
        />
      )}
      {!isPending && play.news.kind !== 'start' && (
        <Action icon={icons.retry} label={t.retry} onClick={() => director.retry()} />
      )}
    </div>
  );
}
