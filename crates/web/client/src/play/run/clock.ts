import { useEffect, useReducer } from 'preact/hooks';
import { useMessages } from '../../lib/i18n';
import { announce } from '../../ui/Announcer';
import type { RunDirector } from './director';
import { messages } from './messages';

/** The seconds left at which screen readers are told. */
const WARNINGS = [10, 30, 60];

/** Counts down to a storm's `deadline`, and then tells the director. */
export function useClock(deadline: number, director: RunDirector) {
  const t = useMessages(messages);
  const [seconds, tick] = useReducer(
    (_: number, end: number) => Math.max(0, Math.ceil((end - Date.now()) / 1000)),
    Math.max(0, Math.ceil((deadline - Date.now()) / 1000)),
  );
  useEffect(() => {
    tick(deadline);
    const timer = setInterval(() => {
      tick(deadline);
      if (Date.now() < deadline) return;
      clearInterval(timer);
      director.timeUp();
    }, 100);
    return () => clearInterval(timer);
  }, [deadline, director]);

  const warning = WARNINGS.find((limit) => seconds <= limit);
  const speech = warning && t.timeWarning(warning);
  useEffect(() => {
    if (speech) announce(speech);
  }, [speech]);
  return { seconds, text: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` };
}
