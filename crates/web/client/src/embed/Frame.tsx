/** The element's layout, and what it shows before a Puzzle. */

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Board } from '../board/Board';
import { LineBoard, LineInput, type LineProps } from '../board/ChessLine';
import { TurnPrompt } from '../board/TurnPrompt';
import { useMessages } from '../lib/i18n';
import { messages as stageMessages } from '../stage/messages';
import { Field } from '../ui/Field';
import { icons } from '../ui/Icon';
import { IconButton } from '../ui/IconButton';
import { Loading } from '../ui/Loading';
import { messages } from './messages';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

interface FrameProps {
  phase: string;
  board: ComponentChildren;
  children: ComponentChildren;
}

function Frame({ phase, board, children }: FrameProps) {
  return (
    <div class="embed-frame" data-phase={phase}>
      {board}
      <div class="embed-panel">{children}</div>
    </div>
  );
}

function StillBoard({ onTouch }: { onTouch?: () => void }) {
  return (
    <div class={onTouch ? 'embed-still touchable' : 'embed-still'} onClick={onTouch}>
      <Board game="" fen={START} orientation="white" legalMoves={[]} onMove={() => undefined} />
    </div>
  );
}

/** With no children to say why there is no Puzzle, it is still loading. */
export function Waiting({ children }: { children?: ComponentChildren }) {
  return (
    <Frame phase="waiting" board={<StillBoard />}>
      {children || <Loading />}
    </Frame>
  );
}

interface InvitationProps {
  title: string;
  text: string;
  asksName: boolean;
  onStart: (name: string) => void;
  children: ComponentChildren;
}

export function Invitation({ title, text, asksName, onStart, children }: InvitationProps) {
  const t = useMessages(messages);
  const form = useRef<HTMLFormElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    onStart(form.current?.querySelector('input')?.value ?? '');
  };
  return (
    <Frame phase="invitation" board={<StillBoard onTouch={() => form.current?.requestSubmit()} />}>
      <TurnPrompt color="white" title={title} text={text} />
      {children}
      <form ref={form} class="stack" onSubmit={submit}>
        {asksName && (
          <Field label={t.name} name="name" maxLength={64} autocomplete="name" required />
        )}
        <button class="button primary">{t.start}</button>
      </form>
    </Frame>
  );
}

interface PlayingProps extends LineProps {
  /** Figures, such as the Puzzle rating. */
  status: ComponentChildren;
  children: ComponentChildren;
}

export function Playing(props: PlayingProps) {
  const t = useMessages(stageMessages);
  const { director, state } = props;
  const status = useRef<HTMLDivElement>(null);
  // "Next" goes when it is pressed. The keyboard's place stays in the element.

  const root = status.current?.getRootNode() as ShadowRoot | undefined;
  const hadFocus = Boolean(root?.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && !root?.activeElement) status.current?.focus({ preventScroll: true });
  });
  const show = (by: number) => () => director.show(state.shown + by);
  return (
    <Frame phase={state.phase} board={<LineBoard {...props} />}>
      <div class="embed-status" ref={status} tabIndex={-1}>
        {props.status}
        <span class="embed-arrows">
          <IconButton
            icon={icons.left}
            label={t.back}
            disabled={state.shown === 0}
            onClick={show(-1)}
          />
          <IconButton
            icon={icons.right}
            label={t.forward}
            disabled={state.shown >= state.line.length}
            onClick={show(1)}
          />
        </span>
      </div>
      {props.children}
      <LineInput {...props} />
    </Frame>
  );
}

export function Figure({ caption, children }: { caption: string; children: ComponentChildren }) {
  return (
    <p>
      <span class="caption">{caption}</span> <strong>{children}</strong>
    </p>
  );
}
