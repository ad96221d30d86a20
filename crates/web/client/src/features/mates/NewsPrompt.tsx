import { useMessages } from '../../lib/i18n';
import { HintPrompt, Prompt, SolutionPrompt } from '../../stage/Prompt';
import { DiscIcon } from './Disc';
import { messages } from './messages';
import type { Play } from './play';
import { pointsOf } from './position';

export function NewsPrompt({ play: { news, round, line, outcome } }: { play: Play }) {
  const t = useMessages(messages);
  switch (news.kind) {
    case 'start':
      return (
        <Prompt
          piece={<DiscIcon side="red" role="general" />}
          title={outcome ? t.practice : t.yourTurn}
          text={t.rule}
          spoken={t.mateIn(round.plies)}
        />
      );
    case 'correct': {
      // The same before Black's reply and after it.
      const left = round.plies - 2 * Math.ceil(line.length / 2);
      return <Prompt look="right" title={t.correct} text={t.checksLeft(left)} />;
    }
    case 'solved':
      return <Prompt look="right" title={t.solved} text={t.solvedText} />;
    case 'practised':
      return <Prompt look="right" title={t.solved} text={t.practisedText} />;
    case 'noCheck':
      return <Prompt look="refused" title={t.noCheck} text={t.noCheckText} />;
    case 'wrong': {
      const right = pointsOf(news.right.iccs).join('–');
      return <Prompt look="wrong" title={t.wrong} text={t.rightMove(right)} />;
    }
    case 'missed':
      return <Prompt look="wrong" title={t.missed} text={t.missedText} />;
    case 'hint':
      return <HintPrompt place={news.point} />;
    case 'solution':
      return <SolutionPrompt />;
  }
}
