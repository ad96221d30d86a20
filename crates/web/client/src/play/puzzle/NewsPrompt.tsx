import { colorOf, localSan } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { useLanguage, useMessages } from '../../lib/i18n';
import { HintPrompt, Prompt, SolutionPrompt } from '../../stage/Prompt';
import { messages } from './messages';
import type { Play } from './director';
import { ifLatest, signed } from './RatingChange';

export function NewsPrompt({ play: { news, puzzle, outcome, rating } }: { play: Play }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const color = colorOf(puzzle.playerColor);
  const latest = ifLatest(outcome, rating);
  const rated = latest && rating && t.ratingNow(rating.value, signed(latest.ratingChange));
  switch (news.kind) {
    case 'start':
      return <TurnPrompt color={color} title={t.yourTurn} text={t.findBest(color)} />;
    case 'correct':
      return <Prompt look="right" title={t.correct} text={t.keepGoing} />;
    case 'solved':
      return <Prompt look="right" title={t.solved} text={t.solvedText} spoken={rated} />;
    case 'solvedUnrated':
      return <Prompt look="right" title={t.solvedUnrated} text={t.solvedUnratedText} />;
    case 'wrong': {
      const title = t.wrong(localSan(news.played.san, language));
      return <Prompt look="wrong" title={title} text={t.anotherTry} spoken={rated} />;
    }
    case 'why': {
      const { finding, before, after, answer } = news.why;
      const [san = '', reply] = [news.wrong.played, ...answer].map((step) =>
        localSan(step.san, language),
      );
      const titles = {
        wins: t.alsoWins(san),
        asGood: t.asGood(san),
        fails: reply ? t.metBy(san, reply) : t.draws(san),
      };
      const look = finding === 'fails' ? 'wrong' : 'refused';
      return <Prompt look={look} title={titles[finding]} text={t.chances(before, after)} />;
    }
    case 'failed':
      return <Prompt look="wrong" title={t.failed} text={t.goOnUnrated} spoken={rated} />;
    case 'gaveUp':
      return <Prompt look="gaveUp" title={t.gaveUp} text={t.goOnUnrated} spoken={rated} />;
    case 'hint':
      return <HintPrompt place={news.square} spoken={rated} />;
    case 'solution':
      return <SolutionPrompt spoken={rated} />;
  }
}
