import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { useMessages } from '../lib/i18n';
import { announce } from '../ui/Announcer';
import { Icon, icons } from '../ui/Icon';
import { messages } from './messages';

/** The tone and the icon of each kind of news, so that it looks the same in every game. */
const LOOKS = {
  right: ['good', icons.check],
  wrong: ['bad', icons.cross],
  doubtful: ['warn', icons.warning],
  refused: ['warn', icons.info],
  gaveUp: ['bad', icons.flag],
  hint: ['info', icons.bulb],
  solution: ['info', icons.eye],
  thinking: ['plain', icons.clock],
} as const;

type Props = {
  title: string;
  text: string;
  /** More for screen readers. */
  spoken?: string | undefined;
} & ({ look: keyof typeof LOOKS } | { piece: ComponentChildren });

/** What just happened and what to do now. Screen readers hear it, after the move that caused it. */
export function Prompt(props: Props) {
  const { title, text, spoken } = props;
  const speech = [title, text, spoken].filter(Boolean).join(' ');
  useEffect(() => announce(speech), [speech]);
  return (
    <div class={`prompt ${'look' in props ? LOOKS[props.look][0] : 'plain'}`}>
      <span class="prompt-picture">
        {'look' in props ? <Icon path={LOOKS[props.look][1]} /> : props.piece}
      </span>
      <div>
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
    </div>
  );
}

export function HintPrompt({ place, spoken }: { place: string; spoken?: string | undefined }) {
  const t = useMessages(messages);
  return <Prompt look="hint" title={t.hint} text={t.hintText(place)} spoken={spoken} />;
}

export function SolutionPrompt({ spoken }: { spoken?: string | undefined }) {
  const t = useMessages(messages);
  return <Prompt look="solution" title={t.solution} text={t.solutionText} spoken={spoken} />;
}
